// Steps that several models' R recipes share.
import type { RCall } from "./guide";

/** Leaves the least-squares fit in `start`, with its columns in `X` and its outcome in `y`. */
export const rDesign = ({ formula }: RCall): string =>
  `start <- lm(${formula}, data = d); X <- model.matrix(start); y <- start$model[[1]]`;

export const rGlm = (family: string, { data }: RCall): string =>
  `m <- glm(${data}, family = ${family}, control = list(epsilon = 1e-12, maxit = 100))`;

/** Gives sandwich a model that it has no methods for: estimates b, scores S, and the inverse information B. */
export const rOwnModel = (classical = "B"): string[] => [
  `m <- structure(list(coefficients = b), class = "own"); vcov.own <- function(x, ...) ${classical}`,
  "estfun.own <- function(x, ...) S; bread.own <- function(x, ...) B * nrow(S)",
];

/** From a start in `b` and a function `scores` of it, by row, to the estimates b, their scores S and the inverse information B. */
export const R_NEWTON = [
  "total <- function(p) colSums(scores(p)); U <- solve(qr.R(qr(scores(b), tol = 0)), tol = 0)",
  "for (i in 1:8) { H <- numDeriv::jacobian(function(u) drop(total(b + drop(U %*% u)) %*% U), 0 * b); B <- U %*% solve(-H, t(U)); b <- b + drop(B %*% total(b)) }",
  "S <- scores(b)",
];

/** Lets HC2 and HC3 use the leverage of the glm in `m`, and its columns in `X`, once `m` is a model of our own. */
export const R_KEEP_LEVERAGE =
  "h <- hatvalues(m); hatvalues.own <- function(model, ...) h; model.matrix.own <- function(object, ...) X; working <- m$weights; weights.own <- function(object, ...) working";

/** The last parameter is fitted as a logarithm, and shown under this name without it. */
export const rUnlogged = (name: string): string[] => [
  `# From log(${name}) to ${name}.`,
  `k <- length(b); b <- c(b[-k], ${name} = exp(b[[k]])); J <- diag(c(rep(1, k - 1), b[k])); B <- J %*% B %*% J; S <- S %*% solve(J)`,
];
