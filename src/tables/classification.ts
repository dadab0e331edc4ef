import type { Model } from "../core/model/model";
import { fittedColumns, fittedValues } from "./by-row";

/** Rows by their actual class and then by their likeliest one. For a yes/no outcome the cut is at one half. */
export function classificationTable(model: Model): number[][] {
  const chances = fittedColumns(model);
  const { y } = model.design;
  const classes = Math.max(chances.length, 2);
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  for (let i = 0; i < y.length; i++) {
    let guess = chances.length === 1 ? Number(chances[0][i] >= 0.5) : 0;
    for (let other = 1; other < chances.length; other++) if (chances[other][i] > chances[guess][i]) guess = other;
    counts[y[i]][guess]++;
  }
  return counts;
}

export interface Ranking {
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

/** How well the chances from a yes/no model sort the rows, and how true they are. */
export function rankingOf(model: Model): Ranking {
  const chances = fittedValues(model);
  const { y } = model.design;
  const [others, events] = [0, 1].map((value) =>
    chances
      .filter((_, i) => y[i] === value)
      .sort()
      .reverse(),
  );
  const ranking: Ranking = { falseAlarms: [0], hits: [0], area: 0, calibration: [] };
  let group = { rows: 0, events: 0, chance: 0 };
  for (let hit = 0, alarm = 0, plotted = 0; hit + alarm < y.length;) {
    const cut = Math.max(events[hit] ?? -Infinity, others[alarm] ?? -Infinity);
    const [hitsBefore, alarmsBefore] = [hit, alarm];
    while (events[hit] === cut) hit++;
    while (others[alarm] === cut) alarm++;
    ranking.area += ((alarm - alarmsBefore) * (hit + hitsBefore)) / (2 * events.length * others.length);
    const tied = hit + alarm - hitsBefore - alarmsBefore;
    group.rows += tied;
    group.events += hit - hitsBefore;
    group.chance += tied * cut;
    const isLast = hit + alarm === y.length;
    if (isLast || hit + alarm - plotted >= y.length / CURVE_POINTS) {
      ranking.falseAlarms.push(alarm / others.length);
      ranking.hits.push(hit / events.length);
      plotted = hit + alarm;
    }
    if (
      isLast ||
      (hit + alarm >= (y.length * (ranking.calibration.length + 1)) / CALIBRATION_GROUPS &&
        2 * group.rows >= y.length / CALIBRATION_GROUPS)
    ) {
      ranking.calibration.push({ predicted: group.chance / group.rows, observed: group.events / group.rows });
      group = { rows: 0, events: 0, chance: 0 };
    }
  }
  return ranking;
}
