// Iterative refinement of least squares: b += (R'R)⁻¹X'Wr, with r, X'Wr and b itself in double-double.
import type { Matrix } from "ml-matrix";
import { add, productError, sumError } from "./double-double";
import { applyMatrix, applyTransposed } from "./triangular";
import { addMultiple, combine, norm, tabulate } from "./vectors";

const MOST_STEPS = 8;
/** Turning centred powers back into raw ones can cancel several digits, so the target lies well past a double's. */
const TARGET_ERROR = 1e-24;

/** Values with, where they were rounded, what the rounding lost. */
interface Extended {
  high: Float64Array;
  low?: Float64Array;
}

interface Refinement {
  y: Float64Array;
  columns: Extended[];
  weights?: Float64Array;
  inverseFactor: Matrix;
  condition: number;
}

function residualsOf({ y, columns }: Refinement, b: Required<Extended>): Required<Extended> {
  const high = y.slice();
  const low = new Float64Array(y.length);
  columns.forEach((column, j) => {
    const x = column.high;
    const minusB = -b.high[j];
    const minusBLow = -b.low[j];
    for (let i = 0; i < x.length; i++) {
      const product = minusB * x[i];
      low[i] += sumError(high[i], product) + productError(minusB, x[i]) + minusBLow * x[i];
      high[i] += product;
    }
    if (column.low) addMultiple(low, minusB, column.low);
  });
  for (let i = 0; i < y.length; i++) {
    const total = high[i] + low[i];
    low[i] = sumError(high[i], low[i]);
    high[i] = total;
  }
  return { high, low };
}

const weighted = ({ high, low }: Required<Extended>, weights: Float64Array): Required<Extended> => ({
  high: tabulate(high.length, (i) => high[i] * weights[i]),
  low: tabulate(high.length, (i) => productError(high[i], weights[i]) + low[i] * weights[i]),
});

function exactDot({ high: x, low: xLow }: Extended, { high: r, low: rLow }: Required<Extended>): number {
  let total = 0;
  let lost = 0;
  for (let i = 0; i < x.length; i++) {
    const product = x[i] * r[i];
    lost += sumError(total, product) + productError(x[i], r[i]) + x[i] * rLow[i] + (xLow ? xLow[i] * r[i] : 0);
    total += product;
  }
  return total + lost;
}

export function refine(
  problem: Refinement,
  start: Float64Array,
): { coefficients: Required<Extended>; residuals: Float64Array } {
  const { y, columns, weights, inverseFactor, condition } = problem;
  const coefficients = { high: start.slice(), low: new Float64Array(start.length) };
  const { high, low } = coefficients;
  const target = TARGET_ERROR * norm(y);
  for (let steps = 1; ; steps++) {
    const residuals = residualsOf(problem, coefficients);
    const pull = weights ? weighted(residuals, weights) : residuals;
    const move = applyTransposed(
      inverseFactor,
      columns.map((column) => exactDot(column, pull)),
    );
    const step = applyMatrix(inverseFactor, move);
    step.forEach((change, j) => ([high[j], low[j]] = add([high[j], low[j]], [change, 0])));
    // Each step shrinks the error by about condition × ε.
    if (norm(move) * condition * Number.EPSILON <= target || steps === MOST_STEPS) {
      const highs = columns.map((column) => column.high);
      addMultiple(residuals.high, -1, combine(highs, step, y.length));
      return { coefficients, residuals: residuals.high };
    }
  }
}
