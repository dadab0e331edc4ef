// The figures behind the charts of the outcome against one driver.
import { packCells } from "../core/data/cells";
import { readTable } from "../core/data/read-table";
import { isIndicator } from "../core/formula/coding";
import { columnsOf, looksBack } from "../core/formula/expression";
import { neededColumns } from "../core/inference/new-rows";
import { hasClasses, isPlainLeastSquares } from "../core/model/traits";
import { gather, range, tabulate } from "../core/numeric/vectors";
import { exists } from "../core/value";
import { addedVariable } from "../tables/added-variable";
import { predictionTable } from "../tables/predictions";
import type { Analysis } from "./analysis";
import { intervalKind } from "./forecast";

const LINE_POINTS = 41;

export type FittedLine = NonNullable<ReturnType<typeof fittedLineOf>>;

export function gridOver(values: Float64Array): number[] {
  const { min, max } = range(values);
  return [...tabulate(LINE_POINTS, (at) => min + ((max - min) * at) / (LINE_POINTS - 1))];
}

/** For a model of one number: its values, and the prediction with its band along their range. */
export function fittedLineOf(analysis: Analysis) {
  const { model } = analysis;
  const [name, ...others] = neededColumns(model);
  const isPlain = model.coding.factors.every(({ levels, expression }) => !levels && !looksBack(expression));
  if (
    name === undefined ||
    others.length > 0 ||
    !isPlain ||
    model.equation.absorbed ||
    hasClasses(model) ||
    !analysis.hasOwnUnits
  )
    return undefined;
  const read = model.frame.source.numbers(name);
  const values = gather(read.values, model.sample.rows);
  const grid = gridOver(values);
  const rows = readTable(packCells([[name], ...grid.map((value) => [value])]), { totals: "keep", zeros: ["real"] });
  const [{ estimate, lower, upper }] = predictionTable(model, rows, {
    interval: intervalKind(model) && "confidence",
  }).outcomes;
  return {
    name,
    holdsDates: read.holds === "dates",
    values,
    actualAt: analysis.actualAt,
    grid,
    estimate,
    lower,
    upper,
  };
}

/** For the strongest numbers that enter by one straight term. */
export function addedVariablesOf(analysis: Analysis, most: number) {
  const { model } = analysis;
  if (!isPlainLeastSquares(model) || (analysis.drivers().length < 2 && !model.equation.absorbed)) return [];
  const columns = analysis.drivers().flatMap(({ terms, effects: [{ kind }] }) => {
    const own = model.coefficients.filter(({ column, estimate }) => exists(estimate) && column?.term === terms[0]);
    const parts = own[0]?.column?.parts ?? [];
    const isStraight =
      terms.length === 1 && parts.length === 1 && !isIndicator(parts[0]) && columnsOf(parts[0].base).length === 1;
    return isStraight && kind !== "binary" ? [own[0].column!] : [];
  });
  return columns.slice(0, most).map((column) => ({ column, ...addedVariable(model, column) }));
}
