# A made-up table, and R's fit of every model to it, with weights, clusters, blanks and a column that must be dropped.
# Run from the project's root: Rscript test/reference/models.R
suppressMessages({ library(sandwich); library(AER); library(quantreg); library(numDeriv) })
set.seed(61803)

n <- 180
d <- data.frame(
  firm = rep(sprintf("F%02d", 1:15), each = 12), year = rep(2011:2022, 15),
  a = round(rnorm(n, 5, 2), 2), b = round(runif(n, 0, 10), 1), g = sample(c("p", "q", "r"), n, TRUE),
  z1 = round(rnorm(n), 2), z2 = round(rnorm(n), 2), z3 = sample(c("u", "v", "w"), n, TRUE),
  w = round(runif(n, 0.5, 3), 2), size = sample(1:9, n, TRUE)
)
index <- with(d, 0.4 * (a - 5) - 0.2 * (b - 5) + 0.5 * (g == "q"))
shock <- rnorm(n)
d <- transform(d,
  twice = 2 * a - b,
  y = round(10 + index + shock * (0.5 + b / 8), 4),
  yes = ifelse(runif(n) < plogis(index), "Yes", "No"),
  pick = sapply(index, function(x) sample(c("bus", "car", "walk"), 1, prob = exp(c(0, x, -x / 2)))),
  count = rpois(n, size * exp(index / 2 - 1)),
  price = round(z1 + 0.7 * z2 + 0.3 * a + 0.8 * shock + rnorm(n), 3),
  cost = round(z2 - z1 + (z3 == "v") + 0.5 * shock + rnorm(n), 3),
  series = round(index + c(arima.sim(list(ar = 0.6), n)), 4)
)
d <- transform(d, capped = pmin(pmax(y, 9), 12), demand = round(y - 0.6 * price + 0.3 * cost, 4), seen = as.numeric(y > 8.5 & y < 12.5))
d$calls <- rnbinom(n, size = 2, mu = d$size * exp(index / 2))
d$crowd <- rnbinom(n, size = 20, mu = 2000 * exp(index / 2))
d$amount <- round(rgamma(n, 3) * exp(index / 2), 4)
d$rating <- as.character(cut(index + rlogis(n), c(-Inf, -1, 0, 1.5, Inf), c("low", "fair", "good", "top")))
d$sparse <- ifelse(d$firm %in% c("F03", "F11"), 0, d$calls)
d$tries <- d$size + 20
d$a[c(7, 50, 51)] <- NA
d$g[100] <- NA
used <- na.omit(d)
X <- model.matrix(~ a + b + g, used)

cases <- list()
# `twice` comes third in every formula, and is dropped.
case <- function(outcome, options, estimates, covariance = NULL, statistics = NULL, terms = "a + b + twice + g") {
  cases[[length(cases) + 1]] <<- list(
    formula = paste(outcome, "~", terms), options = options, estimates = unname(estimates),
    errors = if (!is.null(covariance)) unname(sqrt(diag(covariance))), statistics = statistics
  )
}
by_firm <- function(scores, bread, firm = used$firm, correction = 1) {
  groups <- length(unique(firm))
  correction * groups / (groups - 1) * bread %*% crossprod(rowsum(scores, firm)) %*% bread
}

# ---- Generalised linear models
glm_cases <- function(outcome, options, family, response, offset = rep(0, nrow(used))) {
  m <- glm(response ~ X - 1, family, offset = offset, control = list(epsilon = 1e-14, maxit = 50))
  null <- glm(response ~ 1, family, offset = offset, control = list(epsilon = 1e-14))
  weighted <- suppressWarnings(update(m, weights = used$w / mean(used$w)))
  statistics <- list(loglik = c(logLik(m)), aic = AIC(m), bic = BIC(m), pseudor2 = c(1 - logLik(m) / logLik(null)))
  case(outcome, paste0(options, "; se=classical"), coef(m), vcov(m), statistics)
  case(outcome, paste0(options, "; se=HC3"), coef(m), vcovHC(m, "HC3"))
  case(outcome, paste0(options, "; se=HAC; lags=2"), coef(m), NeweyWest(m, lag = 2, prewhite = FALSE, adjust = TRUE))
  case(outcome, paste0(options, "; weights=w; se=classical"), coef(weighted), vcov(weighted))
  case(outcome, paste0(options, "; weights=w; cluster=firm; se=HC0"), coef(weighted), vcovCL(weighted, used$firm, type = "HC0"))
  list(formula = paste(outcome, "~ a + b + g"), options = options, leverage = unname(hatvalues(m)), studentized = unname(rstudent(m)), cooksDistance = unname(cooks.distance(m)))
}
influence <- list(
  glm_cases("yes", "model=logit", binomial(), as.numeric(used$yes == "Yes")),
  glm_cases("count", "model=poisson; exposure=size", poisson(), used$count, log(used$size))
)

