import { type Guide, indexItself } from "./guide";
import { rOwnModel } from "./r-recipes";

export const quantileGuide: Guide = {
  label: "The typical case (median, quantile)",
  use: "The middle of the outcome, or another percentile. Outliers hardly sway it.",
  title: ({ fit }) => (fit.quantile === 0.5 ? "Median regression (least absolute deviations)" : "Quantile regression"),
  errors: "Hendricks-Koenker, which allow for an uneven spread",
  whatIf: indexItself,
  r: ({ model, data, weight }) => [
    `fit <- quantreg::rq(${data}, tau = ${model.fit.quantile}); nid <- summary(fit, se = "nid", covariance = TRUE)`,
    `b <- coef(fit); B <- nid$Hinv; S <- model.matrix(fit$terms, d) * ${weight} * (fit$dual - 1 + fit$tau)`,
    ...rOwnModel("nid$cov"),
  ],
};
