import { indicesWhere } from "../../core/numeric/vectors";
import { wholeNumber } from "../../core/text";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { highest, quantilesOf, spreadOver } from "../../core/numeric/summaries";
import type { ChartSeries } from "../../plan/plan";

interface Points {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

export type Look = Omit<ChartSeries, "name" | "x" | "y">;

export const LOOKS = {
  guide: { color: COLORS.muted, line: { weight: 1, dashed: true } },
  fit: { color: COLORS.ink, line: { weight: 1.75 } },
  grey: { color: COLORS.faint, line: { weight: 1.5 } },
  curve: { color: COLORS.accent, line: { weight: 2 } },
} satisfies Record<string, Look>;

export const series = (workings: Workings, name: string, { x, y }: Points, look: Look): ChartSeries => ({
  name,
  x: workings.column(x),
  y: workings.column(y),
  ...look,
});

export const rowDots = (workings: Workings, points: Points): ChartSeries =>
  series(workings, "Rows", points, { color: COLORS.accent, marker: { size: points.x.length > 150 ? 3 : 5 } });

/** Several lines as one series: an empty cell parts each from the next. */
export function parted(lines: { x: number[]; y: number[] }[]): { x: number[]; y: number[] } {
  const join = (axis: "x" | "y"): number[] => lines.flatMap((line) => [NaN, ...line[axis]]).slice(1);
  return { x: join("x"), y: join("y") };
}

export const MOST_POINTS = 1000;
const EXTREMES = 15;

/** The lowest and the highest values, in one pass over the rows and one over those in the outer tails. */
function extremesOf(count: number, valueAt: (at: number) => number): number[] {
  const tail = (2 * EXTREMES) / MOST_POINTS;
  const [low, high] = quantilesOf(count, valueAt, [tail, 1 - tail]);
  const outer = indicesWhere(count, (at) => {
    const value = valueAt(at);
    return value <= low || value >= high;
  });
  return [1, -1].flatMap((sign) =>
    highest(outer.length, EXTREMES, (at) => sign * valueAt(outer[at])).map((at) => outer[at]),
  );
}

/** At most about a thousand of the points: a spread of the rows, and the extremes on each axis. */
export function thinned(
  count: number,
  xAt: (at: number) => number,
  yAt: (at: number) => number,
): { x: number[]; y: number[]; note: string } {
  const isThinned = count > MOST_POINTS + 4 * EXTREMES;
  const extremes = isThinned ? [xAt, yAt].flatMap((valueAt) => extremesOf(count, valueAt)) : [];
  const spread = spreadOver(count, isThinned ? MOST_POINTS : count);
  const kept = [...new Set([...spread, ...extremes])].filter((at) => Number.isFinite(xAt(at) + yAt(at)));
  return { x: kept.map(xAt), y: kept.map(yAt), note: isThinned ? thinningNote(kept.length, count) : "" };
}

const thinningNote = (shown: number, count: number): string =>
  ` Shows ${wholeNumber(shown)} of the ${wholeNumber(count)} rows, the extremes among them.`;
