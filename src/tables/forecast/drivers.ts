// The drivers of one series, past and coming. A coming value is the one in its row, else the one set, else what `held.ts` says.
import { findLevel } from "../../core/data/levels";
import { packCells } from "../../core/data/cells";
import { readTable } from "../../core/data/read-table";
import type { Column } from "../../core/data/table";
import { sourceWith } from "../../core/design/scope";
import { codeTerms, type DesignColumn, involves } from "../../core/formula/coding";
import { ColumnBuilder } from "../../core/formula/design-matrix";
import type { Expression } from "../../core/formula/expression";
import type { ColumnReaders } from "../../core/formula/source";
import { lazy, remembered } from "../../core/lazy";
import { factorise } from "../../core/numeric/least-squares";
import { gather, indices, mean, range } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { refuse } from "../../core/refusal";
import { fold, quote, suggestion } from "../../core/text";
import { heldValue } from "./held";
import type { Timeline } from "./timeline";

/** One series in time order. The coming periods are last, with row −1 where the table has none. */
export interface UnitRows {
  rows: Int32Array;
  times: Float64Array;
  periods: Float64Array;
  /** The positions to fit. */
  known: Int32Array;
  coming: Int32Array;
  /** The coming periods have passed. A driver that first moves in them then counts for nothing, and the miss shows. */
  isRehearsal?: true;
}

/** A column's value in each coming period, and where that came from. */
export interface DriverInput {
  name: string;
  values: { value: number | string; from: "row" | "set" | "held" | "repeated" }[];
  /** Of a number, in the past that was fitted. */
  seen?: { min: number; max: number };
}

interface DriverRequest {
  terms: Expression[][];
  readers: ColumnReaders;
  timeline: Timeline;
  options: Options;
}

/** As a number or a level's code. */
function setValue(read: Column, { set = [], decimal, dates }: Options): number | undefined {
  const text = set.findLast(({ column }) => fold(column) === fold(read.name))?.value;
  if (text === undefined) return undefined;
  const cell = /^(true|false)$/i.test(text) ? fold(text) === "true" : text;
  if (read.kind === "number")
    return readTable(packCells([[read.name], [cell]]), { decimal, dates }).numbers(0).values[0];
  const code = findLevel(read.levels, text);
  if (code < 0)
    refuse("unknown-level", `No row has ${quote(text)} in ${quote(read.name)}.`, suggestion(text, read.levels));
  return code;
}

function continued(
  read: Column,
  unit: UnitRows,
  options: Options,
  lag: number,
): { column: Column; input: DriverInput } {
  const { rows, periods, known, coming } = unit;
  const isNumber = read.kind === "number";
  const values = isNumber
    ? gather(read.values, rows)
    : Float64Array.from(rows, (row) => (read.codes[row] >= 0 ? read.codes[row] : NaN));
  const set = setValue(read, options);
  const past = gather(values, known);
  const held = lazy(() => set ?? heldValue(past, gather(values, coming), lag, isNumber));
  const ahead = Array.from(coming, (at): DriverInput["values"][number] => {
    const given = (from: DriverInput["values"][number]["from"]) => ({
      from,
      value: isNumber ? values[at] : read.levels[values[at]],
    });
    if (!Number.isNaN(values[at])) return given("row");
    const own = held();
    // A gap in one cycle is filled from the one before.
    const like = () =>
      known.findLast((earlier) => (periods[at] - periods[earlier]) % lag === 0) ?? known[known.length - 1];
    values[at] = own === "repeated" ? values[like()] : own;
    return given(set !== undefined ? "set" : own === "repeated" ? own : "held");
  });
  const column =
    read.kind === "number"
      ? { ...read, values }
      : { ...read, codes: Int32Array.from(values, (code) => (code >= 0 ? code : -1)) };
  return { column, input: { name: read.name, values: ahead, seen: isNumber ? range(past) : undefined } };
}

/** The constant and then each column that the past can measure, on the known positions and then the coming ones. */
export function unitDrivers({ terms, readers, timeline, options }: DriverRequest, unit: UnitRows, lag: number) {
  const inputs = new Map<string, DriverInput>();
  const reader = <Kind extends keyof ColumnReaders>(kind: Kind) => {
    const known = new Map<string, Column>();
    const derive = (name: string): Column => {
      if (timeline.columns.join() === name)
        return { kind: "number", name, errors: [], values: unit.times, holds: timeline.isDated ? "dates" : "numbers" };
      const { column, input } = continued(readers[kind](name), unit, options, lag);
      inputs.set(name, input);
      return column;
    };
    return ((name: string) => remembered(known, name, () => derive(name))) as ColumnReaders[Kind];
  };
  const all = indices(unit.rows.length);
  const own = {
    column: reader("column"),
    numbers: reader("numbers"),
    dates: reader("dates"),
    categories: reader("categories"),
  };
  const source = sourceWith(own, all, () => ({ rows: all, periods: unit.periods }));
  const described = codeTerms(terms, true, { source, rows: unit.known }, options.base).columns;
  const builder = new ColumnBuilder({ source, rows: Int32Array.of(...unit.known, ...unit.coming) });
  const columns = described.map((column) => builder.column(column));

  const refuseDriver = ({ name, parts }: DesignColumn, why: string) =>
    refuse("forecast-driver", `${quote(name)} ${why}.`, "Check its coming values, or leave it out.", {
      columns: parts.flatMap(({ factor }) => factor.variables),
    });
  const lacking = columns.findIndex((values) => !values.every(Number.isFinite));
  if (lacking >= 0) refuseDriver(described[lacking], "has a coming value that is new or cannot be worked out");
  const keptIn = (height: number) => {
    const cut = columns.map((values) => values.subarray(0, height));
    return factorise({ y: cut[0], columns: cut }).span.kept;
  };
  const kept = keptIn(unit.known.length);
  const unmeasured = keptIn(columns[0].length).find((j) => !kept.includes(j));
  if (unmeasured !== undefined && !unit.isRehearsal)
    refuseDriver(
      described[unmeasured],
      "changes in the coming periods as it never did on its own before, so its effect is unknown",
    );
  const centred = (values: Float64Array, centre = mean(values)) => values.map((value) => value - centre);
  return {
    free: kept.map((j) => (j === 0 ? columns[j] : centred(columns[j]))),
    terms: kept
      .slice(1)
      .map((j) => ({ column: described[j], centre: mean(columns[j]), coming: columns[j].slice(unit.known.length) })),
    inputs: [...inputs.values()].filter(({ name }) => kept.some((j) => involves(described[j], name))),
  };
}
