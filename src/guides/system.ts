// What the guides to models of several equations share. Their R recipes find each equation's own fit in the list `E`.
import type { Model } from "../core/model/model";
import { indexItself, type RCall, type ResponseFormula } from "./guide";
import { probitGuide } from "./probit";
import { R_NEWTON, rOwnModel } from "./r-recipes";

const isProbit = ({ fit }: Model): boolean => !fit.responses[0].isLinear;

/** For equations that are each a straight line or a probit. */
export const BY_EQUATION = {
  index: (model: Model): string | undefined => (isProbit(model) ? "a score on the normal curve" : undefined),
  whatIf: (model: Model): ResponseFormula[] => (isProbit(model) ? probitGuide.whatIf(model) : indexItself()),
  rAlone({ model, formula, data }: RCall): string {
    if (isProbit(model))
      return `suppressWarnings(glm(${data}, family = binomial("probit"), control = list(epsilon = 1e-14, maxit = 100)))`;
    return formula.includes(" | ") ? `AER::ivreg(${data})` : `lm(${data})`;
  },
};

const R_START = "b <- unlist(lapply(E, coef)); owner <- rep(seq_along(E), lengths(lapply(E, coef)))";

export const rAcrossEquations = ({ weight }: RCall): string[] => [
  '# One step across the equations, as systemfit with methodResidCov = "noDfCor". For two stages, H is the explained part of X.',
  `${R_START}; w <- rep_len(${weight}, nrow(d))`,
  'H <- do.call(cbind, lapply(E, model.matrix)); X <- do.call(cbind, lapply(E, model.matrix, component = "regressors"))',
  "e <- sapply(E, residuals); P <- solve(crossprod(e * sqrt(w)) / nrow(d)); B <- chol2inv(chol(crossprod(H * sqrt(w)) * P[owner, owner]))",
  "step <- drop(B %*% colSums(H * w * (e %*% P)[, owner])); b <- b + step",
  'S <- H * w * ((e - X %*% (step * outer(owner, seq_along(E), "=="))) %*% P)[, owner]',
  ...rOwnModel(),
];

/** Leaves the two equations' columns in `X` and `Z`, and their coefficients in `b`. */
export const rTwoEquations = ({ weight }: RCall): string[] => [
  `${R_START}; w <- rep_len(${weight}, nrow(d))`,
  "X <- model.matrix(E[[1]]); Z <- model.matrix(E[[2]]); first <- which(owner == 1); second <- which(owner == 2)",
];

/** From a start in `b`, and the functions `loglik` and `scores` of it, to the peak. */
export const R_CLIMB = [
  "U <- solve(qr.R(qr(scores(b), tol = 0)), tol = 0); from <- function(u) b + drop(U %*% u)",
  'b <- from(optim(0 * b, function(u) -loglik(from(u)), function(u) -colSums(scores(from(u))) %*% U, method = "BFGS", control = list(reltol = 1e-12, maxit = 1000))$par)',
  ...R_NEWTON,
];

/** The last parameter is fitted as atanh(Rho). */
export const R_RHO = [
  "k <- length(b); b <- c(b[-k], Rho = tanh(b[[k]])); J <- diag(c(rep(1, k - 1), 1 - b[k]^2)); B <- J %*% B %*% J; S <- t(t(S) / diag(J))",
];
