import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import { cutOff, type Guide, indexItself, type RCall } from "./guide";
import { rLimits } from "./limited";
import { rDesign, rOwnModel } from "./r-recipes";
import { rVector } from "./r-syntax";

function title({ fit }: Model): string {
  if (fit.limits) return `${fit.quantile === 0.5 ? "Median" : "Quantile"} regression with a limit (Powell)`;
  return fit.quantile === 0.5 ? "Median regression (least absolute deviations)" : "Quantile regression";
}

function heldWithinLimits({ fit }: Model, index: string): string {
  const { lower, upper } = fit.limits!;
  return cutOff(cutOff(index, "MAX", lower), "MIN", upper);
}

const rPlain = ({ model, data, weight }: RCall): string[] => [
  `fit <- quantreg::rq(${data}, tau = ${model.fit.quantile}); nid <- summary(fit, se = "nid", covariance = TRUE)`,
  `b <- coef(fit); B <- nid$Hinv; S <- model.matrix(fit$terms, d) * ${weight} * (fit$dual - 1 + fit$tau)`,
  ...rOwnModel("nid$cov"),
];

function rCensored(call: RCall): string[] {
  const { model, weight } = call;
  const [lower, upper] = rLimits(model);
  const found = model.coefficients
    .map(({ estimate }) => estimate)
    .filter(exists)
    .map((value) => Number(value.toPrecision(12)));
  return [
    rDesign(call),
    "# Powell's loss has local optima, and quantreg::crq stops at the first. So this takes the rows that the add-in's",
    "# search left within the limits, and fits those again. At an optimum, that gives the same coefficients.",
    `index <- drop(X %*% ${rVector(found)}); margin <- 1e-8 * sd(y); d$.y <- pmin(pmax(y, ${lower}), ${upper}); d$.X <- X`,
    `d <- d[index > ${lower} - margin & index < ${upper} + margin, ]`,
    ...rPlain({ ...call, data: `.y ~ 0 + .X, data = d${weight === "1" ? "" : `, weights = ${weight}`}` }),
  ];
}

export const quantileGuide: Guide = {
  label: "The typical case (median, quantile)",
  use: "The middle of the outcome, or another percentile. Outliers hardly sway it.",
  isEveryday: true,
  title,
  errors: "Hendricks-Koenker, which allow for an uneven spread",
  whatIf: (model) => (model.fit.limits ? [([index]) => heldWithinLimits(model, index)] : indexItself()),
  r: (call) => (call.model.fit.limits ? rCensored(call) : rPlain(call)),
};
