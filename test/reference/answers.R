# A made-up table, and what plain refits give for OLS.VALIDATE, OLS.GAINS and the other functions behind the answers.
# Run from the project's root: Rscript test/reference/answers.R
source("test/reference/write.R")
set.seed(16); n <- 84
d <- data.frame(t = sample(n), shop = paste0("S", sample(13, n, TRUE)), g = sample(c("p", "q", "r"), n, TRUE), sex = sample(c("f", "m"), n, TRUE),
  a = round(runif(n, 1, 9), 2), w = round(runif(n, 0.5, 3), 2))
d$b <- round(d$a / 2 + (d$sex == "m") + runif(n, 0, 4), 2)
index <- 0.25 * (d$a - 5) - 0.15 * (d$b - 5) + 0.4 * (d$g == "q") + 0.3 * (d$sex == "m")
d$y <- round(exp(1 + index + rnorm(n, 0, 0.3)), 2); d$yes <- +(index + rnorm(n, 0, 0.7) > 0.2); d$count <- rpois(n, d$w * exp(index))
tight <- list(epsilon = 1e-14)

linear <- function(f, weights = rep(1, n)) function(train, test) predict(do.call(lm, list(f, d, subset = train, weights = weights)), d[test, ])
logged <- function(train, test) { m <- lm(log(y) ~ a + g, d[train, ]); exp(predict(m, d[test, ])) * mean(exp(resid(m))) }
general <- function(f, family) function(train, test) predict(glm(f, family, d[train, ], control = tight), d[test, ], "response")
held_out <- function(fit, folds) { p <- numeric(n); for (k in unique(folds)) p[folds == k] <- fit(folds != k, folds == k); p }
in_turn <- function(count = 10) (seq_len(n) - 1) %% count
ahead <- function(fit) vapply(d$t, function(now) if (now > n / 2) unname(fit(d$t < now, d$t == now)) else NA, 0)

measures <- function(y, p, w = rep(1, n)) {
  w <- w[!is.na(p)]; y <- y[!is.na(p)]; p <- p[!is.na(p)]; average <- function(v) weighted.mean(v, w)
  c(sqrt(average((y - p)^2)), average(abs(y - p)), 1 - average((y - p)^2) / average((y - average(y))^2), average(p) / average(y),
    if (all(y %in% 0:1)) c(mean(outer(p[y == 1], p[y == 0], ">")), -average(log(ifelse(y == 1, p, 1 - p)))), length(y))
}
validation <- function(formula, options, y, fit, unseen = held_out(fit, in_turn()), ...)
  list(formula = formula, options = options, fitted = measures(y, fit(rep(TRUE, n), TRUE), ...), unseen = measures(y, unseen, ...))
plain <- linear(y ~ a + b + g); logit <- general(yes ~ a + b, binomial)
validations <- list(
  validation("y ~ a + b + g", "", d$y, plain),
  validation("y ~ a + b + g", "folds=500", d$y, plain, held_out(plain, in_turn(n))),
  validation("y ~ a + b + g", "cluster=shop; folds=4", d$y, plain, held_out(plain, (match(d$shop, unique(d$shop)) - 1) %% 4)),
  validation("y ~ a + b + g", "time=t; folds=42", d$y, plain, ahead(plain)),
  validation("y ~ a + b", "absorb=g", d$y, plain),
  validation("y ~ a * g", "weights=w", d$y, linear(y ~ a * g, d$w), w = d$w),
  validation("ln(y) ~ a + g", "", d$y, logged),
  validation("ln(y) ~ a + g", "time=t; folds=42", d$y, logged, ahead(logged)),
  validation("yes ~ a + b", "model=logit", d$yes, logit),
  validation("count ~ a + g", "model=poisson; exposure=w", d$count, general(count ~ a + g + offset(log(w)), poisson))
)
rows <- ceiling(seq_len(10) * n / 10); found <- cumsum(d$yes[order(held_out(logit, in_turn()), decreasing = TRUE)])[rows]
gains <- cbind(seq_len(10) / 10, rows, found, found / sum(d$yes), found / rows / mean(d$yes))

write_reference(list(data = as.list(d), validations = validations, gains = unname(gains)), "answers")
