// Positive amounts whose spread grows in step with their mean: E(y) = exp(Xb), and the variance is φ·E(y)².
import type { Equation } from "../design/equation";
import { stirlingRest } from "../numeric/factorial";
import { addMultiple, filled, mean } from "../numeric/vectors";
import { exists } from "../value";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import { informationCriteria } from "./least-squares-fit";
import { constantIndex, type Family } from "./likelihood/family";
import { fitLikelihood, pseudoR2 } from "./likelihood/fit-likelihood";
import { dispersionOf, EXPONENTIAL, glmFit } from "./likelihood/glm";
import { checkOutcome, refuseExactFit } from "./refusals";

/** A dispersion below this is rounding. */
const EXACT = 1e-26;

/** Each row adds minus half its deviance. The estimates do not depend on φ. */
function familyOf(equation: Equation, logs: Float64Array): Family {
  const { coefficients: start, residuals } = equation.span.project(logs);
  addMultiple(start, 1, constantIndex(equation, Math.log(mean(residuals.map(Math.exp), equation.weights))));
  return {
    indexCount: 1,
    start,
    extremes: [],
    at([index]) {
      const [logLikelihoods, slopes, ratios] = [0, 1, 2].map(() => new Float64Array(logs.length));
      for (let i = 0; i < logs.length; i++) {
        const gap = logs[i] - index[i];
        slopes[i] = Math.expm1(gap);
        ratios[i] = slopes[i] + 1;
        logLikelihoods[i] = gap - slopes[i];
      }
      return { logLikelihoods, slopes: [slopes], curvature: () => ratios };
    },
  };
}

/** As R's `logLik`: at the shape n/deviance. */
function logLikelihoodOf(deviance: number, logs: Float64Array, weights?: Float64Array): number {
  const shape = logs.length / deviance;
  return logs.length * (Math.log(shape) - stirlingRest(shape) - mean(logs, weights) - 0.5);
}

export const gamma: Estimator = {
  title: "Gamma regression",
  ...BY_LIKELIHOOD,
  outcome: "number",
  link: "log",
  measure: "density",
  allowsFor: [],
  options: ["weights"],
  errors: { gives: ["leverage"], usual: "HC1" },
  fit({ equations: [equation] }) {
    const { y, weights } = equation;
    checkOutcome(
      equation,
      (value) => value <= 0,
      "gamma regression needs amounts above 0",
      "If some are 0, use model=poisson, which gives the same kind of effects.",
    );
    const logs = y.map(Math.log);
    const family = familyOf(equation, logs);
    const fit = fitLikelihood(equation, family);
    const pearson = (i: number) => fit.terms.slopes[0][i];
    const dispersion = dispersionOf(equation, fit, pearson);
    if (!exists(dispersion) || dispersion < EXACT) refuseExactFit(equation, "gamma regression");
    const criteria = () =>
      informationCriteria(logLikelihoodOf(-2 * fit.logLikelihood, logs, weights), fit.parameters.length + 1, y.length);
    return glmFit(
      equation,
      { ...fit, statistics: criteria },
      {
        response: EXPONENTIAL,
        information: () => filled(y.length, 1),
        pearson,
        dispersion,
        statistics: () => [
          {
            ...pseudoR2(equation, family, fit, constantIndex(equation, Math.log(mean(y, weights)))),
            label: "Share of the deviance explained",
          },
          { name: "dispersion", label: "Dispersion (variance over the mean squared)", value: dispersion },
        ],
      },
    );
  },
};
