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
  title: () => "Choice among categories (multinomial logit)",
  index: "the log of the odds of one category against the base category",
  whatIf: ({ fit }) => fit.responses.map((_, level) => chanceOf(level)),
  r: ({ data, weight }) => [
    `fit <- nnet::multinom(${data}, reltol = 1e-15, maxit = 5000, MaxNWts = 1e5, trace = FALSE, model = TRUE)`,
    "X <- model.matrix(fit$terms, d); B <- vcov(fit); b <- setNames(c(t(coef(fit))), rownames(B)); E <- as.matrix(resid(fit))",
    `S <- do.call(cbind, lapply(tail(seq_len(ncol(E)), length(b) / ncol(X)), function(j) X * E[, j] * ${weight}))`,
    ...rOwnModel(),
  ],
};
