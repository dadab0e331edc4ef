// Why a curve has no fit.
import type { Equation } from "../../design/equation";
import type { DesignColumn } from "../../formula/coding";
import { columnsOf, type Expression, labelOf } from "../../formula/expression";
import { hasFixedSize } from "../../formula/unknowns";
import { quantilesOf } from "../../numeric/summaries";
import { refuse } from "../../refusal";
import { listed, quote } from "../../text";
import { type Anatomy, namesIn, operandsOf } from "./anatomy";
import { type CurvePoint, largestOf } from "./profile";
import type { Found, Search } from "./search";
import { slopesAt } from "./tangent";

/** Beyond this, and below its inverse, a slope's variance leaves the range of a double. */
const LARGEST_SLOPE = 1e140;
const SAMPLES = 12;
/** An unknown this many times larger or smaller than its usual starts has run off. */
const FAR = 100;
/** Of the unknowns that are still moving, those are named that move at least this share as fast as the fastest. */
const NAMED_SHARE = 0.01;

export interface Attempted {
  curve: Anatomy;
  equation: Equation;
  beside: DesignColumn[];
}

/** The summands that read a column, and that no unknown can scale. */
export const bareParts = ({ whole }: Anatomy): Expression[] =>
  operandsOf(whole, "+-").flatMap(([part]) => (hasFixedSize(part) && columnsOf(part).length > 0 ? [part] : []));

const columnsWith = ({ whole }: Anatomy, names: string[]): string[] => [
  ...new Set(
    operandsOf(whole, "+-").flatMap(([part]) =>
      namesIn(part).some((name) => names.includes(name)) ? columnsOf(part) : [],
    ),
  ),
];

/** Whoever writes such a part, and gets no fit or a useless one, meant it as a term with a coefficient. */
export function checkMultiplied(curve: Anatomy): void {
  const [part] = bareParts(curve);
  if (!part) return;
  refuse(
    "no-multiplier",
    `A formula with unknowns is arithmetic, so nothing multiplies ${quote(labelOf(part))}, and the curve cannot follow the data.`,
    `Give each part an unknown of its own, and add a constant: {base} + {b} * ${labelOf(part)}.`,
  );
}

/** Sets of names, each led by one whose slope the others give. Ordinary terms that only repeat others are no fault. */
function tangles({ curve, equation, beside }: Attempted, { values }: CurvePoint): string[][] {
  const names = [...curve.unknowns, ...beside].map(({ name }) => name);
  const { kept, dependencies } = slopesAt(curve, equation, beside, values).span;
  const isInner = (j: number) => curve.inner.includes(curve.unknowns[j]);
  return dependencies
    .map(({ column, weights }) => [...kept.filter((_, at) => weights[at]), column])
    .filter((set) => set.at(-1)! < curve.unknowns.length || set.some(isInner))
    .map((set) => set.map((j) => names[j]));
}

function refuseTangled({ curve, equation: { absorbed } }: Attempted, sets: string[][]): never {
  const names = [...new Set(sets.flat())];
  const quoted = [
    ...names.map(quote),
    ...(absorbed && names.length === 1 ? [`the groups of ${quote(absorbed.name)}`] : []),
  ];
  const cause =
    quoted.length > 1
      ? `${listed(quoted)} cannot be told apart: in these rows, a change in one can be made up by the ${quoted.length > 2 ? "others" : "other"}.`
      : `${quoted[0]} makes no difference to the curve in these rows, so it cannot be estimated.`;
  const cure = `Leave ${quoted.length > 1 ? "one of them" : "it"} out, or put a number in its place.`;
  return refuse("unknowns-tangled", cause, cure, { columns: columnsWith(curve, names) });
}

function refuseDrift(
  { curve, equation }: Attempted,
  point: CurvePoint,
  unrest: number[],
  samples: CurvePoint[],
): never {
  const least = NAMED_SHARE * Math.min(Math.max(...unrest), 1 / NAMED_SHARE);
  const moving = curve.inner.flatMap(({ name }, j) => {
    const [usual] = quantilesOf(samples.length, (at) => Math.abs(samples[at].inner[j]), [0.5]);
    const ratio = Math.abs(point.inner[j]) / usual;
    const course = ratio > FAR ? "grows without limit" : ratio < 1 / FAR ? "shrinks to 0" : undefined;
    return unrest[j] >= least ? [{ name, course }] : [];
  });
  const gone = moving.filter(({ course }) => course);
  const names = (gone.length > 0 ? gone : moving).map(({ name }) => name);
  const why =
    gone.length > 0
      ? `it keeps improving as ${listed(gone.map(({ name, course }) => `${quote(name)} ${course}`))}`
      : `the data do not settle ${listed(names.map(quote))}`;
  return refuse(
    "no-curve",
    `The fit of ${quote(equation.outcome.label)} did not converge: ${why}.`,
    `These data do not show that shape. Try another curve, or a straight line. In a formula, an unknown can also be given limits, as in {${names[0]} from 1 to 100}.`,
    { columns: columnsWith(curve, names) },
  );
}

/** The optimum that was found, if every unknown is determined there. */
export function optimumOf(attempted: Attempted, search: Search): Found {
  const { curve, equation, beside } = attempted;
  const columns = columnsOf(curve.whole);
  const found = search.best();
  if (!found?.point.linearised()) {
    const cause =
      "The curve, or its slope, cannot be worked out in every row for any values of the unknowns that were tried.";
    const cure =
      "Look for a division by 0, or a logarithm, root or power of a number below 0. Starts may help: {half=50}.";
    refuse("undefined-value", cause, cure, { columns });
  }
  const { point, isOptimum } = found;
  const sizes = slopesAt(curve, equation, beside, point.values).columns.map(largestOf);
  if (sizes.some((size) => size > LARGEST_SLOPE)) {
    const cure =
      "Count dates and years from the first, as with trend(Date) or (Year - 2000), and use units nearer to 1.";
    refuse("magnitude", "The curve needs numbers too large or too small to calculate with.", cure, { columns });
  }
  const tangled = tangles(attempted, point);
  if (isOptimum && tangled.length === 0) return found;
  // What cannot be told apart wherever one looks is a fault of the formula. Otherwise the fit has run off to an edge.
  const others = search.drawn(SAMPLES).filter((sample) => sample.linearised());
  const fewest = others
    .map((other) => tangles(attempted, other))
    .reduce((a, b) => (b.length < a.length ? b : a), tangled);
  if (fewest.length > 0) refuseTangled(attempted, fewest);
  checkMultiplied(curve);
  return refuseDrift(attempted, point, search.descent.unrest(point), others);
}
