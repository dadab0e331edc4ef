import type { Table } from "../core/data/table";
import { checkSize, chooseBase } from "../core/formula/coding";
import { column } from "../core/formula/expression";
import { evaluateLabels, occurring } from "../core/formula/labels";
import { drawSample, type Sample } from "../core/design/sample";
import { scopeOf } from "../core/design/scope";
import { tabulate } from "../core/numeric/vectors";
import type { Options } from "../core/options/options";
import { refuse } from "../core/refusal";
import { counted, quote } from "../core/text";

/** A 0/1 column, along the sample's rows, for each level of a table's first column but the base. */
export function dummyTable(
  table: Table,
  base: string | undefined,
  options: Options,
): { sample: Sample; levels: string[]; columns: Float64Array[] } {
  const [name] = table.names;
  const scope = scopeOf(table, options);
  const sample = drawSample(table, scope, [{ expression: column(name), as: "labels" }], options);
  const { codes, levels } = occurring(evaluateLabels(column(name), { source: scope.source, rows: sample.rows }));
  if (levels.length < 2) {
    refuse(
      "one-level",
      `${quote(name)} has ${counted(levels.length, "level")}, and indicators need two or more.`,
      "Select the whole column of labels.",
    );
  }
  checkSize(levels.length - 1, codes.length, "Merge some of the levels.");
  const bases = base === undefined ? (options.base ?? []) : [{ column: name, value: base }];
  const leftOut = chooseBase({ label: name, variables: [name] }, levels, bases);
  const shown = levels.map((_, level) => level).filter((level) => level !== leftOut);
  return {
    sample,
    levels: shown.map((level) => levels[level]),
    columns: shown.map((level) => tabulate(codes.length, (i) => Number(codes[i] === level))),
  };
}
