// Which columns carry information of their own. No single tolerance settles that: a cubic in dates leaves less over
// than End − Start = Duration does. So each column is judged against the rounding error that its inputs carry.
import type { Matrix } from "ml-matrix";
import { backSubstitute, columnsOfMatrix } from "./triangular";
import { addMultiple, dot, norm } from "./vectors";

/** Excel keeps 15 significant digits. */
const INPUT_ERROR = 1e-14;
/** A share of a column so small that it is taken as none. */
const NEGLIGIBLE_SHARE = 1e-9;
/** A bound on the slack is used while it is below this share of what is left of a column. */
const CLEAR_SHARE = 1e-3;

/** The `inputLength` of a column that comes out of a fit, and so carries some thousands of times an input's error. */
export const computedLength = (_column: number, length: number): number => 1e4 * length;

/** A dropped column, as a combination of kept ones. */
export interface Dependency {
  column: number;
  /** For the first columns kept. */
  weights: Float64Array;
  /** The length that rounding may have left between the column and the combination. */
  slack: number;
}

interface Reduction {
  kept: number[];
  dependencies: Dependency[];
  /** The columns of the kept predictors' upper triangle R. */
  triangle: Float64Array[];
  /** Q'y: the square of entry j is what kept column j explains beyond those before it. */
  effects: Float64Array;
  rss: number;
  /** The length of residuals that rounding alone could leave. */
  outcomeSlack: number;
}

/** Zeroes `column` from below row `rank` down to row `last`, and reflects the later columns with it. */
function reflect(column: Float64Array, later: Float64Array[], rank: number, last: number): void {
  const reflector = column.slice(rank, last + 1);
  const beta = reflector[0] > 0 ? -norm(reflector) : norm(reflector);
  reflector[0] -= beta;
  for (const other of later) {
    const part = other.subarray(rank, last + 1);
    addMultiple(part, dot(reflector, part) / (beta * reflector[0]), reflector);
  }
  column.fill(0, rank)[rank] = beta;
}

/**
 * Drops, left to right, each predictor that is a combination of earlier ones.
 * @param factor The triangle of the predictors with the outcome as a last column.
 * @param inputLength The length of the inputs behind a column of the given length, before any cancellation.
 */
export function dropDependent(
  factor: Matrix,
  rowCount: number,
  inputLength: (column: number, length: number) => number = (_, length) => length,
): Reduction {
  const columns = columnsOfMatrix(factor);
  const lengths = columns.map(norm);
  const foldingError = Number.EPSILON * (16 + rowCount / 64);
  const errors = lengths.map((length, j) => INPUT_ERROR * inputLength(j, length) + foldingError * length);
  const kept: number[] = [];
  const triangle: Float64Array[] = [];
  const dependencies: Dependency[] = [];

  const regress = (j: number) => {
    const weights = backSubstitute(triangle, columns[j]);
    const slack = kept.reduce((total, i, at) => total + Math.abs(weights[at]) * errors[i], errors[j]);
    return { weights, slack, left: norm(columns[j].subarray(kept.length)) };
  };

  // Each kept column's slack over its diagonal. These bound a later column's slack, and spare most the regression.
  const relativeSlacks: number[] = [];
  const screen = (j: number): Omit<ReturnType<typeof regress>, "weights"> & { weights?: Float64Array } => {
    const slack = relativeSlacks.reduce((total, own, at) => total + own * Math.abs(columns[j][at]), errors[j]);
    const left = norm(columns[j].subarray(kept.length));
    return left * CLEAR_SHARE > slack ? { slack, left } : regress(j);
  };

  const outcome = columns.length - 1;
  for (let j = 0; j < outcome; j++) {
    const { weights, slack, left } = screen(j);
    if (left > slack) {
      relativeSlacks.push(slack / left);
      if (kept.length < j) reflect(columns[j], columns.slice(j + 1), kept.length, j);
      kept.push(j);
      triangle.push(columns[j]);
    } else {
      const noise = Math.max(slack, NEGLIGIBLE_SHARE * lengths[j]);
      const cleaned = weights!.map((weight, at) => (Math.abs(weight) * lengths[kept[at]] > noise ? weight : 0));
      dependencies.push({ column: j, weights: cleaned, slack: noise });
    }
  }
  const { slack, left } = regress(outcome);
  const effects = columns[outcome].slice(0, kept.length);
  return { kept, dependencies, triangle, effects, rss: left ** 2, outcomeSlack: slack };
}
