import { phisFor, THETAS } from "../core/estimators/arma-grid";
import { NEGLIGIBLE_LOG_LIKELIHOOD } from "../core/numeric/averaging";
import { type Guide, indexItself } from "./guide";
import { rDesign, rOwnModel } from "./r-recipes";
import { rVector } from "./r-syntax";

export const armaGuide: Guide = {
  label: "A series over time (ARMA errors)",
  use: "For a series that drifts or wanders, so that moving together is not mistaken for an effect.",
  title: () => "A series whose errors carry over (ARMA errors)",
  errors: "Averaged over the likely kinds of carry-over",
  whatIf: indexItself,
  r: (call) => [
    `${rDesign(call)}; k <- ncol(X)`,
    `grid <- expand.grid(phi = ${rVector(phisFor(call.model.fit.n))}, theta = ${rVector(THETAS)})`,
    "step <- c(Inf, diff(d$.period)); step[!(seq_along(y) - before(step)) %in% 1] <- Inf",
    "fits <- Map(function(phi, theta) {  # Kalman's filter, then least squares",
    "  Z <- cbind(X, y); settled <- (phi - theta)^2 / (1 - phi^2); s <- P <- logdet <- 0",
    "  for (i in seq_along(y)) {",
    "    fade <- if (is.finite(step[i])) phi^(step[i] - 1) else 0; P <- settled + fade^2 * (P - settled)",
    "    v <- Z[i, ] - fade * s; Z[i, ] <- v / sqrt(1 + P); logdet <- logdet + log(1 + P)",
    "    s <- phi * fade * s + (phi * P + phi - theta) / (1 + P) * v; P <- theta^2 * P / (1 + P)",
    "  }",
    "  f <- lm.fit(Z[, 1:k, drop = FALSE], Z[, k + 1]); A <- chol2inv(qr.R(f$qr)); s2 <- sum(f$residuals^2) / (f$df.residual - 2)",
    "  list(b = f$coefficients, V = s2 * A, moves = (Z[, 1:k] * f$residuals) %*% A, reml = (c(determinant(A)$modulus) - logdet - f$df.residual * log(s2)) / 2)",
    "}, grid$phi, grid$theta)",
    `reml <- sapply(fits, function(f) f$reml); w <- exp(reml - max(reml)) * (reml > max(reml) - ${NEGLIGIBLE_LOG_LIKELIHOOD})`,
    "average <- function(of) Reduce(`+`, Map(function(f, share) share * of(f), fits, w / sum(w)))",
    "b <- average(function(f) f$b); B <- average(function(f) f$V + tcrossprod(f$b - b)); S <- average(function(f) f$moves) %*% chol2inv(chol(B))",
    ...rOwnModel(),
  ],
};
