# Made-up series, and their fit under ARMA(1,1) errors from whole covariance matrices, with no Kalman filter.
# Run from the project's root: Rscript test/reference/arma.R
set.seed(27182)

d <- data.frame(store = rep(c("A", "B"), each = 30), week = rep(1:30, 2), x = round(cumsum(rnorm(60)), 2))
d$y <- round(20 + 0.8 * d$x + 3 * (d$store == "B") + c(arima.sim(list(ar = 0.85, ma = -0.3), 60)), 3)
d$y[c(9, 10, 44, 60)] <- NA
coming <- data.frame(store = c("A", "A", "B", "B"), week = c(31, 36, 31, 32), x = c(1, 2, -1, 0))
used <- na.omit(d)
X <- model.matrix(~ x + store, used); new <- model.matrix(~ x + store, coming); df <- nrow(X) - ncol(X)

covariance <- function(a, b, phi, theta) {
  by_lag <- ARMAacf(phi, -theta, 40) * (1 - 2 * phi * theta + theta^2) / (1 - phi^2)
  outer(a$store, b$store, "==") * by_lag[abs(outer(a$week, b$week, "-")) + 1]
}

# With the best linear prediction of the coming rows, and its variance (Goldberger, 1962).
fit_at <- function(phi, theta) {
  W <- solve(covariance(used, used, phi, theta)); A <- solve(t(X) %*% W %*% X)
  b <- drop(A %*% t(X) %*% W %*% used$y); e <- used$y - drop(X %*% b); s2 <- drop(e %*% W %*% e) / (df - 2)
  C <- covariance(coming, used, phi, theta); G <- new - C %*% W %*% X
  list(
    b = b, V = s2 * A, reml = c(determinant(W)$modulus + determinant(A)$modulus - df * log(s2)) / 2,
    rho = ARMAacf(phi, -theta, 1)[[2]], ahead = drop(new %*% b + C %*% W %*% e),
    spread = s2 * diag(covariance(coming, coming, phi, theta) - C %*% W %*% t(C) + G %*% A %*% t(G))
  )
}

grid <- expand.grid(phi = c(-0.5, -0.2, 0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.87, 0.92, 0.95, 0.975, 0.99), theta = c(-0.6, -0.3, 0, 0.2, 0.4, 0.55, 0.7, 0.8, 0.9))
fits <- Map(fit_at, grid$phi, grid$theta)
reml <- sapply(fits, function(f) f$reml); w <- exp(reml - max(reml)) * (reml > max(reml) - 10)
average <- function(of) unname(Reduce(`+`, Map(function(f, share) share * of(f), fits, w / sum(w))))
b <- average(function(f) f$b); ahead <- average(function(f) f$ahead)

source("test/reference/write.R")
write_reference(list(
  data = as.list(d), coming = as.list(coming), estimates = b,
  errors = sqrt(diag(average(function(f) f$V + tcrossprod(f$b - b)))), rho = average(function(f) f$rho),
  ahead = ahead, reach = qt(0.975, df) * sqrt(average(function(f) f$spread + (f$ahead - ahead)^2))
), "arma", digits = 12)
