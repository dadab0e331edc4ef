import type { Table } from "../core/data/table";
import { soundsLikeTime } from "./names";
import type { ColumnProfile } from "./profile";

/**
 * How the rows are related. `time` says when each row was observed; it `canOrder` them if it holds numbers or dates,
 * and none of them twice within a series.
 */
export type Structure =
  | { kind: "independent" }
  | { kind: "series"; time: string; canOrder: boolean }
  | { kind: "panel"; time: string; canOrder: boolean; unit: string; units: number };

interface Candidate extends ColumnProfile {
  index: number;
}

/** Of all the pairs of a unit and a time, the share that a panel has. Department by hire date has far fewer. */
const LEAST_FILL = 0.25;
/** A row entered twice does not make a panel's rows independent. */
const MOST_REPEATS = 0.02;
const SHORTEST_SERIES = 8;

export function detectStructure(table: Table, columns: ColumnProfile[]): Structure {
  const candidates = columns.map((column, index) => ({ ...column, index })).filter(({ distinct }) => distinct > 1);
  const times = candidates.filter(tellsTime).sort((a, b) => b.distinct - a.distinct);
  const units = candidates.filter((column) => !tellsTime(column) && (column.numbers?.isWhole ?? true));
  // A label is a likelier unit than an amount that happens to be the same for all of a store's rows.
  units.sort((a, b) => Number(a.kind === "number") - Number(b.kind === "number"));
  for (const time of times) {
    if (isSeries(table, time)) return { kind: "series", time: time.name, canOrder: time.numbers !== undefined };
    for (const unit of units) {
      const panel = asPanel(table, unit, time);
      if (panel) return panel;
    }
  }
  return { kind: "independent" };
}

const tellsTime = ({ kind, name, numbers }: ColumnProfile): boolean =>
  kind === "date" || (soundsLikeTime(name) && (numbers?.isWhole ?? true));

/** Each time occurs once, and mostly one step after the last. Hire dates differ too, but not evenly. */
function isSeries(table: Table, { index, kind, numbers, distinct, present }: Candidate): boolean {
  if (present < SHORTEST_SERIES || distinct < present) return false;
  if (!numbers) return true;
  const { values } = kind === "date" ? table.dates(index) : table.numbers(index);
  const times = values.filter(Number.isFinite).sort();
  const steps = times.subarray(1).map((time, at) => time - times[at]);
  steps.sort();
  const usual = steps[steps.length >> 1];
  // Months differ in length by a tenth, and one step in five between working days is a weekend.
  return steps[0] > 0 && steps.filter((step) => Math.abs(step - usual) <= 0.12 * usual).length >= 0.7 * steps.length;
}

function asPanel(table: Table, unit: Candidate, time: Candidate): Structure | undefined {
  const rows = Math.min(unit.present, time.present);
  const pairs = unit.distinct * time.distinct;
  if (pairs < rows * (1 - MOST_REPEATS) || rows < pairs * LEAST_FILL || rows < 1.5 * unit.distinct) return undefined;
  const repeats = repeatedPairs(table, unit.index, time.index);
  if (repeats > rows * MOST_REPEATS) return undefined;
  const canOrder = time.numbers !== undefined && repeats === 0;
  return { kind: "panel", time: time.name, canOrder, unit: unit.name, units: unit.distinct };
}

function repeatedPairs(table: Table, unitIndex: number, timeIndex: number): number {
  const [units, times] = [table.categories(unitIndex), table.categories(timeIndex)];
  const seen = new Uint8Array(units.levels.length * times.levels.length);
  let repeats = 0;
  units.codes.forEach((unit, row) => {
    if (unit < 0 || times.codes[row] < 0) return;
    const pair = unit * times.levels.length + times.codes[row];
    repeats += seen[pair];
    seen[pair] = 1;
  });
  return repeats;
}
