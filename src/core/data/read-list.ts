import type { DataOptions } from "../options/options";
import { attempt } from "../refusal";
import type { CellBlock } from "./cells";
import { readNewRows } from "./read-new-rows";
import type { Table } from "./table";

/** A list to score, in which every row is wanted: a scenario may be called Average, and a row may hold just its name. */
export interface List {
  table: Table;
  /** The first needed cell of a row that holds no value because it holds something else. */
  strayAt(row: number): { column: string; text: string } | undefined;
}

export function readList(block: CellBlock, fitted: Table, needed: string[], options: DataOptions): List {
  const read = (numbers: string[]) =>
    readNewRows(block, fitted, needed, undefined, { ...options, totals: "keep", numbers });
  const asTyped = read([]);
  const isMixed = (name: string) => attempt(() => asTyped.column(asTyped.indexOf(name))).problem?.code === "stray-text";
  const mixed = needed.filter((name) => fitted.column(fitted.indexOf(name)).kind === "number" && isMixed(name));
  const table = read([...(options.numbers ?? []), ...mixed]);
  const finders = needed.map((name) => {
    const index = table.indexOf(name);
    const [own, labels] = [table.column(index), mixed.includes(name) ? asTyped.categories(index) : undefined];
    const errors = new Map(own.errors.map(({ row, error }) => [row, error]));
    return (row: number) => {
      const text =
        errors.get(row) ??
        (own.kind === "number" && Number.isNaN(own.values[row]) ? labels?.levels[labels.codes[row]] : undefined);
      return text === undefined ? undefined : { column: name, text };
    };
  });
  return { table, strayAt: (row) => finders.map((find) => find(row)).find(Boolean) };
}
