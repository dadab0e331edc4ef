# A made-up table, and R's fits of the models with several equations, of the Stein rule and of censored quantiles.
# Run from the project's root: Rscript test/reference/systems.R
suppressMessages({ library(systemfit); library(numDeriv); library(car) })
set.seed(27182)

n <- 200
d <- data.frame(
  firm = rep(sprintf("F%02d", 1:20), each = 10), a = round(rnorm(n, 5, 2), 2), b = round(runif(n, 0, 10), 1),
  z = round(rnorm(n), 2), g = sample(c("p", "q", "r"), n, TRUE), w = round(runif(n, 0.5, 3), 2)
)
u <- rnorm(n); v <- 0.6 * u + 0.8 * rnorm(n)
d <- transform(d,
  tea = round(2 + 0.5 * a + (g == "q") + u, 3), coffee = round(1 - 0.3 * b + 0.2 * a + 2 * v, 3), cocoa = round(z + rnorm(n) - u, 3),
  price = round((0.4 * a + 0.3 * b - z + u - v) / 2, 3),
  bought = as.numeric(0.3 * (a - 5) + z + 0.4 + v > 0), renewed = ifelse(0.2 * (b - 5) - 0.2 * (a - 5) + u > 0, "Yes", "No")
)
d <- transform(d, sold = round(10 - price + 0.4 * a + u, 3), spend = ifelse(bought == 1, round(exp(1 + 0.1 * a + 0.3 * (g == "r") + 0.5 * u), 3), NA))
d$a[5] <- NA
d$g[which(d$bought == 1)[9]] <- NA
d$g[which(d$bought == 0)[9]] <- NA

cases <- list()
# `given` holds the function's further arguments. `rows` are what its result holds from the second column on.
case <- function(fn, formula, options, rows, given = list())
  cases[[length(cases) + 1]] <<- list(fn = fn, formula = formula, options = options, given = given, rows = unname(as.matrix(rows)))
table_of <- function(b, V) cbind(b, sqrt(diag(V)))
delta <- function(f, p, V) { J <- jacobian(f, p); table_of(f(p), J %*% V %*% t(J)) }
by_firm <- function(S, B, firm) 20 / 19 * B %*% crossprod(rowsum(S, firm)) %*% B

# ---- One step across equations
used <- na.omit(d[names(d) != "spend"])
three <- "tea ~ a + g; coffee ~ a + b; cocoa ~ z"
m <- systemfit(list(tea = tea ~ a + g, coffee = coffee ~ a + b, cocoa = cocoa ~ z), "SUR", data = used, methodResidCov = "noDfCor")
case("TABLE", three, "model=sur", table_of(coef(m), vcov(m)))
gap <- replace(0 * coef(m), c("tea_a", "coffee_a"), c(1, -1))
case("COMBINE", three, "model=sur", delta(function(p) sum(gap * p), coef(m), vcov(m)), list("tea / a - coffee / a"))
scores <- do.call(cbind, lapply(1:3, function(j) model.matrix(m$eq[[j]]) * drop(as.matrix(residuals(m)) %*% solve(m$residCovEst)[, j])))
case("TABLE", three, "model=sur; cluster=firm", table_of(coef(m), by_firm(scores, vcov(m), used$firm)))
wald <- list(across = linearHypothesis(m, "tea_a = coffee_a", test = "Chisq")$Chisq[2], both = linearHypothesis(m, c("tea_a", "coffee_a"), test = "Chisq")$Chisq[2])
independence <- list(sur = nrow(used) * sum(cov2cor(m$residCovEst)[upper.tri(diag(3))]^2))
root <- sqrt(used$w)
m <- systemfit(list(tea = I(root * tea) ~ 0 + root + I(root * a), coffee = I(root * coffee) ~ 0 + root + I(root * b)), "SUR", data = cbind(used, root), methodResidCov = "noDfCor")
case("TABLE", "tea ~ a; coffee ~ b", "model=sur; weights=w; where=g: p, g: q, g: r", table_of(coef(m), vcov(m)))

