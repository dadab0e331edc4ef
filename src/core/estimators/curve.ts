// Nonlinear least squares: the unknowns of a formula that minimise Σw(y − curve − ordinary terms)².
import type { Equation } from "../design/equation";
import { ColumnBuilder } from "../formula/design-matrix";
import { labelOf } from "../formula/expression";
import type { Bounds } from "../formula/function-kinds";
import { curveIn } from "../formula/unknowns";
import { refuse } from "../refusal";
import { counted, quote } from "../text";
import { type Anatomy, anatomyOf } from "./curves/anatomy";
import { bareParts, checkMultiplied, optimumOf } from "./curves/faults";
import { flatIn } from "./curves/flat";
import { Search } from "./curves/search";
import { tangentEquation } from "./curves/tangent";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import type { Fit } from "./fit";
import { explainedVariation, leastSquaresFit, totalVariation } from "./least-squares-fit";

/** What must be above 0 has the smallest double as its limit, which no cell can hold. */
const closed = (limits?: Bounds): Bounds | undefined =>
  limits && [limits[0] === Number.MIN_VALUE ? 0 : limits[0], limits[1]];

function fitCurve(equation: Equation, curve: Anatomy): Fit {
  const { frame, y, weights, absorbed, coding } = equation;
  // Only ordinary terms bring an intercept.
  const beside = coding.terms.length > 0 ? coding.columns : [];
  const count = curve.unknowns.length + beside.filter(({ term }) => term).length;
  if (y.length < count) {
    const cause = `The model has ${counted(count, "coefficient")} but only ${counted(y.length, "usable row")}.`;
    refuse("too-few-rows", cause, "Use a curve with fewer unknowns, or more rows.");
  }
  const builder = new ColumnBuilder(frame);
  const search = new Search(curve, {
    frame,
    y,
    weights,
    absorbed,
    beside: beside.map((column) => builder.column(column)),
  });
  const { point, overrulesStarts } = optimumOf({ curve, equation, beside }, search);
  const { tangent, solution } = tangentEquation(curve, equation, beside, point);
  // A curve is measured against a flat line at the mean, whether or not it can be one.
  const total = totalVariation(solution, true);
  if (solution.rss > total.ss) checkMultiplied(curve);

  const fit = leastSquaresFit(solution, tangent);
  const explained = explainedVariation(solution.rss, solution.df, total);
  const atLimit = curve.inner.filter(({ limits }, j) => limits.includes(point.inner[j]));
  return {
    ...fit,
    settled: tangent,
    restate: (rows) => rows.map((row, j) => ({ ...row, limits: closed(curve.unknowns[j]?.limits) })),
    flatIn: (isHeld) => flatIn(curve, point.values, tangent, fit.parameters, isHeld),
    statistics: () => fit.statistics().map((own) => explained.find(({ name }) => name === own.name) ?? own),
    notes: [
      ...bareParts(curve).map((part) => `Nothing multiplies ${quote(labelOf(part))}, so it is added as it stands.`),
      ...atLimit.map(
        ({ name }) => `${quote(name)} is at its limit of ${point.values.get(name)}, so its range and test are rough.`,
      ),
      ...(overrulesStarts ? ["Other values fit far better than any near the starts, so those are given."] : []),
    ],
  };
}

export const curve: Estimator = {
  title: "Nonlinear least squares",
  ...BY_LEAST_SQUARES,
  needsRawColumns: true,
  allowsFor: [],
  options: ["weights", "absorb"],
  errors: { gives: ["leverage"], robust: "HC3" },
  fit({ equations: [equation] }) {
    const cure = 'Put them in braces, as in "Sales ~ {top} * saturate(Spend, {half})".';
    const whole = curveIn(equation.formula.terms) ?? refuse("no-unknowns", "A curve needs unknowns to estimate.", cure);
    return fitCurve(equation, anatomyOf(whole));
  },
};
