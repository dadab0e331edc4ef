# Times R's ways to fit one model, from a data frame to the coefficient table.
# Usage: Rscript peers.R KIND ROWS PREDICTORS GROUPS RUNS PATIENCE_MS
# Prints, with tabs between: each peer, its median in milliseconds (NA if it is not installed), and the version of R.
arguments <- commandArgs(trailingOnly = TRUE)
kind <- arguments[1]
size <- as.list(setNames(as.numeric(arguments[-1]), c("rows", "predictors", "groups", "runs", "patience")))

fresh_data <- function() {
  x <- matrix(rnorm(size$rows * size$predictors), size$rows, dimnames = list(NULL, paste0("x", 1:size$predictors)))
  signal <- rowSums(x) / sqrt(size$predictors)
  y <- if (kind == "logit") rbinom(size$rows, 1, plogis(signal)) else signal + rnorm(size$rows)
  data.frame(y, x, group = 1 + seq_len(size$rows) %% max(size$groups, 1))
}

model <- reformulate(paste0("x", 1:size$predictors), "y")
with_sandwich <- function(covariance) function(data) sqrt(diag(covariance(lm(model, data), data)))
feols <- function(vcov) function(data) fixest::coeftable(fixest::feols(model, data, vcov = vcov, nthreads = 1))

# Each is named after the package that it needs.
peers <- list(
  classical = list(stats = function(data) summary(lm(model, data)), fixest = feols("iid")),
  hc3 = list(sandwich = with_sandwich(function(fit, data) sandwich::vcovHC(fit, "HC3")), fixest = feols("hc3")),
  cluster = list(sandwich = with_sandwich(function(fit, data) sandwich::vcovCL(fit, data$group)), fixest = feols(~group)),
  levels = list(stats = function(data) summary(lm(update(model, ~ . + factor(group)), data))),
  report = list(car = function(data) {
    fit <- lm(model, data)
    robust <- sandwich::vcovHC(fit, "HC3")
    list(
      lmtest::coeftest(fit, robust), car::Anova(fit, vcov. = robust), car::vif(fit), lmtest::bptest(fit), lmtest::resettest(fit),
      cooks.distance(fit), rstudent(fit)
    )
  }),
  logit = list(
    stats = function(data) summary(glm(model, binomial, data)),
    fixest = function(data) fixest::coeftable(fixest::feglm(model, data, "logit", vcov = "iid", nthreads = 1))
  )
)[[kind]]

time_once <- function(fit) {
  data <- fresh_data()
  1000 * system.time(fit(data))[["elapsed"]]
}

median_time <- function(fit) {
  warm_up <- time_once(fit)
  times <- c()
  while (length(times) < size$runs && warm_up + sum(times) < size$patience) times <- c(times, time_once(fit))
  if (length(times)) median(times) else warm_up
}

for (package in names(peers)) {
  name <- switch(package, stats = if (kind == "logit") "glm" else "lm", sandwich = "lm with sandwich", car = "lm with its checks", package)
  time <- if (requireNamespace(package, quietly = TRUE)) median_time(peers[[package]]) else NA
  cat(name, "\t", time, "\t", format(getRversion()), "\n", sep = "")
}