used <- subset(d, !is.na(a))
m <- systemfit(list(D = sold ~ price + a, S = sold ~ price + b + z), "3SLS", ~ a + b + z + w, data = used, methodResidCov = "noDfCor")
case("TABLE", "Demand = sold ~ price + a; Supply = sold ~ price + b + z", "model=3sls; endogenous=price; instruments=w", table_of(coef(m), vcov(m)))
m <- systemfit(list(D = sold ~ price + a - 1, P = price ~ sold + b + z), "3SLS", ~ a + b + z, data = used, methodResidCov = "noDfCor")
case("TABLE", "sold ~ price + a - 1; price ~ sold + b + z", "model=3sls", table_of(coef(m), vcov(m)))

# ---- Likelihoods, from their definitions with numerical derivatives
climb <- function(by_row, start, w = 1) {
  total <- function(p) sum(w * by_row(p))
  p <- optim(start, total, method = "BFGS", control = list(fnscale = -n, reltol = 1e-12, maxit = 500))$par
  for (i in 1:3) p <- p - solve(hessian(total, p), grad(total, p))
  list(p = p, V = solve(-hessian(total, p)), S = w * jacobian(by_row, p), loglik = total(p))
}
probit <- function(f, rows) glm(f, binomial("probit"), rows, control = list(epsilon = 1e-14))
hazard <- function(z) dnorm(z) / pnorm(z)

used <- subset(d, !is.na(a) & (bought == 0 | !is.na(g))); seen <- used$bought == 1
selection <- "ln(spend) ~ a + g; bought ~ a + z"
alone <- lm(log(spend) ~ a + g, used); first <- probit(bought ~ a + z, used)
X <- model.matrix(alone); Z <- model.matrix(first); y <- alone$model[[1]]
by_row <- function(p) {
  index <- drop(Z %*% p[5:7]); e <- drop(y - X %*% p[1:4]) / p[8]
  replace(pnorm(-index, log.p = TRUE), seen, dnorm(e, log = TRUE) - log(p[8]) + pnorm((index[seen] + p[9] * e) / sqrt(1 - p[9]^2), log.p = TRUE))
}
free <- function(p) c(p[1:7], exp(p[8]), tanh(p[9]))
start <- c(coef(alone), coef(first), log(sigma(alone)), 0)
m <- climb(function(p) by_row(free(p)), start)
case("TABLE", selection, "model=heckman", delta(free, m$p, m$V))
independence$heckman <- 2 * (m$loglik - c(logLik(alone) + logLik(first)))
if_seen <- function(p, a = 0, z = 0) { p <- free(p); mean(X %*% p[1:4] + a * p[2] + p[8] * p[9] * hazard(Z[seen, ] %*% p[5:7] + a * p[6] + z * p[7])) }
step <- 1e-4
case("EFFECTS", selection, "model=heckman", delta(function(p) c(
  p[2:4], mean(dnorm(Z %*% p[5:7])) * p[6:7],
  (if_seen(p, a = step) - if_seen(p, a = -step)) / (2 * step), p[3:4], (if_seen(p, z = step) - if_seen(p, z = -step)) / (2 * step)
), m$p, m$V))
p <- free(m$p); index <- c(sum(p[1:4] * c(1, 4, 0, 1)), sum(p[5:7] * c(1, 4, -1)))
predicted <- list(heckman = c(exp(index[1] + p[[8]]^2 / 2), pnorm(index[2]), index[1] + p[[8]] * p[[9]] * hazard(index[2])))
m <- climb(function(p) by_row(free(p)), start, used$w / mean(used$w))
case("TABLE", selection, "model=heckman; weights=w; cluster=firm", delta(free, m$p, by_firm(m$S, m$V, used$firm)))

