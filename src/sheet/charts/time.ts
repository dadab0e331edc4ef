// Lines through time, for a model whose rows have a time.
import { spreadOver } from "../../core/numeric/summaries";
import type { Analysis } from "../../findings/analysis";
import type { Lift } from "../../tables/lift";
import { sideNames } from "../../words/change";
import { OutcomeWords } from "../../words/outcome";
import { dateOffset, SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { timeChart } from "./lines";
import { type Look, LOOKS, MOST_POINTS } from "./series";

/** Past this, a column of times holds dates, and not years or period numbers. */
const FIRST_DATE = 10_000;

interface RowLine {
  name: string;
  look: Look;
  /** Along the sample's rows; NaN for one that is no part of the line. */
  valueAt(at: number): number;
}

/** Each line is the mean of its rows at each time. */
function meansOverTime(
  workings: Workings,
  analysis: Analysis,
  title: string,
  caption: string,
  lines: RowLine[],
): Figure {
  const { scope, sample, options } = analysis.model;
  const timeAt = (at: number): number => scope.ordering.times![sample.rows[at]];
  const all = Float64Array.from(new Set(Float64Array.from(sample.rows, (_, at) => timeAt(at)))).sort();
  const times = spreadOver(all.length, MOST_POINTS)
    .map((at) => all[at])
    .sort((a, b) => a - b);
  const places = new Map(times.map((time, place) => [time, place]));
  const meansOf = ({ valueAt }: RowLine): number[] => {
    const [totals, counts] = [times.map(() => 0), times.map(() => 0)];
    sample.rows.forEach((_, at) => {
      const place = places.get(timeAt(at));
      if (place === undefined || Number.isNaN(valueAt(at))) return;
      totals[place] += valueAt(at);
      counts[place]++;
    });
    return totals.map((total, place) => total / counts[place]);
  };
  const isDated = times.every((time) => Number.isInteger(time) && time > FIRST_DATE && time < 10 * FIRST_DATE);
  return {
    isWide: true,
    height: 260,
    chart: timeChart(workings, {
      title,
      periods: isDated ? { dates: times, dateOffset: dateOffset(options) } : { labels: times },
      lines: lines.map((line) => ({ ...line, values: meansOf(line) })),
      isShare: new OutcomeWords(analysis.model, analysis.predicted).units === SHARE_UNITS,
    }),
    caption:
      caption +
      (options.panel === undefined ? "" : ` Each line is the average over ${options.panel}.`) +
      (times.length < all.length ? " Only about a thousand of the periods are shown." : ""),
  };
}

export const overTime = (workings: Workings, analysis: Analysis): Figure =>
  meansOverTime(
    workings,
    analysis,
    `${new OutcomeWords(analysis.model, analysis.predicted).label} over time, actual and predicted`,
    "If all is well, the predictions follow the actual values, without long runs above or below them.",
    [
      { name: "Actual", look: LOOKS.grey, valueAt: analysis.actualAt },
      { name: "Predicted", look: LOOKS.curve, valueAt: analysis.expectedAt },
    ],
  );

export function groupsOverTime(workings: Workings, analysis: Analysis, { group, period }: Lift): Figure {
  const [control, treated] = sideNames(analysis.model, group);
  const where = (isIn: (at: number) => boolean) => (at: number) => (isIn(at) ? analysis.actualAt(at) : NaN);
  return meansOverTime(
    workings,
    analysis,
    `${new OutcomeWords(analysis.model, analysis.predicted).label} over time, by ${group.name}`,
    "If all is well, the two lines move in step before the change. If they were already parting, the lift is in doubt.",
    [
      { name: control, look: LOOKS.grey, valueAt: where((at) => group.sideAt(at) === 0) },
      { name: treated, look: LOOKS.curve, valueAt: where((at) => group.sideAt(at) === 1) },
      {
        name: `${treated}, after the change`,
        look: { ...LOOKS.curve, color: COLORS.fall },
        valueAt: where((at) => group.sideAt(at) === 1 && period.sideAt(at) === 1),
      },
    ],
  );
}
