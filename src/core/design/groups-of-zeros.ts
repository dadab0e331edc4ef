import { evaluate } from "../formula/evaluate";
import { column, columnsOf, type Expression, labelOf } from "../formula/expression";
import { evaluateLabels, isCategorical } from "../formula/labels";
import type { ColumnSource } from "../formula/source";
import { groupSums } from "../numeric/groups";
import { indicesWhere } from "../numeric/vectors";
import type { Sample } from "./sample";

/** The sample, less the groups in which the outcome is 0 in every row. If all are such, it stays whole. */
export function withoutGroupsOfZeros(
  sample: Sample,
  source: ColumnSource,
  outcome: Expression,
  groups: string,
): Sample {
  if (isCategorical(outcome, source)) return sample;
  const frame = { source, rows: sample.rows };
  const [y, { codes, levels }] = [evaluate(outcome, frame), evaluateLabels(column(groups), frame)];
  const squares = groupSums({ codes, count: levels.length }, y, y);
  const gone = indicesWhere(y.length, (at) => squares[codes[at]] === 0).map((at) => sample.rows[at]);
  if (gone.length === 0 || gone.length === y.length) return sample;
  const reason = `${labelOf(outcome)} is 0 in every row of that ${groups}`;
  const why = { kind: "zeroGroup" as const, columns: columnsOf(outcome), reason, count: gone.length };
  return {
    rows: sample.rows.filter((_, at) => squares[codes[at]] > 0),
    leftOut: [...sample.leftOut, { ...why, rows: Int32Array.from(new Set(gone)) }],
  };
}
