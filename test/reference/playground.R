# A made-up pay table, and R's results before and after the edits that test/browser/formulas.test.ts makes.
# Run from the project's root: Rscript test/reference/playground.R
set.seed(20)
n <- 40
pay <- data.frame(Years = sample(1:30, n, TRUE), Hours = sample(20:45, n, TRUE), Team = sample(c("Ops", "Sales", "Tech"), n, TRUE))
pay <- cbind(Pay = round(with(pay, 900 + 40 * Years + 25 * Hours + 300 * (Team == "Tech") + rnorm(n) * 12 * Years)), pay)

results <- function(data) {
  fit <- lm(Pay ~ Years + Hours + Team, data)
  list(coefficients = unname(coef(fit)), robust = unname(sqrt(diag(sandwich::vcovHC(fit, "HC3")))))
}
edited <- within(pay, Pay[1] <- 5000)
emptied <- within(edited, Years[2] <- NA)
zeroed <- within(edited, Years[2] <- 0)

rows <- c(list(as.list(names(pay))), lapply(seq_len(n), function(row) unname(as.list(pay[row, ]))))
source("test/reference/write.R")
write_reference(
  list(rows = rows, first = results(pay), edited = results(edited), emptied = results(emptied), zeroed = results(zeroed)),
  "playground", digits = NA
)
