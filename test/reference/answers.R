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

# Shapley values, from every order in which the variables can come in.
orders <- function(items) if (length(items) < 2) list(items) else do.call(c, lapply(items, function(first) lapply(orders(setdiff(items, first)), function(rest) c(first, rest))))
importance <- function(formula, options, terms, explained, variables = all.vars(reformulate(terms))) {
  worth <- function(present) explained(c("1", Filter(function(term) all(all.vars(str2lang(term)) %in% present), terms)))
  steps <- sapply(orders(variables), function(order) diff(sapply(0:length(order), function(size) worth(head(order, size))))[match(variables, order)])
  list(formula = formula, options = options, variables = variables, parts = rowMeans(steps))
}
r2 <- function(weights = rep(1, n)) function(terms) summary(do.call(lm, list(reformulate(terms, "y"), d, weights = weights)))$r.squared
of_deviance <- function(y, family, more = NULL) function(terms) with(glm(reformulate(c(terms, more), y), family, d, control = tight), 1 - deviance / null.deviance)
importances <- list(
  importance("y ~ a + a^2 + b*g", "weights=w", c("a", "I(a^2)", "b", "g", "b:g"), r2(d$w)),
  importance("y ~ a + b + I(a + b) + w", "", c("a", "b", "I(a + b)", "w"), r2()),
  importance("y ~ a + b + sex", "absorb=shop", c("a", "b", "sex", "shop"), r2()),
  importance("yes ~ a + b + g", "model=logit", c("a", "b", "g"), of_deviance("yes", binomial)),
  importance("count ~ a + g + sex", "model=poisson; exposure=w", c("a", "g", "sex"), of_deviance("count", poisson, "offset(log(w))")),
  importance("y ~ a + b + g", "model=gamma", c("a", "b", "g"), of_deviance("y", Gamma("log")))
)

# A part of the gap is the plain gap in that variable's share of the fitted values.
pooled <- lm(log(y) ~ a + b + g + sex, d, weights = w); X <- model.matrix(pooled); term <- attr(X, "assign")
plain_gap <- function(v) { m <- lm(v ~ d$sex, weights = d$w); c(coef(m)[[2]], confint(m)[2, ]) }
part <- function(at) {
  own <- plain_gap(drop(X %*% (coef(pooled) * (term == at)))); means <- apply(X, 2, function(v) coef(lm(v ~ d$sex, weights = d$w))[[2]]) * (term == at)
  own[1] + c(0, -1, 1) * sqrt((own[3] - own[1])^2 + qt(0.975, df.residual(pooled))^2 * drop(means %*% vcov(pooled) %*% means))
}
gap <- rbind(plain_gap(log(d$y)), part(1), part(2), part(3), c(coef(pooled)[["sexm"]], confint(pooled)["sexm", ]))

# `total(b, rows)` is the sum of the predictions at some coefficients.
contribution <- function(formula, options, m, y, total, df = df.residual(m), zero = list(a = 0, g = "p"))
  list(formula = formula, options = options, rows = lapply(names(zero), function(v) {
    added <- function(b) total(b, d) - total(b, replace(d, v, zero[[v]])); slope <- numDeriv::grad(added, coef(m)); amount <- added(coef(m))
    c(amount, amount / sum(y), if (is.numeric(d[[v]])) amount / sum(d[[v]]) else NA, amount + c(-1, 1) * qt(0.975, df) * sqrt(drop(slope %*% vcov(m) %*% slope)))
  }))
index_of <- function(m, b, rows) model.matrix(delete.response(terms(m)), rows, xlev = m$xlevels) %*% b
bent <- lm(y ~ log(a + 1) * g, d); in_logs <- lm(log(y) ~ a + g, d); counted <- glm(count ~ a + g + offset(log(w)), poisson, d, control = tight)
curve_at <- function(b, rows) { stock <- stats::filter(rows$a, 0.5, "recursive"); b[1] + b[2] * stock / (stock + b[3]) + b[4] * rows$b }
d$sales <- round(c(curve_at(c(2, 20, 8, 0.5), d)) + rnorm(n, 0, 0.3), 2)
curve <- nls(sales ~ curve_at(c(p1, p2, p3, p4), d), d, list(p1 = 2, p2 = 20, p3 = 8, p4 = 0.5), nls.control(tol = 1e-8, nDcentral = TRUE))
contributions <- list(
  contribution("y ~ ln(a + 1) * g", "", bent, d$y, function(b, rows) sum(index_of(bent, b, rows))),
  contribution("ln(y) ~ a + g", "", in_logs, d$y, function(b, rows) sum(exp(index_of(in_logs, b, rows))) * mean(exp(resid(in_logs)))),
  contribution("count ~ a + g", "model=poisson; exposure=w; se=classical", counted, d$count, function(b, rows) sum(d$w * exp(index_of(counted, b, rows))), Inf),
  contribution("sales ~ {base} + {top} * saturate(carry(a, 0.5), {half}) + {slope} * b", "", curve, d$sales, function(b, rows) sum(curve_at(b, rows)), zero = list(a = 0, b = 0))
)

# The logit of each size with the highest likelihood, from every subset.
candidates <- c("a", "b", "g", "sex", "w", "t")
selection <- lapply(seq_along(candidates), function(size) {
  fits <- combn(candidates, size, function(terms) glm(reformulate(terms, "yes"), binomial, d, control = tight), simplify = FALSE)
  m <- fits[[which.min(sapply(fits, deviance))]]
  list(size, paste(labels(terms(m)), collapse = ", "), 1 - m$deviance / m$null.deviance, AIC(m), BIC(m))
})

write_reference(list(data = as.list(d), validations = validations, gains = unname(gains), importances = importances, gap = unname(gap), contributions = contributions, selection = selection), "answers")
