// Columns that may say how many cases a row stands for, going by the profile's sample of rows.
import {
  type Draft,
  driverNames,
  type Edit,
  inTurn,
  outcomeName,
  removeDriver,
  rolesOf,
  setOptions,
} from "../draft/draft";
import { soundsLikeKey, soundsLikeTime } from "../names";
import { type ColumnProfile, findColumn, holdsLabels, type TableProfile } from "../profile";

/** Of all the combinations of its labels, the share that a table of counts lists. */
const LEAST_FILL = 0.7;
const MOST_LEVELS = 20;
/** So few rows are the arms of a test, and not a list of people. */
const MOST_ARMS = 6;

const couldCount = ({ name, kind, numbers }: ColumnProfile): boolean =>
  kind === "number" &&
  !!numbers?.isWhole &&
  numbers.min >= 0 &&
  numbers.max > 1 &&
  !soundsLikeTime(name) &&
  !soundsLikeKey(name);

const candidates = (draft: Draft, { columns }: TableProfile): ColumnProfile[] =>
  columns.filter((column) => couldCount(column) && ![outcomeName(draft), ...rolesOf(draft)].includes(column.name));

/** How many different combinations of these columns there are, and among how many rows that have them all. */
function combinationsOf(columns: ColumnProfile[]): { distinct: number; rows: number } {
  const rows = Array.from(columns[0]?.sample ?? [], (_, row) => columns.map(({ sample }) => sample[row]));
  const keys = rows.filter((values) => !values.some(Number.isNaN)).map(String);
  return { distinct: new Set(keys).size, rows: keys.length };
}

/** The labels among the drivers tell every row from the others. */
export function isTableOfGroups(draft: Draft, { columns }: TableProfile): boolean {
  const labels = columns.filter((column) => holdsLabels(column) && driverNames(draft).includes(column.name));
  const { distinct, rows } = combinationsOf(labels);
  return rows > 0 && distinct === rows;
}

/** The one column left over when the others, the outcome among them, list nearly every combination once. */
export function countsColumn(draft: Draft, profile: TableProfile): ColumnProfile | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  const isKey = ({ distinct }: ColumnProfile) => distinct > 1 && distinct <= Math.min(MOST_LEVELS, profile.rows / 2);
  if (!outcome || !isKey(outcome)) return undefined;
  return candidates(draft, profile).find((column) => {
    const keys = profile.columns.filter((other) => other !== column && isKey(other));
    const { distinct, rows } = combinationsOf(keys);
    const possible = keys.reduce((product, key) => product * key.distinct, 1);
    return (
      keys.length > 1 &&
      distinct === rows &&
      rows >= LEAST_FILL * possible &&
      possible <= column.sample.length / LEAST_FILL
    );
  });
}

/** The smallest column that every row's outcome could be a number of events out of, or a share of. */
export function trialsColumn(draft: Draft, profile: TableProfile): ColumnProfile | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  const { isWhole = false, min = -1, max = 0 } = outcome?.numbers ?? {};
  if (outcome?.kind !== "number" || draft.outcome?.kind !== "column" || min < 0 || isWhole !== max > 1)
    return undefined;
  const inEveryRow = ({ sample }: ColumnProfile, holds: (own: number, size: number, row: number) => boolean) =>
    outcome.sample.every((own, row) => Number.isNaN(own + sample[row]) || holds(own, sample[row], row));
  const fits = (own: number, size: number) =>
    size > 0 && (isWhole ? own <= size : Math.abs(own * size - Math.round(own * size)) < 1e-6);
  const sizes = candidates(draft, profile);
  // The failures and the events add up to another column, or to the same number throughout.
  const areFailures = (column: ColumnProfile) =>
    new Set(column.sample.map((size, row) => size + outcome.sample[row]).filter(Number.isFinite)).size === 1 ||
    sizes.some(({ sample }) => inEveryRow(column, (own, size, row) => own + size === sample[row]));
  return sizes
    .filter((column) => inEveryRow(column, fits) && !areFailures(column))
    .sort((a, b) => a.numbers!.max - b.numbers!.max)[0];
}

/** In a table of events and trials, a label that names each row is what is being compared. */
export const namesArms = ({ kind, numbers }: ColumnProfile, draft: Draft, profile: TableProfile): boolean =>
  kind === "identifier" && !numbers && profile.rows <= MOST_ARMS && trialsColumn(draft, profile) !== undefined;

export const asksIfCounts = (name: string): string => `Does each row stand for as many cases as ${name} says?`;

/** Survey weights and the sizes of averages are fitted alike, with robust errors. Only counts add evidence. */
export const setWeight = (name: string | undefined, meaning: "counts" | "weights"): Edit =>
  inTurn(removeDriver(name), setOptions({ weights: undefined, counts: undefined, [meaning]: name }));
