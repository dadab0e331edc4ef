import { FULL_LEVERAGE } from "../covariance/meat";
import type { Model } from "../model/model";
import { sumOfSquares, tabulate } from "../numeric/vectors";
import { leastSquaresOf, weightedResiduals } from "./subject";

/** Along the sample's rows; NaN where leaving the row out leaves nothing to compare it with. */
export interface Influence {
  leverage: Float64Array;
  studentized: Float64Array;
  cooksDistance: Float64Array;
  dffits: Float64Array;
}

function rowsOf(model: Model) {
  const { fit } = model;
  if (fit.glmRows) return { ...fit.glmRows(), rank: model.equation.span.rank, dispersion: 1 };
  const solution = leastSquaresOf(model, "Influence");
  const residuals = weightedResiduals(solution);
  return {
    pearson: residuals,
    deviance: residuals,
    leverage: solution.leverage(),
    rank: solution.rank,
    dispersion: solution.rss / solution.df,
  };
}

/** As R's `hatvalues`, `rstudent`, `cooks.distance` and `dffits`. */
export function influenceOf(model: Model): Influence {
  const { pearson, deviance, leverage, rank, dispersion } = rowsOf(model);
  const { glmRows, leastSquaresRows } = model.fit;
  const total = sumOfSquares(deviance);
  const dfWithout = leverage.length - rank - 1;
  const sigmaWithout = (i: number) => {
    const left = total - deviance[i] ** 2 / (1 - leverage[i]);
    return dfWithout > 0 && left > 1e-13 * total ? Math.sqrt(left / dfWithout) : NaN;
  };
  const alongSample = (values: Float64Array) => {
    if (!leastSquaresRows) return values;
    const spread = new Float64Array(model.sample.rows.length).fill(NaN);
    leastSquaresRows.forEach((position, i) => (spread[position] = values[i]));
    return spread;
  };
  const measure = (of: (i: number, h: number) => number) =>
    alongSample(tabulate(leverage.length, (i) => (leverage[i] > FULL_LEVERAGE ? NaN : of(i, leverage[i]))));
  return {
    leverage: alongSample(leverage.map((h) => Math.min(h, 1))),
    studentized: measure(
      (i, h) =>
        (Math.sign(deviance[i]) * Math.sqrt(deviance[i] ** 2 + (h * pearson[i] ** 2) / (1 - h))) /
        (glmRows ? 1 : sigmaWithout(i)),
    ),
    cooksDistance: measure((i, h) => ((pearson[i] / (1 - h)) ** 2 * h) / (dispersion * rank)),
    dffits: measure((i, h) => (deviance[i] * Math.sqrt(h)) / (sigmaWithout(i) * (1 - h))),
  };
}
