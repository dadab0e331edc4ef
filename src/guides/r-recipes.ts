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
