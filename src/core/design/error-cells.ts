import type { Column, Table } from "../data/table";
import type { Options } from "../options/options";
import { type Fix, refuse } from "../refusal";
import { counted, quote } from "../text";
import type { RowMask } from "./row-mask";

export const DROP_INVALID: Fix[] = [{ label: "Leave those rows out", options: { invalid: "drop" } }];
export const OR_DROP = "or add invalid=drop to the options to leave such rows out.";

/** Refuses an error value in a row that is in use, unless the options say to drop such rows. */
export function checkNoErrors(table: Table, { name, errors }: Column, mask: RowMask, { invalid }: Options): void {
  if (errors.length === 0 || invalid === "drop") return;
  const inUse = new Set(mask.rows);
  const [first, ...others] = errors.filter(({ row }) => inUse.has(row));
  if (!first) return;
  const more = others.length > 0 ? `, and an error in ${counted(others.length, "more row")}` : "";
  const cause = `${quote(name)} has ${first.error} in row ${table.rowNumber(first.row)}${more}.`;
  refuse("error-value", cause, `Mend the cell, ${OR_DROP}`, {
    place: table.place(first.row, table.indexOf(name)),
    columns: [name],
    fixes: DROP_INVALID,
  });
}

export function leaveOutErrors({ name, errors }: Column, mask: RowMask): void {
  const rows = new Set(errors.map(({ row }) => row));
  if (rows.size > 0)
    mask.leaveOut({ kind: "error", columns: [name], reason: `${name} is an error value` }, (row) => rows.has(row));
}
