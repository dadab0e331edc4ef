// The two ways of giving a model: two ranges, or a formula and a table.
import type { CellBlock } from "../../core/data/cells";
import { readRanges, withLabels } from "../../core/data/read-ranges";
import { readTable } from "../../core/data/read-table";
import type { Table } from "../../core/data/table";
import { quoteName } from "../../core/formula/expression";
import { refuseOutcomeAsPredictor } from "../../core/design/formula-for";
import { fitSystem, type Model, soleModel, type System } from "../../core/model/model";
import type { Options } from "../../core/options/options";
import { attempt, refuse } from "../../core/refusal";
import { fold } from "../../core/text";
import { loneMark, withinLength } from "./arguments";
import { cache } from "./cache";
import { guardDates } from "./date-guard";

/** The name that a range of cluster labels takes in messages. */
export const LABELS_COLUMN = "the range of group labels";

export function formulaIn(y: CellBlock): string | undefined {
  const mark = loneMark(y);
  return typeof mark === "string" ? withinLength(mark, "formula") : undefined;
}

export function required(block: CellBlock | undefined, argument: string): CellBlock {
  return (
    block ?? refuse("argument", `The argument ${argument} is missing.`, "Give a range, as the function's help shows.")
  );
}

/** Ranges that overlap repeat the outcome's header or, without headers, its values. */
function checkRangesApart(table: Table): void {
  const [outcome, ...predictors] = table.names;
  const valuesAt = (index: number) => {
    const column = attempt(() => table.column(index)).value;
    return column?.kind === "number" ? column.values : undefined;
  };
  const isCopy = (index: number) => {
    const own = valuesAt(0);
    return !!own && !!valuesAt(index)?.every((value, row) => Object.is(value, own[row]));
  };
  const repeated = predictors.find((name, at) =>
    table.layout.hasHeader ? fold(name) === fold(outcome) : isCopy(at + 1),
  );
  if (repeated !== undefined) refuseOutcomeAsPredictor(repeated);
}

/** The table that goes with a formula. */
export const tableIn = (x: CellBlock | undefined, options: Options): Table =>
  guardDates(readTable(required(x, "x"), options), x!);

export function readGiven(
  y: CellBlock | undefined,
  x: CellBlock | undefined,
  options: Options,
): { table: Table; formula: string } {
  const formula = formulaIn(required(y, "y"));
  if (formula !== undefined) return { table: tableIn(x, options), formula };
  const table = readRanges(y!, required(x, "x"), options);
  checkRangesApart(table);
  return { table: guardDates(table, x!), formula: `${quoteName(table.names[0])} ~ .` };
}

export function givenSystem(
  y: CellBlock | undefined,
  x: CellBlock | undefined,
  options: Options,
  labels?: CellBlock,
): Promise<System> {
  return cache.model([required(y, "y"), required(x, "x"), ...(labels ? [labels] : [])], options, () => {
    const { table, formula } = readGiven(y, x, options);
    return fitSystem(labels ? withLabels(table, labels, LABELS_COLUMN) : table, formula, options);
  });
}

/** Refuses several equations. */
export const givenModel = async (
  y: CellBlock | undefined,
  x: CellBlock | undefined,
  options: Options,
): Promise<Model> => soleModel(await givenSystem(y, x, options));
