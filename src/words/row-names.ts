import { isoDate } from "../core/data/dates";
import type { Table } from "../core/data/table";
import type { Options } from "../core/options/options";
import { attempt } from "../core/refusal";
import { fold } from "../core/text";
import { DATE_UNITS, unitsOf } from "./units";

/** The columns that tell rows apart for a reader: the identifier, and the series and time where there are any. */
export function namingColumns(table: Table, { panel, time }: Options, identifier?: string): string[] {
  const wanted = [identifier, panel, time].flatMap((name) => (name === undefined ? [] : fold(name)));
  const found = [...new Set(wanted)].flatMap((key) => table.names.find((name) => fold(name) === key) ?? []);
  return found.filter((name) => attempt(() => table.column(table.indexOf(name))).value);
}

export class RowNames {
  readonly columns: string[];
  private readonly table: Table;

  constructor({ table, options }: { table: Table; options: Options }, identifier?: string) {
    this.table = table;
    this.columns = namingColumns(table, options, identifier);
  }

  private cell(name: string, row: number): string {
    const column = this.table.column(this.table.indexOf(name));
    if (column.kind === "category") {
      const level = column.levels[column.codes[row]] ?? "";
      return /^\d+$/.test(level) ? `${name} ${level}` : level;
    }
    if (Number.isNaN(column.values[row])) return "";
    return unitsOf(this.table, name) === DATE_UNITS ? isoDate(column.values[row]) : `${name} ${column.values[row]}`;
  }

  /** `Ann Lee`, `Store 12, 2025-03-03`, or failing those `row 14`. */
  of(row: number): string {
    const parts = this.columns.map((name) => this.cell(name, row)).filter(Boolean);
    return parts.join(", ") || `row ${this.table.rowNumber(row)}`;
  }

  /** The same, and the row's number where that is not yet said. */
  withNumber(row: number): string {
    const [name, number] = [this.of(row), `row ${this.table.rowNumber(row)}`];
    return name === number ? name : `${name} (${number})`;
  }
}
