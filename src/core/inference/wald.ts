import { EXACT_FIT } from "../estimators/least-squares-fit";
import type { Model } from "../model/model";
import { fTail } from "../numeric/distributions";
import { applyTransposed } from "../numeric/triangular";
import { addMultiple, dot, norm } from "../numeric/vectors";
import { attempt, refuse } from "../refusal";
import { counted } from "../text";
import { exists, type Missing, type Value } from "../value";
import { standardErrorsOf } from "./standard-errors";

/** gradient · parameters = target. */
export interface Restriction {
  gradient: Float64Array;
  target: number;
}

/** An F-test, or for a likelihood model a chi-square test, which has no df2. */
export interface Test {
  statistic: Value;
  df1: number;
  df2?: number;
  p: Value;
}

const REDUNDANT_SHARE = 1e-10;
const SINGULAR_SHARE = 1e-7;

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

/** Gram-Schmidt on the vectors, doing to each value what is done to its vector. Gives what is left of both. */
function orthogonalised(vectors: Float64Array[], values: number[], tolerance: number) {
  const basis: { unit: Float64Array; value: number }[] = [];
  return vectors.map((vector, i) => {
    const length = norm(vector);
    let value = values[i];
    for (const earlier of basis) {
      const overlap = dot(earlier.unit, vector);
      addMultiple(vector, -overlap, earlier.unit);
      value -= overlap * earlier.value;
    }
    const left = norm(vector);
    if (!(left > tolerance * length)) return { isIndependent: false, value };
    basis.push({ unit: vector.map((entry) => entry / left), value: value / left });
    return { isIndependent: true, value: value / left };
  });
}

function independent(model: Model, given: readonly Restriction[]): Restriction[] {
  const rows = substituted(given);
  const whitened = rows.map(({ gradient }) => applyTransposed(model.fit.precision!.breadRoot, gradient));
  const left = orthogonalised(
    whitened,
    rows.map(({ target }) => target),
    REDUNDANT_SHARE,
  );
  const scale = norm(given.map(({ target }) => target));
  if (left.some(({ isIndependent, value }) => !isIndependent && Math.abs(value) > 1e-8 * scale)) {
    refuse(
      "contradiction",
      "The parts of the hypothesis cannot all be true.",
      "Remove the part that contradicts the others.",
    );
  }
  return rows.filter((_, i) => left[i].isIndependent);
}

export const untestable = (why: Missing, df1: number, df2?: number): Test => ({ statistic: why, df1, df2, p: why });

/** (Rb − r)'(RVR')⁻¹(Rb − r), over the number of restrictions for an F. A restriction that repeats others is not counted. */
export function waldTest(model: Model, given: readonly Restriction[]): Test {
  const { root, df, clusters } = model.covariance();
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
  const errors = standardErrorsOf(
    model,
    rows.map(({ gradient }) => gradient),
  );
  const lacking = errors.find((error) => !exists(error)) ?? (errors.includes(0) ? { reason: EXACT_FIT } : undefined);
  if (lacking && !exists(lacking)) return untestable(lacking, df1, df2);

  const gaps = rows.map(({ gradient, target }) => dot(gradient, model.fit.parameters) - target);
  const left = orthogonalised(
    rows.map(({ gradient }) => applyTransposed(root, gradient)),
    gaps,
    SINGULAR_SHARE,
  );
  if (left.some(({ isIndependent }) => !isIndependent)) {
    return untestable(
      { reason: "These standard errors hold too little information to test all the terms at once." },
      df1,
      df2,
    );
  }
  const chiSquare = norm(left.map(({ value }) => value)) ** 2;
  return { statistic: df2 === undefined ? chiSquare : chiSquare / df1, df1, df2, p: fTail(chiSquare / df1, df1, df) };
}

/** For a test that is one line among many: a refusal becomes its reason. */
export function waldTestOrReason(model: Model, restrictions: readonly Restriction[]): Test {
  const { value, problem } = attempt(() => waldTest(model, restrictions));
  return value ?? untestable({ reason: problem.cause }, restrictions.length);
}

/** Restrictions that each of some quantities is 0, except that they may move together along any of the directions. */
export function zeroExceptAlong(
  gradients: readonly Float64Array[],
  directions: readonly ArrayLike<number>[],
): Restriction[] {
  // Each row is a gradient followed by how that quantity moves along each direction.
  const rows = gradients.map((gradient, i) =>
    Float64Array.from([...gradient, ...directions.map((direction) => direction[i])]),
  );
  const width = gradients[0]?.length ?? 0;
  directions.forEach((direction, at) => {
    const sizes = rows.map((row) => Math.abs(row[width + at]));
    const largest = Math.max(...sizes);
    if (!(largest > REDUNDANT_SHARE * norm(direction))) return;
    const [pivot] = rows.splice(sizes.indexOf(largest), 1);
    for (const row of rows) addMultiple(row, -row[width + at] / pivot[width + at], pivot);
  });
  return rows.map((row) => ({ gradient: row.slice(0, width), target: 0 }));
}
