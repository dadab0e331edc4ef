// A formula that reads no dates costs Excel no question. One that does is stopped, and sent again with the answer.
import type { Column, Table } from "../../core/data/table";
import { mergeOptions } from "../../core/options/merge";
import type { Options } from "../../core/options/options";
import { parseOptions } from "../../core/settings/parse";
import type { ArgumentCells, Arguments } from "../protocol";

export class DateSystemNeeded extends Error {}

/** The table, which gives no dates while the system of the cells that it was read from is unknown. */
export function guardDates(table: Table, { dateSystem }: ArgumentCells): Table {
  if (dateSystem !== "unasked") return table;
  const guarded =
    <T extends Column>(read: (index: number) => T) =>
    (index: number) => {
      const column = read(index);
      if (column.kind === "number" && column.holds === "dates") throw new DateSystemNeeded();
      return column;
    };
  return { ...table, column: guarded(table.column), numbers: guarded(table.numbers), dates: guarded(table.dates) };
}

export const inDateSystem = (options: Options, args: Arguments): Options =>
  args.some((cells) => cells?.dateSystem === 1904) ? mergeOptions(options, parseOptions("dates=1904")) : options;