for (outcome in c("count", "count / (size + 20)")) {
  m <- glm(cbind(count, size + 20 - count) ~ a + b + g, binomial, used, control = list(epsilon = 1e-14))
  dispersion <- sum(resid(m, "pearson")^2) / df.residual(m)
  stopifnot(dispersion > 1)
  case(outcome, "model=logit; trials=tries", coef(m), dispersion * vcov(m), list(dispersion = dispersion, aic = AIC(m)))
}
case("count", "model=logit; trials=tries; cluster=firm; se=HC0", coef(m), vcovCL(m, used$firm, type = "HC0"))
m <- glm(count / tries ~ a + b + g, quasibinomial, used, control = list(epsilon = 1e-14))
case("count / tries", "model=logit", coef(m), vcovHC(m, "HC1"))

# ---- Other likelihoods, from their definitions with numerical derivatives
likelihood_cases <- function(outcome, options, by_row, start, rows = used, has_sigma = FALSE) {
  for (weights in list(NULL, rows$w)) {
    w <- if (is.null(weights)) 1 else weights
    total <- function(p) sum(w * by_row(p))
    p <- optim(start, total, method = "BFGS", control = list(fnscale = -1, reltol = 1e-12, maxit = 500))$par
    for (i in 1:4) p <- p - solve(hessian(total, p), grad(total, p))
    bread <- solve(-hessian(total, p))
    shown <- if (has_sigma) c(head(p, -1), exp(tail(p, 1))) else p
    slope <- diag(if (has_sigma) c(rep(1, length(p) - 1), tail(shown, 1)) else rep(1, length(p)))
    scores <- w * jacobian(by_row, p)
    if (is.null(weights)) case(outcome, options, shown, slope %*% bread %*% slope, list(loglik = total(p), aic = 2 * length(p) - 2 * total(p)))
    else case(outcome, paste0(options, "; weights=w; cluster=firm; se=HC0"), shown, slope %*% by_firm(scores, bread, rows$firm) %*% slope)
  }
}
likelihood_cases("yes", "model=probit", function(p) pnorm(ifelse(used$yes == "Yes", 1, -1) * drop(X %*% p), log.p = TRUE), rep(0, 5))
likelihood_cases("pick", "model=multinomial; base=pick: car", function(p) {
  eta <- cbind(0, X %*% matrix(p, 5))
  eta[cbind(seq_len(nrow(X)), match(used$pick, c("car", "bus", "walk")))] - log(rowSums(exp(eta)))
}, rep(0, 10))
seen <- used[used$seen == 1, ]
likelihood_cases("y", "model=truncated; lower=8.5; upper=12.5; where=seen: 1", function(p) {
  mu <- drop(X[used$seen == 1, ] %*% p[1:5]); s <- exp(p[6])
  dnorm(seen$y, mu, s, log = TRUE) - log(pnorm(12.5, mu, s) - pnorm(8.5, mu, s))
}, c(coef(lm(y ~ a + b + g, seen)), 0), seen, TRUE)
likelihood_cases("capped", "model=tobit; lower=9; upper=12", function(p) {
  mu <- drop(X %*% p[1:5]); s <- exp(p[6])
  with(used, ifelse(capped <= 9, pnorm(9, mu, s, log.p = TRUE), ifelse(capped >= 12, pnorm(12, mu, s, FALSE, TRUE), dnorm(capped, mu, s, log = TRUE))))
}, c(coef(lm(y ~ a + b + g, used)), 0), has_sigma = TRUE)
likelihood_cases("calls", "model=negbin; exposure=size", function(p) {
  dnbinom(used$calls, size = exp(-p[6]), mu = used$size * exp(drop(X %*% p[1:5])), log = TRUE)
}, c(coef(glm(calls ~ a + b + g + offset(log(size)), poisson, used)), -0.7), has_sigma = TRUE)
likelihood_cases("crowd", "model=negbin", function(p) {
  dnbinom(used$crowd, size = exp(-p[6]), mu = exp(drop(X %*% p[1:5])), log = TRUE)
}, c(coef(lm(log(crowd) ~ a + b + g, used)), -3), has_sigma = TRUE)
rating <- factor(used$rating, c("low", "fair", "good", "top"))
likelihood_cases("rating", "model=ordered; order=low, fair, good, top", function(p) {
  cuts <- c(-Inf, p[5:7], Inf); eta <- drop(X[, -1] %*% p[1:4]); j <- as.integer(rating)
  log(plogis(cuts[j + 1] - eta) - plogis(cuts[j] - eta))
}, with(MASS::polr(rating ~ X[, -1]), c(coefficients, zeta)))

