# Made-up sales, and R's nonlinear least squares on them, from rough starts.
# Run from the project's root: Rscript test/reference/curves.R
suppressMessages({ library(sandwich); library(numDeriv) })
set.seed(27182)

weeks <- 30
d <- data.frame(
  shop = rep(sprintf("S%d", 1:6), each = weeks), week = rep(45000 + 7 * seq_len(weeks), 6),
  tv = round(rexp(6 * weeks, 1 / 80) * (runif(6 * weeks) < 0.7)), price = round(runif(6 * weeks, 4, 6), 2),
  kind = sample(c("p", "q", "r"), 6 * weeks, TRUE), w = round(runif(6 * weeks, 0.5, 3), 2)
)
carry <- function(x, rate, by) ave(x, by, FUN = function(own) stats::filter(own, rate, "recursive"))
saturate <- function(x, half) x / (x + half)
noise <- function(sd) rnorm(nrow(d), 0, sd / sqrt(d$w))
d$sales <- round(900 + 400 * saturate(carry(d$tv, 0.6, d$shop), 120) - 50 * d$price + 30 * (d$kind == "q") + noise(20), 2)
d$users <- round(5000 / (1 + exp(-(d$week - 45100) / 25)) + noise(150), 1)
d$calls <- round(80 * d$tv^0.6 / d$price^1.2 + noise(10), 2)
# What is spent in one week takes from the next, which no rate from 0 up can show.
d$visits <- round(50 + carry(d$tv, -0.2, d$shop) + noise(5), 2)

coming <- data.frame(shop = "S2", week = 45000 + 7 * (weeks + 1:3), tv = c(0, 150, 20), price = c(4.5, 5, 7), kind = c("q", "p", "r"), w = 1)
both <- rbind(d[names(coming)], coming)
past <- seq_len(nrow(d))

# `shape(b, rows)` is the curve, `slopes` names the columns whose effects are wanted, and `without` is a smaller model's fit.
case <- function(formula, options, y, shape, start, slopes, w = rep(1, nrow(d)), lower = -Inf, without = NULL) {
  at <- function(p, rows = both) shape(as.list(setNames(p, names(start))), rows)
  tangent <- function(f, p) jacobian(f, p, method.args = list(d = 1e-5, zero.tol = 1e-300))
  b <- unname(coef(nls(y ~ at(p)[past], start = list(p = unname(start)), weights = w, algorithm = "port", lower = lower)))
  free <- b != lower
  for (i in 1:40) b[free] <- b[free] + lm.wfit(tangent(at, b)[past, free], y - at(b)[past], w)$coefficients
  J <- tangent(at, b)[past, ]; r <- y - at(b)[past]
  m <- lm(r ~ 0 + J, weights = w); m$residuals[] <- r
  V <- vcov(m); errors <- function(G, with = V) sqrt(rowSums((G %*% with) * G))
  effect <- function(name) function(p) {
    moved <- function(step) { rows <- both; rows[[name]] <- rows[[name]] + step; mean(at(p, rows)[past]) }
    (moved(1e-3) - moved(-1e-3)) / 2e-3
  }
  reach <- qt(0.975, m$df.residual) * sqrt(errors(tangent(at, b)[-past, ])^2 + sigma(m)^2)
  list(
    formula = formula, options = options, terms = names(start), estimates = b,
    errors = list(
      "se=classical" = sqrt(diag(V)), "se=HC3" = sqrt(diag(vcovHC(m))),
      "cluster=shop" = sqrt(diag(as.matrix(clubSandwich::vcovCR(m, d$shop, "CR2"))))
    ),
    statistics = list(rmse = sigma(m), r2 = 1 - deviance(m) / deviance(lm(y ~ 1, weights = w)), aic = AIC(m)),
    effects = lapply(slopes, function(name) list(name, effect(name)(b), errors(jacobian(effect(name), b, method.args = list(d = 1e-4, r = 2))))),
    predictions = at(b)[-past] + outer(reach, c(0, -1, 1)),
    test = if (!is.null(without)) (deviance(without) - deviance(m)) / (without$df.residual - m$df.residual) / sigma(m)^2
  )
}

cases <- list(
  case("sales ~ {base} + {b} * saturate(carry(tv, {rate}), {half}) + price + kind", "time=week; panel=shop; weights=w", d$sales,
    function(b, x) b$base + b$b * saturate(carry(x$tv, b$rate, x$shop), b$half) + b$price * x$price + b$`kind: q` * (x$kind == "q") + b$`kind: r` * (x$kind == "r"),
    c(base = 800, b = 300, rate = 0.5, half = 100, price = -40, "kind: q" = 10, "kind: r" = 1), c("tv", "price"),
    w = d$w, without = lm(sales ~ price + kind, d, weights = w)),
  case("users ~ {top} / (1 + exp(({middle} - week) / {pace}))", "", d$users,
    function(b, x) b$top / (1 + exp((b$middle - x$week) / b$pace)), c(top = 4000, middle = 45090, pace = 30), "week"),
  case("calls ~ {a} * tv^{b} * price^{c}", "", d$calls, function(b, x) b$a * x$tv^b$b * x$price^b$c, c(a = 50, b = 0.5, c = -1), "price"),
  case("visits ~ {a} + {b} * carry(tv, {rate})", "time=week; panel=shop", d$visits,
    function(b, x) b$a + b$b * carry(x$tv, b$rate, x$shop), c(a = 40, b = 1, rate = 0.3), "tv", lower = c(-Inf, -Inf, 0))
)

source("test/reference/write.R")
write_reference(list(data = as.list(d), coming = as.list(coming), cases = cases), "curves")
