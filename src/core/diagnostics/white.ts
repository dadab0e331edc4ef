import { type ScaledColumn, triangularFactor } from "../numeric/kernels";
import type { LeastSquares } from "../numeric/least-squares";
import { dropDependent } from "../numeric/rank";
import { difference, filled, isZeroOrOne, mean, range, tabulate } from "../numeric/vectors";
import { SPREAD_VERDICTS, squaredResiduals } from "./breusch-pagan";
import { cannotCheck, type ResidualTest, multiplierTest } from "./subject";

const MOST_TERMS = 200;

/** The predictors that vary, with absorbed groups as the indicators that they stand for. */
function predictorsOf({ columns, absorbed, kept }: LeastSquares): Float64Array[] {
  if (!absorbed) return columns.filter((values) => range(values).min < range(values).max);
  const { codes, count } = absorbed;
  const whole = columns.map((within, at) =>
    tabulate(codes.length, (i) => within[i] + absorbed.columns[kept[at]][codes[i]]),
  );
  const indicators = Array.from({ length: count - 1 }, (_, group) =>
    tabulate(codes.length, (i) => Number(codes[i] === group)),
  );
  return [...whole, ...indicators];
}

/** The predictors with their squares and products, less those that are plainly redundant; undefined if too many. */
function auxiliaryTerms(solution: LeastSquares): ScaledColumn[] | undefined {
  if (solution.rank > MOST_TERMS + 1) return undefined;
  const predictors = predictorsOf(solution);
  const terms: ScaledColumn[] = predictors.map((values) => ({ values }));
  for (const [at, values] of predictors.entries()) {
    for (const scale of predictors.slice(isZeroOrOne(values) ? at + 1 : at)) {
      if (values.some((value, i) => value * scale[i] !== 0)) terms.push({ values, scale });
      if (terms.length > MOST_TERMS) return undefined;
    }
  }
  return terms;
}

function fittedAndSquare({ y, residuals }: LeastSquares): ScaledColumn[] {
  const fitted = difference(y, residuals);
  const values = difference(fitted, filled(y.length, mean(fitted)));
  return [{ values }, { values, scale: values }];
}

/** n·R² from regressing the squared residuals on the predictors, their squares and their products. */
export const white: ResidualTest = {
  name: "White",
  run(subject) {
    const { squares, variation } = squaredResiduals(subject);
    const n = squares.length;
    const full = auxiliaryTerms(subject.solution);
    const terms = [{ values: filled(n, 1) }, ...(full ?? fittedAndSquare(subject.solution))];
    const { kept, rss } = dropDependent(triangularFactor([...terms, { values: squares }]), n);
    if (kept.length < 2) cannotCheck("The model has no predictor for the spread to depend on.");
    if (kept.length >= n) cannotCheck("The squares and products of the predictors are as many as the rows.");
    const result = multiplierTest(1 - rss / variation, n, kept.length - 1, SPREAD_VERDICTS);
    const shortcut = ` The full test has more than ${MOST_TERMS} terms, so this one uses the fitted values and their squares.`;
    return full ? result : { ...result, verdict: result.verdict + shortcut };
  },
};