m <- glm(amount ~ a + b + g, Gamma("log"), used, control = list(epsilon = 1e-16, maxit = 100))
ratio <- used$amount / fitted(m); bread <- solve(crossprod(X, X * ratio)); dispersion <- summary(m)$dispersion
case("amount", "model=gamma; se=classical", coef(m), dispersion * bread, list(aic = AIC(m), dispersion = dispersion, pseudor2 = 1 - m$deviance / m$null.deviance))
case("amount", "model=gamma", coef(m), bread %*% crossprod(X * (ratio - 1)) %*% bread * nrow(X) / df.residual(m))
m <- glm(amount ~ a + b + g, quasipoisson, used, control = list(epsilon = 1e-14))
case("amount", "model=poisson", coef(m), sandwich(m))
telling <- subset(used, ave(sparse, firm) > 0)
m <- glm(sparse ~ a + b + g + firm + offset(log(size)), poisson, telling, control = list(epsilon = 1e-14))
within <- function(se, V, ...) case("sparse", paste("model=poisson; exposure=size; absorb=firm;", se), coef(m)[2:5], V[2:5, 2:5], ...)
within("se=classical", vcov(m), list(n = nrow(telling), aic = AIC(m)))
within("se=HC3", vcovHC(m, "HC3"))
within("cluster=firm; se=HC0", vcovCL(m, telling$firm, type = "HC0"))

m <- tobit(y ~ a + b + g, left = -Inf, right = 11, data = used, rel.tolerance = 1e-13)
slope <- diag(c(rep(1, 5), m$scale))
case("y", "model=tobit; upper=11", c(coef(m), m$scale), slope %*% vcov(m) %*% slope, list(loglik = c(logLik(m)), censored = sum(used$y >= 11)))

# ---- Instruments
terms <- "a + b + twice + price + cost"; iv <- "endogenous=price, cost; instruments=z1, z2, z3"
m <- ivreg(demand ~ a + b + price + cost | a + b + z1 + z2 + z3, data = d)
weighted <- update(m, weights = w)
firm <- d$firm[!is.na(d$a)]
case("demand", iv, coef(m), vcov(m), list(r2 = summary(m)$r.squared, rmse = m$sigma), terms)
case("demand", paste0(iv, "; se=HC3"), coef(m), vcovHC(m, "HC3"), terms = terms)
case("demand", paste0(iv, "; weights=w; cluster=firm; se=HC1"), coef(weighted), vcovCL(weighted, firm, type = "HC1"), terms = terms)
within <- ivreg(demand ~ a + b + price + cost + firm | a + b + z1 + z2 + z3 + firm, data = d, weights = w)
case("demand", paste0(iv, "; weights=w; absorb=firm; se=HC1"), coef(within)[2:5], vcovHC(within, "HC1")[2:5, 2:5], terms = terms)
checks <- function(m, options) {
  X <- model.matrix(m, "regressors"); Z <- model.matrix(m, "instruments"); w <- weights(m)
  rows <- unname(summary(m, diagnostics = TRUE)$diagnostics)
  for (at in 1:2) {  # Sanderson and Windmeijer's conditional F
    own <- colnames(X) == c("price", "cost")[at]
    left <- ivreg.fit(X[, !own], X[, own], Z, weights = w)$residuals
    on_all <- lm(left ~ Z - 1, weights = w); df1 <- ncol(Z) - ncol(X) + 1; df2 <- df.residual(on_all)
    f <- (deviance(lm(left ~ 0, weights = w)) / deviance(on_all) - 1) * df2 / df1
    rows[at, ] <- c(df1, df2, f, pf(f, df1, df2, lower.tail = FALSE))
  }
  list(formula = paste("demand ~", terms), options = options, rows = rows)
}
instruments <- list(checks(m, iv), checks(weighted, paste0(iv, "; weights=w")), checks(within, paste0(iv, "; weights=w; absorb=firm")))

