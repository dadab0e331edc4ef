// The drivers of one series, past and coming. A coming value is the one in its row, else the one set, else the last.
import { findLevel } from "../../core/data/levels";
import { packCells } from "../../core/data/cells";
import { readTable } from "../../core/data/read-table";
import type { Column } from "../../core/data/table";
import { sourceWith } from "../../core/design/scope";
import { codeTerms, type DesignColumn } from "../../core/formula/coding";
import { ColumnBuilder } from "../../core/formula/design-matrix";
import type { Expression } from "../../core/formula/expression";
import type { ColumnReaders } from "../../core/formula/source";
import { remembered } from "../../core/lazy";
import { factorise } from "../../core/numeric/least-squares";
import { gather, indices, mean } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { refuse } from "../../core/refusal";
import { fold, quote, suggestion } from "../../core/text";
import type { Timeline } from "./timeline";

/** One series in time order. The coming periods are last, with row −1 where the table has none. */
export interface UnitRows {
  rows: Int32Array;
  times: Float64Array;
  periods: Float64Array;
  /** The positions to fit. */
  known: Int32Array;
  coming: Int32Array;
}

/** A column's value in each coming period, and where that came from. */
export interface DriverInput {
  name: string;
  values: { value: number | string; from: "row" | "set" | "last" }[];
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

function continued(read: Column, { rows, coming }: UnitRows, options: Options): { column: Column; input: DriverInput } {
  const values =
    read.kind === "number"
      ? gather(read.values, rows)
      : Float64Array.from(rows, (row) => (read.codes[row] >= 0 ? read.codes[row] : NaN));
  const set = setValue(read, options);
  const held = set ?? values.subarray(0, coming[0]).findLast((value) => !Number.isNaN(value)) ?? NaN;
  const ahead = Array.from(coming, (at): DriverInput["values"][number] => {
    const from = Number.isNaN(values[at]) ? (set === undefined ? "last" : "set") : "row";
    if (from !== "row") values[at] = held;
    return { from, value: read.kind === "number" ? values[at] : read.levels[values[at]] };
  });
  const column =
    read.kind === "number"
      ? { ...read, values }
      : { ...read, codes: Int32Array.from(values, (code) => (code >= 0 ? code : -1)) };
  return { column, input: { name: read.name, values: ahead } };
}

/** The constant and then each column that the past can measure, on the known positions and then the coming ones. */
export function driverColumns({ terms, readers, timeline, options }: DriverRequest, unit: UnitRows) {
  const inputs = new Map<string, DriverInput>();
  const reader = <Kind extends keyof ColumnReaders>(kind: Kind) => {
    const known = new Map<string, Column>();
    const derive = (name: string): Column => {
      if (timeline.columns.join() === name)
        return { kind: "number", name, errors: [], values: unit.times, holds: timeline.isDated ? "dates" : "numbers" };
      const { column, input } = continued(readers[kind](name), unit, options);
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

  const refuseDriver = ({ name }: DesignColumn, why: string) =>
    refuse("forecast-driver", `${quote(name)} ${why}.`, "Check its coming values, or leave it out.");
  const lacking = columns.findIndex((values) => !values.every(Number.isFinite));
  if (lacking >= 0) refuseDriver(described[lacking], "has a coming value that is new or cannot be worked out");
  const keptIn = (height: number) => {
    const cut = columns.map((values) => values.subarray(0, height));
    return factorise({ y: cut[0], columns: cut }).span.kept;
  };
  const kept = keptIn(unit.known.length);
  const unmeasured = keptIn(columns[0].length).find((j) => !kept.includes(j));
  if (unmeasured !== undefined)
    refuseDriver(
      described[unmeasured],
      "changes in the coming periods as it never did on its own before, so its effect is unknown",
    );
  const centred = (values: Float64Array, centre = mean(values)) => values.map((value) => value - centre);
  return {
    free: kept.map((j) => (j === 0 ? columns[j] : centred(columns[j]))),
    terms: kept.slice(1).map((j) => ({ column: described[j], coming: columns[j].slice(unit.known.length) })),
    inputs: [...inputs.values()],
  };
}
