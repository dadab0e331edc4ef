// The columns that absorb= holds equal. The one with more levels is swept out by its groups' means. Any second is a
// category like any other, placed first so that a term which only varies with it is dropped, and is never listed.
import type { Table } from "../data/table";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { spelling } from "./formula-for";

/** The one that is swept out comes first. */
export function absorbedColumns(table: Table, { absorb = [] }: Options): string[] {
  const names = [...new Set(absorb.map((name) => spelling(table, name)))];
  if (names.length > 2) {
    refuse("option-value", `absorb= names ${names.length} columns.`, "Name one or two, and add the rest as terms.");
  }
  const levels = (name: string) => table.categories(table.indexOf(name)).levels.length;
  return names.sort((a, b) => levels(b) - levels(a));
}
