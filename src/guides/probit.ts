import { binaryTitle, R_WIDENING } from "./binary";
import type { Guide } from "./guide";
import { R_KEEP_LEVERAGE, rGlm, rOwnModel } from "./r-recipes";

export const probitGuide: Guide = {
  label: "A yes or no (probit)",
  use: "The chance of an event. It seldom differs much from logit.",
  title: (model) => `${binaryTitle(model)} (probit)`,
  index: "a score on the normal curve",
  whatIf: () => [([index]) => `NORM.S.DIST(${index},TRUE)`],
  r: (call) => [
    rGlm('binomial("probit")', call),
    "# Standard errors from the observed information, where glm's own use the expected.",
    "b <- coef(m); X <- model.matrix(m); y <- m$y; z <- m$linear.predictors; up <- dnorm(z) / pnorm(z); down <- dnorm(z) / pnorm(-z)",
    `S <- X * (y * up - (1 - y) * down) * ${call.weight}`,
    `B <- solve(crossprod(X, X * (y * up * (up + z) + (1 - y) * down * (down - z)) * ${call.weight}))`,
    R_KEEP_LEVERAGE,
    ...(call.model.equation.trials ? [R_WIDENING, ...rOwnModel("B * widening")] : rOwnModel()),
  ],
};
