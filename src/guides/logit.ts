import { binaryTitle, R_WIDENING } from "./binary";
import type { Guide } from "./guide";
import { rGlm } from "./r-recipes";

export const logitGuide: Guide = {
  label: "A yes or no (logit)",
  use: "The chance of an event, such as a customer leaving.",
  isEveryday: true,
  title: (model) => `${binaryTitle(model)} (logit)`,
  index: "the log of the odds",
  whatIf: () => [([index]) => `1/(1+EXP(-MAX(${index},-700)))`],
  r: (call) => [
    rGlm("binomial", call),
    ...(call.model.equation.trials
      ? [
          R_WIDENING,
          'class(m) <- c("wide", class(m)); vcov.wide <- function(x, ...) summary(x)$cov.unscaled * widening',
        ]
      : []),
  ],
};
