import { findLevel } from "../core/data/levels";
import { readMark } from "../core/data/reading";
import type { CategoryColumn, Column, Table } from "../core/data/table";
import { spreadOver } from "../core/numeric/summaries";
import { gather, gatherCodes } from "../core/numeric/vectors";
import { attempt, type Problem } from "../core/refusal";
import { fold } from "../core/text";
import { adviseKind, type KindAdvice } from "./kinds";
import { soundsLikeTime } from "./names";
import { detectStructure, type Structure } from "./structure";
import { summarise, type Summary } from "./summary";

export interface DescribedColumn extends Summary, KindAdvice {
  name: string;
}

export interface ColumnProfile extends DescribedColumn {
  /** Rows of data that are blank here. */
  missing: number;
  /** Rows of data with an error value, such as `#DIV/0!`. */
  errors: number;
  /** Its numbers, or the codes of its labels, in some rows that are the same for every column. NaN where missing. */
  sample: Float64Array;
  numberFormat?: string;
  /** In a panel: what it is the same throughout, if anything. */
  fixedFor?: "unit" | "time";
  /** A doubt that must be settled before the column can be read. */
  problem?: Problem;
}

/** All that the pane knows of a table. Plain data, whose size does not grow with the rows. */
export interface TableProfile {
  rows: number;
  totalRows: number;
  columns: ColumnProfile[];
  structure: Structure;
}

/** Smaller numbers under a header such as "Lead time" are likelier to be amounts than dates that lost their format. */
const SERIAL_OF_1982 = 30_000;

const ROWS_SAMPLED = 1_000;

const UNREAD: Omit<ColumnProfile, "name"> = {
  present: 0,
  distinct: 0,
  levels: [],
  kind: "number",
  mayBeCodes: false,
  missing: 0,
  errors: 0,
  sample: new Float64Array(0),
};

const sampleOf = (column: Column, rows: number[]): Float64Array =>
  Float64Array.from(rows, (row) =>
    column.kind === "number" ? column.values[row] : column.codes[row] < 0 ? NaN : column.codes[row],
  );

export function profileTable(table: Table): TableProfile {
  const count = (groups: Table["skipped"]) => groups.reduce((sum, { rows }) => sum + rows.length, 0);
  const rows = table.rowCount - count(table.skipped);
  const sampled = spreadOver(table.rowCount, ROWS_SAMPLED);
  const columns = table.names.map((name, index): ColumnProfile => {
    const { value, problem } = attempt(() => summariseColumn(table, index));
    if (!value) return { ...UNREAD, name, problem };
    const { summary, column } = value;
    return {
      name,
      ...summary,
      ...adviseKind(name, summary),
      missing: rows - summary.present - column.errors.length,
      errors: column.errors.length,
      sample: sampleOf(column, sampled),
      numberFormat: table.display(index)?.numberFormat,
    };
  });
  const structure = detectStructure(table, columns);
  return {
    rows,
    totalRows: count(table.skipped.filter(({ reason }) => reason === "total")),
    columns: columns.map((column, index) => {
      if (structure.kind !== "panel" || column.problem) return column;
      const isFixedFor = (key: "unit" | "time") =>
        staysWithin(table.categories(table.indexOf(structure[key])), table.column(index));
      return { ...column, fixedFor: (["time", "unit"] as const).find(isFixedFor) };
    }),
    structure,
  };
}

/** A blank is a value like any other. */
function staysWithin({ codes, levels }: CategoryColumn, column: Column): boolean {
  const values = column.kind === "number" ? column.values : column.codes;
  const firstRows = new Int32Array(levels.length).fill(-1);
  return codes.every((code, row) => {
    if (firstRows[code] < 0) firstRows[code] = row;
    return code < 0 || Object.is(values[row], values[firstRows[code]]);
  });
}

/** A column as it is in some rows only. */
export function profileColumn(whole: Column, rows: Int32Array): DescribedColumn {
  const { name } = whole;
  const summary = summarise(
    whole.kind === "number"
      ? { ...whole, values: gather(whole.values, rows) }
      : { ...whole, codes: gatherCodes(whole.codes, rows) },
  );
  // An outcome of 1, 2 and 3 is labels only if the analyst has said so.
  return { name, ...summary, kind: whole.kind, mayBeCodes: false };
}

/** `2024 Q1` and `202401` are dates too. They keep their own spelling as levels. */
function summariseColumn(table: Table, index: number): { summary: Summary; column: Column } {
  const column = table.column(index);
  const summary = summarise(column);
  const { numbers } = summary;
  const mayBeDates =
    !numbers ||
    (numbers.holds === "numbers" && numbers.isWhole && numbers.min >= SERIAL_OF_1982 && soundsLikeTime(column.name));
  const dates = mayBeDates ? attempt(() => table.dates(index)).value : undefined;
  const asDates = dates?.holds === "dates" ? summarise(dates) : undefined;
  if (!dates || asDates?.present !== summary.present) return { summary, column };
  return { summary: { ...summary, numbers: asDates.numbers }, column: dates };
}

export function findColumn({ columns }: TableProfile, name: string | undefined): ColumnProfile | undefined {
  if (name === undefined) return undefined;
  // A model may have been saved with 45658 for the header Jan 2025.
  const isValue = (column: ColumnProfile) => readMark(column.name).values[0] === Number(name);
  return (
    columns.find((column) => column.name === name) ??
    columns.find((column) => fold(column.name) === fold(name)) ??
    columns.find(isValue)
  );
}

/** A level as its column spells it. */
export function findLevelOf({ levels }: ColumnProfile, level: string | undefined): string | undefined {
  const names = levels.map(({ name }) => name);
  return level === undefined ? undefined : names[findLevel(names, level)];
}

/** A header that is one of its column's own labels, or a number among its numbers, is likelier to be a row of data. */
function isAmongValues({ name, kind, levels, numbers }: ColumnProfile): boolean {
  if (!numbers) return levels.some((level) => level.count > 1 && level.name === name);
  const reach = numbers.max - numbers.min;
  return kind !== "yesNo" && Number(name) >= numbers.min - reach && Number(name) <= numbers.max + reach;
}

export const lacksHeaders = ({ columns }: TableProfile): boolean =>
  2 * columns.filter(isAmongValues).length > columns.length;

export const holdsLabels = ({ kind }: KindAdvice): boolean => kind === "category" || kind === "yesNo";

/** It enters a model with a base level. A column of 0 and 1 is an indicator already. */
export const hasLevels = ({ kind, numbers }: ColumnProfile): boolean =>
  !numbers || kind === "category" || (kind === "yesNo" && (numbers.min !== 0 || numbers.max !== 1));
