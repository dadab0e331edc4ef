# Forecasts that feed their own lags, outcomes brought back to their units, and conditional F, on made-up data.
# From the repository's root: Rscript test/reference/time.R
source("test/reference/write.R"); suppressMessages(library(AER))
set.seed(5); r3 <- function(x) round(x, 3); before <- function(x, k = 1) c(rep(NA, k), head(x, -k))

n <- 400; amounts <- data.frame(x = r3(runif(n, 1, 9)))
amounts$y <- r3(exp(2 + 0.1 * amounts$x + rnorm(n, 0, 0.15))); amounts$share <- r3(plogis(amounts$x / 4 - 1 + rnorm(n)))
undone <- function(outcome, forth, back, rows = n) {
  m <- lm(forth ~ x, data.frame(amounts, forth)[1:rows, ]); at <- function(kind) predict(m, list(x = 6), interval = kind)
  smeared <- sapply(at("confidence"), function(fit) mean(back(fit + resid(m))))
  list(outcome = outcome, rows = rows, confidence = c(smeared[1], sort(smeared[-1])), prediction = c(smeared[1], sort(back(at("prediction")[-1]))))
}
outcomes <- with(amounts, list(
  undone("ln(y + 1)", log(y + 1), function(u) exp(u) - 1), undone("I(100 * log10(y / 2))", 100 * log10(y / 2), function(u) 2 * 10^(u / 100)),
  undone("sqrt(y)", sqrt(y), function(u) u^2), undone("sqrt(y)", sqrt(y), function(u) u^2, 30),
  undone("I((y^0.25 - 1) / 0.25)", (y^0.25 - 1) / 0.25, function(u) (u / 4 + 1)^4), undone("I(1 / y)", 1 / y, function(u) 1 / u),
  undone("I(y^1.2)", y^1.2, function(u) u^(1 / 1.2)), undone("I(5 - y / 1000)", 5 - y / 1000, function(u) 1000 * (5 - u)),
  undone("ln(share / (1 - share))", qlogis(share), plogis)))

n <- 40; series <- data.frame(t = 1:n, x = r3(rnorm(n)), y = r3(50 + 3 * arima.sim(list(ar = c(0.5, 0.3)), n)[1:n]))
coming <- c(0.5, -1, 0.2, 1)
# `path(b, e)` is the forecast with coefficients b and errors e. Its variance is that of both, to first order.
ahead <- function(m, path) {
  b <- coef(m); none <- 0 * coming; centre <- path(b, none)
  by_b <- numDeriv::jacobian(function(b) path(b, none), b); by_e <- numDeriv::jacobian(function(e) path(b, e), none)
  reach <- qt(0.975, m$df.residual) * sqrt(rowSums(by_b %*% vcov(m) * by_b) + sigma(m)^2 * rowSums(by_e^2))
  cbind(centre, centre - reach, centre + reach, deparse.level = 0)
}
run <- function(y, step) { for (h in seq_along(coming)) y <- c(y, step(rev(y), h)); unname(tail(y, length(coming))) }
two_lags <- ahead(lm(y ~ x + before(y) + before(y, 2), series), function(b, e) run(series$y, function(y, h) sum(b * c(1, coming[h], y[1:2])) + e[h]))
m <- lm(log(y) ~ before(log(y)), series); smearing <- mean(exp(resid(m)))
in_logs <- ahead(m, function(b, e) run(log(series$y), function(y, h) b[1] + b[2] * y[1] + e[h]))
logged <- run(series$y, function(y, h) exp(sum(coef(m) * c(1, log(y[1])))) * smearing)
changes <- ahead(lm(y - before(y) ~ before(y) + before(y - before(y)), series),
  function(b, e) diff(c(series$y[n], run(series$y, function(y, h) y[1] + sum(b * c(1, y[1], y[1] - y[2])) + e[h]))))
shops <- transform(series, shop = rep(c("A", "B"), each = n / 2), t = rep(1:(n / 2), 2))
m <- lm(y ~ 0 + shop + ave(y, shop, FUN = before), shops)
by_shop <- do.call(rbind, lapply(1:2, function(s) ahead(m, function(b, e) run(shops$y[s * n / 2], function(y, h) b[s] + b[3] * y[1] + e[h]))))

n <- 80; tangled <- as.data.frame(matrix(r3(rnorm(4 * n)), n, dimnames = list(NULL, c("z1", "z2", "z3", "w")))); u <- rnorm(n)
tangled <- transform(tangled, a = r3(3 + z1 + z2 + w + u + rnorm(n)), b = r3(z1 + z2 + 0.3 * z3 - u + rnorm(n)), y = r3(u + rnorm(n)))
conditional <- function(own, other) {
  left <- resid(ivreg(own ~ other + w | z1 + z2 + z3 + w, data = tangled))
  anova(lm(left ~ w, tangled), lm(left ~ w + z1 + z2 + z3, tangled))$F[2] * 3 / 2
}
write_reference(list(
  amounts = as.list(amounts), outcomes = outcomes, series = as.list(series), shops = as.list(shops), coming = coming,
  twoLags = two_lags, inLogs = in_logs, logged = logged, changes = changes, byShop = by_shop, tangled = as.list(tangled),
  conditional = with(tangled, c(conditional(a, b), conditional(b, a))), withSquare = with(tangled, c(conditional(a, a^2), conditional(a^2, a))),
  lagAsControl = unname(coef(ivreg(y ~ a + before(a) | z1 + before(a), data = tangled))),
  lagInstrumented = unname(coef(ivreg(y ~ before(a) | before(z1), data = tangled)))), "time")
