import type { Matrix } from "ml-matrix";
import type { Restriction } from "../estimators/fit";
import { EXACT_FIT } from "../estimators/least-squares-fit";
import type { System } from "../model/model";
import { fTail } from "../numeric/distributions";
import { scaled, triangularFactor } from "../numeric/kernels";
import { computedLength, dropDependent } from "../numeric/rank";
import { applyTransposed } from "../numeric/triangular";
import { addMultiple, dot, norm, tabulate } from "../numeric/vectors";
import { attempt, refuse } from "../refusal";
import { counted } from "../text";
import { exists, type Missing, type Value } from "../value";
import { degreesOf } from "./estimates";
import { standardErrorsOf } from "./standard-errors";
import { steadied } from "./steadied";

export type { Restriction };

/** An F-test, or for a likelihood model a chi-square test, which has no df2. */
export interface Test {
  statistic: Value;
  df1: number;
  df2?: number;
  p: Value;
}

const REDUNDANT_SHARE = 1e-10;
const SINGULAR_SHARE = 1e-7;
const TOO_LITTLE = { reason: "These standard errors hold too little information to test all the terms at once." };

/**
 * Substitutes each restriction that fixes a single parameter into the others. That is exact, and it untangles the powers
 * of a variable, whose raw coefficients are all but perfectly correlated.
 */
function substituted(given: readonly Restriction[]): Restriction[] {
  const rows = given.map(({ gradient, target }) => ({ gradient: gradient.slice(), target }));
  const soleIndex = (gradient: Float64Array) => {
    const first = gradient.findIndex((weight) => weight !== 0);
    return first === gradient.findLastIndex((weight) => weight !== 0) ? first : -1;
  };
  for (const row of rows.toReversed()) {
    const index = soleIndex(row.gradient);
    for (const other of index < 0 ? [] : rows.filter((candidate) => candidate !== row)) {
      other.target -= (other.gradient[index] * row.target) / row.gradient[index];
      other.gradient[index] = 0;
    }
  }
  return rows;
}

/** The upper triangle R with R'R = GMM'G', where the rows of G are the restrictions' gradients. */
const triangleThrough = (root: Matrix, rows: readonly Restriction[]): Matrix =>
  triangularFactor(scaled(rows.map(({ gradient }) => applyTransposed(root, gradient))));

function independent(model: System, given: readonly Restriction[]): Restriction[] {
  const rows = substituted(given);
  const noOutcome = { gradient: new Float64Array(model.fit.parameters.length), target: 0 };
  const triangle = triangleThrough(model.fit.precision!.breadRoot, [...rows, noOutcome]);
  const { kept, dependencies } = dropDependent(triangle, triangle.rows, computedLength);
  const scale = norm(given.map(({ target }) => target));
  const targets = kept.map((i) => rows[i].target);
  if (
    dependencies.some(({ column, weights }) => Math.abs(rows[column].target - dot(weights, targets)) > 1e-8 * scale)
  ) {
    refuse(
      "contradiction",
      "The parts of the hypothesis cannot all be true.",
      "Remove the part that contradicts the others.",
    );
  }
  return kept.map((i) => rows[i]);
}

/** ‖R'⁻¹gaps‖², by forward substitution. Undefined if R is singular. */
function squaredDistance(triangle: Matrix, gaps: number[]): number | undefined {
  const solved: number[] = [];
  for (const [j, gap] of gaps.entries()) {
    const column = triangle.getColumn(j);
    if (!(Math.abs(column[j]) > SINGULAR_SHARE * norm(column))) return undefined;
    solved.push((gap - dot(solved, column)) / column[j]);
  }
  return dot(solved, solved);
}

export const untestable = (why: Missing, df1: number, df2?: number): Test => ({ statistic: why, df1, df2, p: why });

/** (Rb − r)'(RVR')⁻¹(Rb − r), over the number of restrictions for an F. A restriction that repeats others is not counted. */
export function waldTest(model: System, given: readonly Restriction[]): Test {
  const { df, clusters, degrees, jointDf } = model.covariance();
  const rows = independent(model, given);
  const df1 = rows.length;
  const df2 = df === Infinity ? undefined : df;
  if (df1 === 0)
    return untestable(
      { reason: "Nothing is left to test once the terms without an effect of their own are set aside." },
      df1,
      df2,
    );
  if (clusters && df1 > clusters - 1) {
    const cause = `Testing ${counted(df1, "restriction")} at once needs at least ${df1 + 1} clusters, and there are ${clusters}.`;
    refuse("few-clusters", cause, "Test fewer terms at once, or cluster by a column with more groups.");
  }
  const gradients = rows.map(({ gradient }) => gradient);
  const errors = standardErrorsOf(model, gradients);
  const lacking = errors.find((error) => !exists(error)) ?? (errors.includes(0) ? { reason: EXACT_FIT } : undefined);
  if (lacking && !exists(lacking)) return untestable(lacking, df1, df2);

  const gaps = rows.map(({ gradient, target }) => dot(gradient, model.fit.parameters) - target);
  const chiSquare = squaredDistance(triangularFactor(scaled(steadied(model, gradients))), gaps);
  if (chiSquare === undefined) return untestable(TOO_LITTLE, df1, df2);
  if (!degrees && !jointDf)
    return { statistic: df2 === undefined ? chiSquare : chiSquare / df1, df1, df2, p: fTail(chiSquare / df1, df1, df) };

  // Hotelling's T² with η degrees of freedom is a multiple of an F with η − q + 1. Under CR2 this is the HTZ test.
  const eta = df1 === 1 ? degreesOf(model, gradients)[0] : (degrees?.joint(gradients) ?? jointDf!);
  const left = eta - df1 + 1;
  if (!(left > 0)) return untestable(TOO_LITTLE, df1, df2);
  const statistic = (chiSquare * left) / eta / df1;
  return { statistic, df1, df2: left, p: fTail(statistic, df1, left) };
}

/** For a test that is one line among many: a refusal becomes its reason. */
export function waldTestOrReason(model: System, restrictions: readonly Restriction[]): Test {
  const { value, problem } = attempt(() => waldTest(model, restrictions));
  return value ?? untestable({ reason: problem.cause }, restrictions.length);
}

/** Restrictions that each of some quantities is 0, except that they may move together along any of the directions. */
export function zeroExceptAlong(
  gradients: readonly Float64Array[],
  directions: readonly ArrayLike<number>[],
): Restriction[] {
  // Each row is a gradient followed by how that quantity moves along each direction.
  const width = gradients[0]?.length ?? 0;
  const rows = gradients.map((gradient, i) =>
    tabulate(width + directions.length, (j) => (j < width ? gradient[j] : directions[j - width][i])),
  );
  directions.forEach((direction, at) => {
    const sizes = rows.map((row) => Math.abs(row[width + at]));
    const largest = Math.max(...sizes);
    if (!(largest > REDUNDANT_SHARE * norm(direction))) return;
    const [pivot] = rows.splice(sizes.indexOf(largest), 1);
    for (const row of rows) addMultiple(row, -row[width + at] / pivot[width + at], pivot);
  });
  return rows.map((row) => ({ gradient: row.slice(0, width), target: 0 }));
}
