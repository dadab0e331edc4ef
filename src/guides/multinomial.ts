import type { Guide, ResponseFormula } from "./guide";
import { rOwnModel } from "./r-recipes";

/** The base is level 0, and has no index. */
const chanceOf =
  (level: number): ResponseFormula =>
  (indices) =>
    `${level === 0 ? 1 : `EXP(${indices[level - 1]})`}/(1+${indices.map((index) => `EXP(${index})`).join("+")})`;

export const multinomialGuide: Guide = {
  label: "One of several (multinomial logit)",
  use: "The chance of each category, such as the plan chosen.",
  isEveryday: true,
  title: () => "Choice among categories (multinomial logit)",
  index: "the log of the odds of one category against the base category",
  whatIf: ({ fit }) => fit.responses.map((_, level) => chanceOf(level)),
  r: ({ formula, weight }) => [
    `frame <- model.frame(${formula}, d); X <- model.matrix(terms(frame), frame); y <- frame[[1]]; w <- rep_len(${weight}, nrow(X))`,
    "# multinom goes wrong on columns of unlike sizes, so it is given orthogonal ones, and J leads back.",
    "U <- solve(qr.R(qr(X, tol = 0)), tol = 0) * sqrt(nrow(X)); Q <- X %*% U; J <- kronecker(diag(nlevels(y) - 1), U)",
    "fit <- nnet::multinom(y ~ 0 + Q, weights = w, reltol = 1e-15, maxit = 5000, MaxNWts = 1e5, trace = FALSE, Hess = TRUE)",
    'b <- setNames(drop(J %*% c(t(coef(fit)))), paste(rep(levels(y)[-1], each = ncol(X)), "/", colnames(X)))',
    "B <- J %*% vcov(fit) %*% t(J); E <- as.matrix(resid(fit))",
    "S <- do.call(cbind, lapply(tail(seq_len(ncol(E)), nlevels(y) - 1), function(j) X * E[, j] * w))",
    ...rOwnModel(),
  ],
};
