import type { LeastSquares } from "../numeric/least-squares";
import { difference, indicesWhere } from "../numeric/vectors";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import type { Statistic } from "./fit";
import { leastSquaresFit } from "./least-squares-fit";
import { shareCorrectAtHalf } from "./share-correct";

/** A fitted value this close to 0 or 1 is there but for rounding. */
const ROUNDING = 1e-12;

function linearProbability({ y, residuals }: LeastSquares): Statistic[] {
  const fitted = difference(y, residuals);
  const count = (test: (value: number) => boolean) => indicesWhere(y.length, (i) => test(fitted[i])).length;
  return [
    shareCorrectAtHalf(y, fitted),
    { name: "below0", label: "Fitted values below 0", unit: "count", value: count((value) => value < -ROUNDING) },
    { name: "above1", label: "Fitted values above 1", unit: "count", value: count((value) => value > 1 + ROUNDING) },
  ];
}

export const ols: Estimator = {
  title: "Least squares",
  ...BY_LEAST_SQUARES,
  allowsFor: [],
  options: ["weights", "absorb"],
  errors: { gives: ["leverage"], robust: "HC3" },
  fit({ equations: [equation] }) {
    const solution = equation.leastSquares();
    const fit = leastSquaresFit(solution, equation);
    return equation.outcome.isBinary
      ? { ...fit, statistics: () => [...fit.statistics(), ...linearProbability(solution)] }
      : fit;
  },
};
