import { type Expression, sourceOf } from "../core/formula/expression";
import { codeRows } from "../core/inference/coded-rows";
import { indicesAt } from "../core/inference/response";
import type { Model } from "../core/model/model";
import { spreadOver } from "../core/numeric/summaries";
import { mean } from "../core/numeric/vectors";
import { expectedOutcomes } from "./expected";

/** So many rows give an average to the digits that a chart can show. */
const ROWS_AVERAGED = 500;

/** The mean prediction with one number at each of some values, and every other driver as it is in the rows given. */
export function responseCurve(
  model: Model,
  variable: Expression,
  values: number[],
  rows = model.sample.rows,
): number[] {
  const some = Int32Array.from(spreadOver(rows.length, ROWS_AVERAGED), (at) => rows[at]);
  return values.map((value) => {
    const frame = { ...model.frame, rows: some, fixed: { source: sourceOf(variable), to: () => value } };
    const [{ values: index }] = indicesAt(model.fit, [codeRows(model.equation, frame, model.options)]);
    return mean(expectedOutcomes(model, index));
  });
}