# Heckman's covariance, as Greene gives it.
G <- solve(-hessian(function(g) sum(pnorm((2 * seen - 1) * Z %*% g, log.p = TRUE)), coef(first)))
index <- drop(Z[seen, ] %*% coef(first)); W <- cbind(X, hazard(index)); D <- hazard(index) * (hazard(index) + index)
second <- lm.fit(W, y); beta <- second$coefficients[[5]]; sigma <- sqrt(mean(second$residuals^2) + beta^2 * mean(D)); rho <- beta / sigma
bread <- solve(crossprod(W)); link <- crossprod(W * D, Z[seen, ])
V <- sigma^2 * bread %*% (crossprod(W, W * (1 - rho^2 * D)) + rho^2 * link %*% G %*% t(link)) %*% bread
case("TABLE", selection, "model=heckman; method=twostep", rbind(table_of(second$coefficients, V)[1:4, ], table_of(coef(first), G), c(sigma, NA), c(rho, NA)))

corner <- Vectorize(function(h, k, r) integrate(function(x) dnorm(x) * pnorm((k - r * x) / sqrt(1 - r^2)), -Inf, h, rel.tol = 1e-13, abs.tol = 0, stop.on.error = FALSE)$value)
used <- subset(d, !is.na(a)); pair <- "bought ~ a + z; renewed ~ a + b"
each <- list(probit(bought ~ a + z, used), probit(renewed == "Yes" ~ a + b, used))
X <- model.matrix(each[[1]]); Z <- model.matrix(each[[2]]); s <- 2 * each[[1]]$y - 1; q <- 2 * each[[2]]$y - 1
m <- climb(function(p) log(corner(s * X %*% p[1:3], q * Z %*% p[4:6], s * q * tanh(p[7]))), c(unlist(lapply(each, coef)), 0))
free <- function(p) c(p[1:6], tanh(p[7]))
case("TABLE", pair, "model=biprobit", delta(free, m$p, m$V))
case("TABLE", pair, "model=biprobit; se=HC0", delta(free, m$p, m$V %*% crossprod(m$S) %*% m$V))
independence$biprobit <- 2 * (m$loglik - sum(sapply(each, logLik)))
index <- c(sum(m$p[1:3] * c(1, 4, -1)), sum(m$p[4:6] * c(1, 4, 6)))
predicted$biprobit <- c(pnorm(index), corner(index[1], index[2], tanh(m$p[[7]])))
corners <- expand.grid(h = c(-6, -1.5, 0.3, 4), k = c(-3, 0, 2), rho = c(-0.9, -0.4, 0.2, 0.8, 0.99))
corners$chance <- with(corners, corner(h, k, rho))

# ---- The Stein rule
m <- lm(cocoa ~ a + b + z + g, d, weights = w); r2 <- summary(m)$r.squared
slopes <- coef(m)[-1] * (1 - (5 - 2) / (df.residual(m) + 2) * (1 - r2) / r2)
means <- apply(cbind(m$model[[1]], model.matrix(m)[, -1]), 2, weighted.mean, weights(m))
case("TABLE", "cocoa ~ a + b + z + g", "model=stein; weights=w", c(means[1] - sum(slopes * means[-1]), slopes))

# ---- Censored quantiles: the best of all fits through three rows
for (limits in list(c(4, Inf, 0.5), c(3.5, 5.5, 0.43))) {
  used <- subset(d, firm < "F06" & !is.na(a)); X <- cbind(1, used$a, used$z); held <- function(y) pmin(pmax(y, limits[1]), limits[2])
  y <- held(used$tea); fits <- combn(nrow(X), 3, function(rows) tryCatch(solve(X[rows, ], y[rows]), error = function(e) rep(NA, 3)))
  e <- y - held(X %*% fits); best <- which.min(colSums(used$w * e * (limits[3] - (e < 0))))
  options <- paste0("model=quantile; weights=w; quantile=", limits[3], "; lower=", limits[1], if (is.finite(limits[2])) paste0("; upper=", limits[2]))
  case("TABLE", "tea ~ a + z", paste0(options, "; where=", paste0("firm: F0", 1:5, collapse = ", ")), fits[, best])
}

source("test/reference/write.R")
write_reference(list(data = as.list(d), cases = cases, wald = wald, independence = independence, predicted = lapply(predicted, unname), corners = unname(as.matrix(corners))), "systems", digits = I(11))
