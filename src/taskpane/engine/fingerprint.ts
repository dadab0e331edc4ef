import { createXXHash128 } from "hash-wasm";
import type { Table } from "../../core/data/table";
import { attempt } from "../../core/refusal";

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => new Uint8Array(buffer, byteOffset, byteLength);

/** NaN has many bit patterns, and engines differ in which they store. No cell holds an infinity. */
function withoutNaN(values: Float64Array, into: Float64Array): Float64Array {
  for (let row = 0; row < values.length; row++) into[row] = Number.isNaN(values[row]) ? Infinity : values[row];
  return into;
}

/** A hash of the named columns as they are read, so that moving them or changing others makes no difference. */
export async function fingerprint(table: Table, names: string[]): Promise<string> {
  const hash = await createXXHash128();
  const scratch = new Float64Array(table.rowCount);
  for (const name of names) {
    const { value: column } = attempt(() => table.column(table.indexOf(name)));
    if (!column) hash.update("unreadable");
    else if (column.kind === "category") hash.update(JSON.stringify(column.levels)).update(bytesOf(column.codes));
    else hash.update(bytesOf(withoutNaN(column.values, scratch)));
  }
  return hash.digest("hex");
}
