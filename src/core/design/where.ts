// The rows that where= keeps.
import { LAST_YEAR } from "../data/dates";
import { findLevel } from "../data/levels";
import { asShown, readMark } from "../data/reading";
import type { Column } from "../data/table";
import type { ColumnReaders } from "../formula/source";
import { range } from "../numeric/vectors";
import type { Comparator, Condition } from "../options/syntax";
import { refuse } from "../refusal";
import { quote, suggestion } from "../text";

const COMPARISONS: Record<Comparator, { words: string; holds(a: number, b: number): boolean }> = {
  ">": { words: "above", holds: (a, b) => a > b },
  ">=": { words: "at least", holds: (a, b) => a >= b },
  "<": { words: "below", holds: (a, b) => a < b },
  "<=": { words: "at most", holds: (a, b) => a <= b },
  "<>": { words: "other than", holds: (a, b) => a < b || a > b },
};

/** `Amount is above 0`, `Region is "West"`. */
export const describeCondition = ({ column, compare, value }: Condition, named: (level: string) => string): string =>
  `${column} is ${compare ? `${COMPARISONS[compare].words} ${value}` : named(value)}`;

const failing = (compare: Comparator | undefined, value: string): string =>
  compare === "<>" ? `is ${value} or missing` : `is not ${compare ? `${COMPARISONS[compare].words} ` : ""}${value}`;

/** What a row must have in one column. A blank never has it. */
export interface RowTest {
  column: Column;
  /** Said of the column, in a row that does not pass. */
  fails: string;
  passes(row: number): boolean;
  /** The levels that pass, or else the comparison. A date's `limit` is its serial number. */
  rule: { levels: string[] } | { compare: Comparator; limit: number; isDate: boolean };
}

function levelTest(readers: ColumnReaders, conditions: Condition[]): RowTest {
  const column = readers.categories(conditions[0].column);
  const { name, codes, levels } = column;
  const named = conditions.map(({ value }) => {
    const level = findLevel(levels, value);
    if (level < 0) refuse("unknown-level", `No row has ${quote(value)} in ${quote(name)}.`, suggestion(value, levels));
    return level;
  });
  const { compare } = conditions[0];
  const isWanted = levels.map((_, level) => named.includes(level) === !compare);
  const words = named.map((level) => levels[level]).join(" or ");
  return {
    column,
    fails: failing(compare, words),
    passes: (row) => isWanted[codes[row]] === true,
    rule: { levels: levels.filter((_, level) => isWanted[level]) },
  };
}

const isShownAsDates = (column: Column): boolean => column.kind === "number" && column.holds === "dates";

function comparisonTest(readers: ColumnReaders, { column: name, value }: Condition, compare: Comparator): RowTest {
  const {
    kind,
    values: [first, second],
  } = readMark(value);
  const isDate = kind === "date" || kind === "period";
  const limit = Number.isNaN(first) ? second : first;
  const refuseValue = (why: string, cure: string) =>
    refuse("option-value", `${quote(name)} cannot be compared with ${quote(value)}: ${why}.`, cure);
  const AS_DATE = "Write the date as in 2025-01-31.";
  if (Number.isNaN(limit)) refuseValue("that is no number or date", "To keep one value, write where=Region: West.");
  if (isDate && first !== second && !Number.isNaN(first + second)) refuseValue("that date reads two ways", AS_DATE);
  const column = isDate ? readers.dates(name) : readers.numbers(name);
  const holdsDates = isDate ? range(column.values).max > LAST_YEAR : isShownAsDates(readers.column(name));
  if (isDate && !holdsDates) refuseValue("it holds no dates", "Give a number.");
  if (!isDate && holdsDates && limit <= LAST_YEAR) refuseValue("it holds dates", AS_DATE);
  // A day takes in all its hours.
  const shown = isDate && Number.isInteger(limit) ? Math.floor : asShown;
  return {
    column,
    fails: failing(compare, value),
    passes: (row) => COMPARISONS[compare].holds(shown(column.values[row]), limit),
    rule: { compare, limit, isDate },
  };
}

/** A row must pass them all. Values that are given for the same column are alternatives, and so make one test. */
export function rowTests(readers: ColumnReaders, where: readonly Condition[]): RowTest[] {
  const values = where.filter(({ compare }) => !compare);
  const nameOf = ({ column }: Condition) => readers.categories(column).name;
  const byColumn = [...new Set(values.map(nameOf))].map((name) => values.filter((one) => nameOf(one) === name));
  return [
    ...byColumn.map((conditions) => levelTest(readers, conditions)),
    ...where.flatMap((condition) => {
      const { column, compare } = condition;
      if (!compare) return [];
      const isOfLevels = compare === "<>" && readers.column(column).kind === "category";
      return isOfLevels ? levelTest(readers, [condition]) : comparisonTest(readers, condition, compare);
    }),
  ];
}
