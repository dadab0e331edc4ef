// The functions whose result lines up with the rows of a range.
import type { CellBlock } from "../../core/data/cells";
import { readNewRows } from "../../core/data/read-new-rows";
import { readLabels } from "../../core/data/read-ranges";
import { neededColumns, settingsFor } from "../../core/inference/new-rows";
import { variablesOf } from "../../core/inference/terms";
import { type Model, modelsOf, predictorsOf } from "../../core/model/model";
import { isPlainLeastSquares } from "../../core/model/traits";
import { refuse } from "../../core/refusal";
import { quote } from "../../core/text";
import { fittedColumns, influenceTable, residualValues } from "../../tables/by-row";
import { dummyTable } from "../../tables/dummies";
import { predictionTable } from "../../tables/predictions";
import type { Grid } from "../protocol";
import { choiceIn, textIn } from "./arguments";
import { sideBySide } from "./by-equation";
import { type Definition, ofModel, ofSystem } from "./definition";
import { formulaIn, givenSystem, required } from "./given-model";
import { rowGrid, sampleGrid } from "./layouts";

function influence(model: Model): Grid {
  const { leverage, studentized, cooksDistance, dffits } = influenceTable(model);
  const whyNone = { reason: "Without this row the model has nothing to compare it with." };
  return sampleGrid(
    model.table,
    model.sample,
    ["Leverage", "Studentized residual", "Cook's D", "DFFITS"],
    [leverage, studentized, cooksDistance, dffits],
    whyNone,
  );
}

/** Without headers, new rows hold either all the columns of x or just the predictors. */
function positionsIn(cells: CellBlock, model: Model): string[] {
  const all = model.table.names.slice(1);
  const width = model.table.layout.transposed ? cells.height : cells.columns.length;
  const used = [...variablesOf(model), ...neededColumns(model)];
  return width >= all.length ? all : all.filter((name) => used.includes(name));
}

function predictions(model: Model, cells: CellBlock, isByPosition: boolean, intervalCell?: CellBlock): Grid {
  const { options, outcome, formula, partOf } = model;
  const set = settingsFor(model);
  // What follows from several equations at once has no errors of its own to bring it back from a logarithm by.
  const scale = partOf && !formula.among ? "model" : options.scale;
  const interval = choiceIn(intervalCell, "interval", ["confidence", "prediction"]);
  if (outcome.isBinary && isPlainLeastSquares(model) && !options.model) {
    const cause = `The outcome ${quote(outcome.label)} has two values, and a straight line can predict a probability below 0 or above 1.`;
    refuse("model-needed", cause, "Add model=logit to the options, or model=ols to keep the straight line.");
  }
  const newRows = readNewRows(
    cells,
    model.table,
    neededColumns(model, set),
    isByPosition ? positionsIn(cells, model) : undefined,
    options,
  );
  const { outcomes, reasonAt } = predictionTable(model, newRows, { interval, set, scale });
  const header = outcomes.flatMap((own) => {
    const label = (partOf && formula.name) ?? own.label;
    const bounds = interval ? ["Lower", "Upper"] : [];
    return outcomes.length === 1 && !partOf
      ? ["Predicted", ...bounds]
      : [label, ...bounds.map((bound) => `${label} ${bound.toLowerCase()}`)];
  });
  const columns = outcomes.flatMap(({ estimate, lower, upper }) =>
    lower && upper ? [estimate, lower, upper] : [estimate],
  );
  return rowGrid(newRows, header, (row) =>
    columns.map((values) => (Number.isNaN(values[row]) ? { reason: reasonAt(row) } : values[row])),
  );
}

export const ROW_FUNCTIONS = {
  FITTED: ofSystem([], (system) =>
    sideBySide(modelsOf(system), (model, heading = "Fitted") =>
      sampleGrid(
        model.table,
        model.sample,
        model.fit.responses.map(({ label }) => label ?? heading),
        fittedColumns(model),
      ),
    ),
  ),
  RESID: ofSystem([], (system) =>
    sideBySide(modelsOf(system), (model, heading = "Residual") =>
      sampleGrid(model.table, model.sample, [heading], [residualValues(model)]),
    ),
  ),
  INFLUENCE: ofModel([], influence),
  PREDICT: {
    parameters: ["y", "x", "new_x", "interval"],
    options: ["set", "scale"],
    run: async ([y, x, cells, interval], options) =>
      sideBySide(predictorsOf(await givenSystem(y, x, options)), (model) =>
        predictions(model, required(cells, "new_x"), formulaIn(y!) === undefined, interval),
      ),
  },
  DUMMIES: {
    parameters: ["range", "base"],
    run([range, base], options) {
      const table = readLabels(required(range, "range"), options);
      const { sample, levels, columns } = dummyTable(table, textIn(base, "base"), options);
      return sampleGrid(table, sample, levels, columns);
    },
  },
} satisfies Record<string, Definition>;
