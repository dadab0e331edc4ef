// Lines through time, for a model whose rows have a time.
import type { Model } from "../../core/model/model";
import { spreadOver } from "../../core/numeric/summaries";
import type { Analysis } from "../../findings/analysis";
import { OutcomeWords } from "../../words/outcome";
import { dateOffset, SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { timeChart, type TimeChart } from "./lines";
import { type Look, LOOKS, MOST_POINTS } from "./series";

/** Past this, a column of times holds dates, and not years or period numbers. */
const FIRST_DATE = 10_000;

export const areDates = (times: number[]): boolean =>
  times.every((time) => Number.isInteger(time) && time > FIRST_DATE && time < 10 * FIRST_DATE);

export const periodsFor = ({ options }: Model, times: number[]): TimeChart["periods"] =>
  areDates(times) ? { dates: times, dateOffset: dateOffset(options) } : { labels: times };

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
  return {
    isWide: true,
    height: 260,
    chart: timeChart(workings, {
      title,
      periods: periodsFor(analysis.model, times),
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
