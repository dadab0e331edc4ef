import type { Guide, RCall } from "./guide";
import { rOwnModel } from "./r-recipes";
import { BY_EQUATION, R_CLIMB, R_RHO, rTwoEquations } from "./system";

const R_TWO_STEPS = [
  "# The first equation's columns along all the rows, and Heckman's two steps. The last parameters are log(Sigma) and atanh(Rho).",
  "seen <- E[[2]]$y; X <- X[pmax(cumsum(seen), 1), , drop = FALSE] * seen; y <- replace(seen, seen == 1, E[[1]]$model[[1]])",
  "hazard <- function(z) exp(dnorm(z, log = TRUE) - pnorm(z, log.p = TRUE)); a <- drop(Z %*% b[second]); l <- hazard(a); delta <- l * (l + a)",
  "W <- cbind(X, l); u <- w * seen; step <- lm.wfit(W, y, u); beta <- step$coefficients[[ncol(W)]]; e <- drop(y - W %*% step$coefficients)",
  "b[first] <- step$coefficients[first]; sigma <- sqrt(weighted.mean(e^2 + beta^2 * delta, u))",
];

/** The steps' equations, with their derivative A and their covariance M under the model. */
const R_TWO_STEP_ERRORS = [
  "b <- c(b, log(sigma), atanh(beta / sigma)); turn <- sigma - beta^2 / sigma; v <- sigma^2 - beta^2 * delta",
  "d1 <- l * (1 - delta) - delta * (l + a); d2 <- -d1 * (2 * l + a) - 2 * delta * (1 - delta)",
  "q <- 2 * seen - 1; g <- q * hazard(q * a); G <- crossprod(Z, Z * w * g * (g + a)); skew <- -beta^3 * colSums(W * u * d1)",
  "A <- rbind(crossprod(W * u, cbind(X, -beta * delta * Z, beta * l, turn * l)), colSums(u * cbind(0 * X, -beta^2 * d1 * Z, 2 * v, -2 * beta * turn * delta)), cbind(matrix(0, ncol(Z), ncol(X)), G, 0, 0))",
  "M <- as.matrix(Matrix::bdiag(rbind(cbind(crossprod(W, W * u * v), skew), c(skew, sum(u * (2 * v^2 - beta^4 * d2)))), G))",
  "K <- chol2inv(chol(M)) %*% A; B <- chol2inv(chol(crossprod(A, K))); S <- cbind(W * u * e, u * (e^2 - v), Z * w * g) %*% K",
];

/** The likelihood may have a second peak, so the climb starts on the side of the higher one. */
const rLikelihood = ({ model }: RCall): string[] => [
  `b <- c(b, log(sigma), ${model.partOf!.system.fit.parameters.at(-1)!.toFixed(1)})`,
  "rows <- function(p) {",
  "  s <- exp(p[length(p) - 1]); r <- p[length(p)]; a <- drop(Z %*% p[second]); e <- drop(y - X %*% p[first]) / s",
  "  m <- ifelse(seen, a * cosh(r) + e * sinh(r), -a); h <- hazard(m); pull <- e - h * sinh(r)",
  "  list(each = pnorm(m, log.p = TRUE) + seen * (dnorm(e, log = TRUE) - log(s)), slopes = cbind(X * pull / s, Z * h * ifelse(seen, cosh(r), -1), seen * (e * pull - 1), seen * h * (a * sinh(r) + e * cosh(r))))",
  "}",
  "loglik <- function(p) sum(w * rows(p)$each); scores <- function(p) w * rows(p)$slopes",
  ...R_CLIMB,
];

export const heckmanGuide: Guide = {
  label: "I only see it for those who bought (Heckman)",
  use: "For an amount that is blank where someone did not buy, apply or reply, and those who did are not typical.",
  isEveryday: true,
  title: ({ options }) => `Seen only for some (Heckman's selection model${options.twostep ? ", in two steps" : ""})`,
  ...BY_EQUATION,
  r: (call) => [
    ...rTwoEquations(call),
    ...R_TWO_STEPS,
    ...(call.model.options.twostep ? R_TWO_STEP_ERRORS : rLikelihood(call)),
    'k <- length(b) - 1; b[k] <- exp(b[k]); names(b)[k] <- "Sigma"; B[k, ] <- B[k, ] * b[k]; B[, k] <- B[, k] * b[k]; S[, k] <- S[, k] / b[k]',
    ...R_RHO,
    ...rOwnModel(),
  ],
};
