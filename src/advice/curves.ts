// The ready-made curves. Each runs from one height to another: first + (last − first) × progress(x).
import { type Expression, columnsOf, partsOf, quoteName, sourceOf } from "../core/formula/expression";
import { parseFormula } from "../core/formula/parse";
import { curveIn } from "../core/formula/unknowns";

export interface ReadyCurve {
  /** The situation that it is picked by. */
  label: string;
  use: string;
  /** The unknowns for its two heights. */
  heights: [first: string, last: string];
  /** From 0 to 1. Its first unknown is a place along x, and any second one a length. */
  progress(x: string): string;
  /** x is counted from where the curve starts. */
  hasOrigin?: true;
  /** It comes back to its first height. */
  returns?: true;
  /** What its length measures. */
  length?: string;
}

export const READY_CURVES = {
  levelsOff: {
    label: "It levels off",
    use: "Each further unit adds less, up to a ceiling: sales against spending.",
    heights: ["start", "limit"],
    progress: (x) => `saturate(${x}, {half})`,
    hasOrigin: true,
  },
  growsInS: {
    label: "It grows in an S",
    use: "Slowly, then fast, then slowly again as it nears a ceiling: users over time.",
    heights: ["start", "limit"],
    progress: (x) => `1 / (1 + 81^(({half} - ${x}) / {span from 0}))`,
    length: "From 10% to 90% of the way",
  },
  fades: {
    label: "It fades to a floor",
    use: "What is left above the floor halves at a steady pace: customers who stay, or cost with practice.",
    heights: ["start", "limit"],
    progress: (x) => `1 - 0.5^(${x} / {half from 0})`,
    hasOrigin: true,
  },
  peaks: {
    label: "It rises to a peak and falls back",
    use: "A bell on a flat base: demand around an event.",
    heights: ["base", "peak"],
    progress: (x) => `0.5^((2 * (${x} - {centre}) / {width from 0})^2)`,
    returns: true,
    length: "Width at half the height",
  },
} satisfies Record<string, ReadyCurve>;

export type CurveName = keyof typeof READY_CURVES;

export const CURVE_NAMES = Object.keys(READY_CURVES) as CurveName[];

export interface PickedCurve {
  name: CurveName;
  column: string;
  /** Where x is counted from. */
  origin: number;
}

export function curveFor({ name, column, origin }: PickedCurve): Expression {
  const { heights, progress, hasOrigin }: ReadyCurve = READY_CURVES[name];
  const [first, last] = heights.map((height) => `{${height}}`);
  const x = hasOrigin && origin !== 0 ? `(${quoteName(column)} - ${origin})` : quoteName(column);
  const text = `y ~ ${first} + (${last} - ${first}) * (${progress(x)})`;
  return parseFormula(text, { resolve: String, dot: () => [] }).terms[0][0];
}

/** The ready-made curve among these terms, however it got there. */
export function pickedCurve(terms: Expression[][]): PickedCurve | undefined {
  const curve = curveIn(terms);
  const [column] = curve ? columnsOf(curve) : [];
  if (!curve || column === undefined) return undefined;
  const constants = partsOf(curve).flatMap((part) => (part.kind === "constant" ? part.value : []));
  return CURVE_NAMES.flatMap((name) => [0, ...constants].map((origin) => ({ name, column, origin }))).find(
    (picked) => sourceOf(curveFor(picked)) === sourceOf(curve),
  );
}
