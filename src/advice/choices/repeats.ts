// Columns that would take the answer away from the ones that the question is about.
import { columnsNamed, type Draft, driverNames, rolesOf } from "../draft/draft";
import { type ColumnProfile, holdsLabels, type TableProfile } from "../profile";
import { askedRollout } from "../questions/rollout";
import { startOf } from "../questions/start";
import type { Rollout } from "../request";

/** Whether `values` vary, but never between rows with the same key. Rows that lack either do not count. */
function followsFrom(values: Float64Array, keys: Float64Array): boolean {
  const seen = new Map<number, number>();
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value + keys[row])) continue;
    if ((seen.get(keys[row]) ?? value) !== value) return false;
    seen.set(keys[row], value);
  }
  return new Set(seen.values()).size > 1;
}

/** A key for each pair of keys that occurs. */
function paired(first: Float64Array, second: Float64Array): Float64Array {
  const pairs = new Map<string, number>();
  return first.map((key, row) => {
    const pair = `${key} ${second[row]}`;
    if (!pairs.has(pair)) pairs.set(pair, pairs.size);
    return Number.isNaN(key + second[row]) ? NaN : pairs.get(pair)!;
  });
}

/** Each unit and period has its own level already, and a second column may say who has the change. */
function rolloutRepeats(rollout: Rollout, profile: TableProfile): (column: ColumnProfile) => string[] | undefined {
  const [times, own] = columnsNamed(profile, [rollout.time, rollout.column]).map(({ sample }) => sample);
  const status = rollout.notYet === undefined ? times.map((time, row) => Number(time >= own[row])) : own;
  return ({ fixedFor, sample }) =>
    fixedFor ? [rollout[fixedFor]] : followsFrom(sample, status) ? [rollout.column] : undefined;
}

/** Gives the question's columns that a column repeats: the group, the period, or who had the change and when. */
export function repeatFinder(draft: Draft, profile: TableProfile): (column: ColumnProfile) => string[] | undefined {
  // Amounts of spending differ in nearly every row, and so would seem to settle every other column.
  if (draft.question === "spending") return () => undefined;
  const rollout = askedRollout(draft, profile);
  if (rollout) return rolloutRepeats(rollout, profile);
  const inModel = rolesOf(draft).filter((name) => driverNames(draft).includes(name));
  const roles = columnsNamed(profile, inModel)
    .filter(({ problem }) => !problem)
    .map(({ name, sample }) => {
      const start = startOf(draft, name);
      const side = (time: number) => (Number.isNaN(time) ? NaN : Number(time >= start!));
      return { names: [name], keys: start === undefined ? sample : sample.map(side) };
    });
  const both = roles.length > 1 ? [{ names: inModel, keys: roles.map(({ keys }) => keys).reduce(paired) }] : [];
  // Stores that each lie in one group leave no gap between the groups to measure. A change is still seen within them.
  const isGap = draft.question === "gap";
  return (column) =>
    [...roles, ...both].find(
      ({ keys }) =>
        followsFrom(column.sample, keys) || (isGap && holdsLabels(column) && followsFrom(keys, column.sample)),
    )?.names;
}
