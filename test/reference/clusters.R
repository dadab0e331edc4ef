# A made-up panel, and clubSandwich's CR2 errors, degrees of freedom and HTZ tests for it.
# Run from the project's root: Rscript test/reference/clusters.R
suppressMessages({ library(clubSandwich); library(AER) })
source("test/reference/write.R")
set.seed(13)
sizes <- c(2, 3, 5, 6, 8, 9, 11, 14, 17, 25); n <- sum(sizes); firm <- rep(seq_along(sizes), sizes)
d <- data.frame(firm = paste0("F", firm), year = paste0("Y", sample(6, n, TRUE)), team = paste0(firm, sample(c("x", "y"), n, TRUE)),
  pair = paste0("P", seq_len(n) %/% 2), z = round(rnorm(n), 2), b = round(rnorm(n) + rnorm(10)[firm], 2), w = round(runif(n, 0.3, 4), 2))
d$a <- round(d$z + rnorm(n), 2); d$treated <- +(firm %in% c(2, 5, 9))
d$y <- round(d$a + rnorm(10)[firm] + rnorm(n), 2); d$yes <- +(d$y > 0)

cases <- list()
case <- function(formula, options, m, by = "firm") {
  V <- vcovCR(m, d[[by]], "CR2"); t <- coef_test(m, V, coefs = c("a", "b")); joint <- Wald_test(m, constrain_zero(c("a", "b")), V, test = "HTZ")
  cases[[length(cases) + 1]] <<- list(formula = formula, options = paste0(options, "cluster=", by), errors = t$SE, p = t$p_Satt, joint = c(joint$Fstat, joint$df_denom, joint$p_val))
}
for (weighted in c(FALSE, TRUE)) {
  options <- if (weighted) "weights=w; " else ""; u <- if (weighted) d$w
  for (by in c("firm", "pair")) case("y ~ a + b + treated", options, lm(y ~ a + b + treated, d, weights = u), by)
  case("y ~ a + b + firm", options, lm(y ~ a + b + firm, d, weights = u))
  for (group in c("firm", "team", "year")) case("y ~ a + b", paste0(options, "absorb=", group, "; "), lm(y ~ a + b + d[[group]], d, weights = u))
  case("y ~ a + b", paste0(options, "endogenous=a; instruments=z; "), ivreg(y ~ a + b | z + b, data = d, weights = u))
}
# A logit is adjusted as the least-squares regression of its last scoring step.
m <- glm(yes ~ a + b, binomial, d, control = list(epsilon = 1e-14)); s <- sqrt(m$fitted.values * (1 - m$fitted.values))
case("yes ~ a + b", "model=logit; ", lm(y ~ 0 + s + a + b, data.frame(y = s * (m$linear.predictors + m$residuals), s, a = s * d$a, b = s * d$b)))
write_reference(list(data = as.list(d), cases = cases), "clusters")
