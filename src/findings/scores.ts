import { findLevel } from "../core/data/levels";
import type { List } from "../core/data/read-list";
import { hasColumn } from "../core/inference/new-rows";
import type { Model } from "../core/model/model";
import type { Condition } from "../core/options/syntax";
import { fold } from "../core/text";

/** Why a row of a list gets no prediction, though the model's formula would give it one. */
export type Unscored = { stray: NonNullable<ReturnType<List["strayAt"]>> } | { outside: Condition[] };

/** A model of West knows nothing of East. A comparison only picked the rows to fit, and new rows may well lie beyond it. */
export function unscoredIn({ options }: Model, { table, strayAt }: List): (row: number) => Unscored | undefined {
  const picked = (options.where ?? []).filter(({ column: name, compare }) => !compare && hasColumn(table, name));
  const tests = [...new Set(picked.map(({ column: name }) => fold(name)))].map((name) => {
    const conditions = picked.filter((one) => fold(one.column) === name);
    const { codes, levels } = table.categories(table.indexOf(name));
    const wanted = conditions.map(({ value }) => findLevel(levels, value));
    return { conditions, fails: (row: number) => codes[row] >= 0 && !wanted.includes(codes[row]) };
  });
  return (row) => {
    const [outside, stray] = [tests.find(({ fails }) => fails(row))?.conditions, strayAt(row)];
    return outside ? { outside } : stray && { stray };
  };
}