# ---- Quantiles
for (tau in c(0.1, 0.47, 0.8)) for (weighted in c(FALSE, TRUE)) {
  m <- rq(y ~ a + b + g, tau, used, weights = if (weighted) w)
  null <- suppressWarnings(rq(y ~ 1, tau, used, weights = if (weighted) w))
  loss <- function(m) { r <- used$y - drop(X[, seq_along(coef(m)), drop = FALSE] %*% coef(m)); sum((if (weighted) used$w else 1) * r * (tau - (r < 0))) }
  covariance <- suppressWarnings(summary(m, se = "nid", covariance = TRUE))$cov
  case("y", paste0("model=quantile; quantile=", tau, if (weighted) "; weights=w"), coef(m), covariance, list(pseudor2 = 1 - loss(m) / loss(null)))
}

# ---- Ridge
ridge <- function(lambda, f = y ~ a + b + g) MASS::lm.ridge(f, used, lambda = lambda)
case("y", "model=ridge; lambda=25", coef(ridge(25)))
case("y", "model=ridge; lambda=25", coef(ridge(25, y ~ a + b + g - 1)), terms = "a + b + twice + g - 1")
case("y", "model=ridge; lambda=3", coef(ridge(3, y ~ a + b + I(a^2) + g)), terms = "a + b + twice + a^2 + g")
best <- uniroot(function(l) ridge(l + 1e-3)$GCV - ridge(l - 1e-3)$GCV, c(0.1, 100), tol = 1e-12)$root
case("y", "model=ridge", coef(ridge(best)))

# ---- Feasible GLS
for (base in list(NULL, used$w)) {
  w <- if (is.null(base)) rep(1, nrow(used)) else base
  w <- w * exp(-fitted(lm(log(w * resid(lm(used$y ~ X - 1, weights = w))^2) ~ X - 1)))
  m <- lm(used$y ~ X[, -1], weights = w)
  if (is.null(base)) case("y", "model=fgls", coef(m), vcov(m), list(r2 = summary(m)$r.squared, loglik = c(logLik(m))))
  else case("y", "model=fgls; weights=w; cluster=firm; se=HC1", coef(m), vcovCL(m, used$firm, type = "HC1"))
}

# ---- Autocorrelation within firms, starting anew after each blank
before <- match(paste(used$firm, used$year - 1), paste(used$firm, used$year))
for (model in c("cochrane", "prais")) {
  kept <- model == "prais" | !is.na(before)
  b <- coef(lm(used$series ~ X - 1))
  for (i in 1:200) {
    e <- drop(used$series - X %*% b)
    rho <- coef(lm(e ~ e[before] - 1))[[1]]
    filtered <- apply(cbind(used$series, X), 2, function(v) ifelse(is.na(before), sqrt(1 - rho^2) * v, v - rho * v[before]))[kept, ]
    m <- lm(filtered[, 1] ~ filtered[, -1] - 1)
    b <- coef(m)
  }
  options <- paste0("model=", model, "; panel=firm; time=year")
  case("series", options, b, vcov(m), list(rho = rho, n = sum(kept), rmse = sigma(m)))
  case("series", paste0(options, "; se=HC3"), b, vcovHC(m, "HC3"))
  case("series", paste0(options, "; cluster=firm; se=HC1"), b, vcovCL(m, used$firm[kept], type = "HC1"))
}

source("test/reference/write.R")
write_reference(list(data = as.list(d), cases = cases, influence = influence, instruments = instruments), "models", digits = 12)
