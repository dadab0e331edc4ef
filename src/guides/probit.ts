import type { Guide } from "./guide";
import { rGlm, rOwnModel } from "./r-recipes";

export const probitGuide: Guide = {
  label: "A yes or no (probit)",
  use: "The chance of an event. It seldom differs much from logit.",
  title: () => "Yes/no model (probit)",
  index: "a score on the normal curve",
  whatIf: () => [([index]) => `NORM.S.DIST(${index},TRUE)`],
  r: (call) => [
    rGlm('binomial("probit")', call),
    "# Standard errors from the observed information, where glm's own use the expected.",
    "b <- coef(m); X <- model.matrix(m); q <- 2 * m$y - 1; z <- q * m$linear.predictors; r <- dnorm(z) / pnorm(z)",
    `S <- X * q * r * ${call.weight}; B <- solve(crossprod(X, X * r * (r + z) * ${call.weight}))`,
    "h <- hatvalues(m); hatvalues.own <- function(model, ...) h; model.matrix.own <- function(object, ...) X",
    ...rOwnModel(),
  ],
};
