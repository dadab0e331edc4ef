import type { Table } from "../core/data/table";
import { call, type Expression, labelOf } from "../core/formula/expression";
import { checkNoCurve } from "../core/formula/unknowns";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTest } from "../core/inference/wald";
import { formulaFor } from "../core/design/formula-for";
import { LIMITS } from "../core/limits";
import { fitModel } from "../core/model/model";
import type { Options } from "../core/options/options";
import { refuse } from "../core/refusal";

/** Whether the past of each series helps to predict the other, beyond its own past. */
export function grangerTests(
  table: Table,
  written: string,
  options: Options,
  lags: number,
): (Test & { direction: string })[] {
  const { outcome, terms, intercept } = formulaFor(written, table, options);
  checkNoCurve({ terms }, "A Granger test", "Give one column as y and one as x.");
  if (terms.length !== 1 || terms[0].length !== 1) {
    refuse(
      "granger",
      `A Granger test compares two series, but the outcome was given ${terms.length} predictors.`,
      "Give one column as y and one as x.",
    );
  }
  const most = Math.floor(Math.min((table.rowCount - 1) / 3, (LIMITS.coefficients - 1) / 2));
  if (!Number.isInteger(lags) || lags < 1 || lags > most) {
    refuse(
      "granger",
      `A Granger test cannot use ${lags} lags with ${table.rowCount} rows.`,
      `Give a whole number from 1 to less than a third of the rows, and under ${LIMITS.coefficients / 2}.`,
    );
  }
  const past = (series: Expression) => Array.from({ length: lags }, (_, i) => [call("lag", series, i + 1)]);
  const [[predictor]] = terms;
  return [
    [predictor, outcome],
    [outcome, predictor],
  ].map(([cause, effect]) => {
    const causes = past(cause);
    const model = fitModel(table, { outcome: effect, terms: [...past(effect), ...causes], intercept }, options);
    const tested = model.coefficients.filter((c) =>
      causes.some(([lag]) => c.column?.parts[0]?.factor.expression === lag),
    );
    return {
      direction: `${labelOf(cause)} → ${labelOf(effect)}`,
      ...waldTest(model, restrictionsWithout(model, tested)),
    };
  });
}
