import { expOfIndex, type Guide } from "./guide";
import { R_KEEP_LEVERAGE, rGlm, rOwnModel } from "./r-recipes";

export const gammaGuide: Guide = {
  label: "An amount with a long tail (gamma)",
  use: "For amounts above 0 where a few are very large, such as claim sizes. Effects are percentages.",
  isEveryday: true,
  title: () => "Amounts with a long tail (gamma)",
  index: "the log of the expected amount",
  whatIf: expOfIndex,
  r: (call) => [
    rGlm('Gamma("log")', call),
    "# Standard errors from the observed information, where glm's own use the expected.",
    `b <- coef(m); X <- model.matrix(m); ratio <- m$y / fitted(m); dispersion <- sum(${call.weight} * (ratio - 1)^2) / df.residual(m)`,
    `S <- X * (ratio - 1) * ${call.weight}; B <- solve(crossprod(X, X * ratio * ${call.weight}))`,
    R_KEEP_LEVERAGE,
    ...rOwnModel("B * dispersion"),
  ],
};
