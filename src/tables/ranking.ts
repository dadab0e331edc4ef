import type { Model } from "../core/model/model";
import { frequenciesOf } from "../core/model/traits";
import { gather, indicesWhere, sum, times } from "../core/numeric/vectors";
import { fittedValues } from "./by-row";

interface Ranking {
  /** The ROC curve: the shares of non-events and of events at or above each cut, from the highest cut down. */
  falseAlarms: number[];
  hits: number[];
  /** The area under it: the chance that an event is ranked above a non-event, ties counting half. */
  area: number;
  /** For about ten groups of rows, by their predicted chance. */
  calibration: { predicted: number; observed: number }[];
}

const CURVE_POINTS = 100;
const CALIBRATION_GROUPS = 10;

/** The rows with one outcome, to be passed from the highest chance down. */
class Queue {
  /** Ascending. */
  private readonly chances: Float64Array;
  private readonly frequencies?: Float64Array;
  private left: number;
  readonly total: number;
  passed = 0;

  constructor(rows: Int32Array, chances: Float64Array, frequencies?: Float64Array) {
    this.frequencies =
      frequencies &&
      gather(
        frequencies,
        rows.sort((a, b) => chances[a] - chances[b]),
      );
    this.chances = gather(chances, rows).sort();
    this.left = rows.length;
    this.total = this.frequencies ? sum(this.frequencies) : rows.length;
  }

  get highest(): number {
    return this.left > 0 ? this.chances[this.left - 1] : -Infinity;
  }

  /** Passes the rows that have this chance, and returns how many they stand for. */
  pass(chance: number): number {
    let count = 0;
    for (; this.highest === chance; this.left--) count += this.frequencies?.[this.left - 1] ?? 1;
    this.passed += count;
    return count;
  }
}

/** How well some chances sort the rows, and how true they are. */
export function rankingBy(chances: Float64Array, y: Float64Array, frequencies?: Float64Array): Ranking {
  const [others, events] = [y.map((share) => 1 - share), y].map(
    (shares) =>
      new Queue(
        indicesWhere(y.length, (i) => shares[i] > 0),
        chances,
        frequencies && times(shares, frequencies),
      ),
  );
  const total = others.total + events.total;
  const ranking: Ranking = { falseAlarms: [0], hits: [0], area: 0, calibration: [] };
  let group = { rows: 0, events: 0, chance: 0 };

  for (let plotted = 0, isLast = false; !isLast;) {
    const cut = Math.max(events.highest, others.highest);
    const hits = events.pass(cut);
    const alarms = others.pass(cut);
    ranking.area += (alarms * (events.passed - hits / 2)) / (events.total * others.total);
    group.rows += hits + alarms;
    group.events += hits;
    group.chance += (hits + alarms) * cut;

    const passed = events.passed + others.passed;
    isLast = events.highest === -Infinity && others.highest === -Infinity;
    if (isLast || passed - plotted >= total / CURVE_POINTS) {
      ranking.falseAlarms.push(others.passed / others.total);
      ranking.hits.push(events.passed / events.total);
      plotted = passed;
    }
    const isDue = passed >= (total * (ranking.calibration.length + 1)) / CALIBRATION_GROUPS;
    if (isLast || (isDue && 2 * group.rows >= total / CALIBRATION_GROUPS)) {
      ranking.calibration.push({ predicted: group.chance / group.rows, observed: group.events / group.rows });
      group = { rows: 0, events: 0, chance: 0 };
    }
  }
  return ranking;
}

export const rankingOf = (model: Model): Ranking =>
  rankingBy(fittedValues(model), model.equation.y, frequenciesOf(model));
