import type { Model } from "../core/model/model";
import { sumOfSquares } from "../core/numeric/vectors";
import { type Influence, influenceTable } from "../tables/by-row";

/** A model of carry-over has no one regression of its own, so its rows are judged by the plain one. */
export function withRegression(model: Model): Model {
  const { fit, equation } = model;
  if (!fit.carryOver || fit.leastSquares) return model;
  const leastSquares = equation.leastSquares();
  return { ...model, fit: { ...fit, leastSquares, residuals: leastSquares.residuals } };
}

/** Counts and amounts are judged by how much the other rows really vary, and not by how much a Poisson's would. */
export function influenceIn(model: Model): Influence {
  const table = influenceTable(withRegression(model));
  const { fit, estimator } = model;
  if (!fit.glmRows || estimator.link !== "log" || fit.df < 2) return table;
  const { pearson, leverage } = fit.glmRows();
  const total = sumOfSquares(pearson);
  const dispersionWithout = (at: number) => (total - pearson[at] ** 2) / (fit.df - 1 + leverage[at]);
  return {
    ...table,
    studentized: table.studentized.map((value, at) => value / Math.sqrt(dispersionWithout(at))),
    cooksDistance: table.cooksDistance.map((value, at) => value / dispersionWithout(at)),
  };
}
