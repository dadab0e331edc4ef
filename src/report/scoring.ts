import type { ReportRequest } from "../advice/request";
import type { CellBlock } from "../core/data/cells";
import { readNewRows } from "../core/data/read-new-rows";
import type { Table } from "../core/data/table";
import { dataRows } from "../core/design/scope";
import { neededColumns } from "../core/inference/new-rows";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { gather, range, tabulate } from "../core/numeric/vectors";
import { counted } from "../core/text";
import { Analysis } from "../findings/analysis";
import { intervalNote, predictionsFor } from "../findings/forecast";
import { languageOf } from "../guides";
import type { SheetPlan } from "../plan/plan";
import type { ReportContext } from "../sheet/context";
import { type DataColumn, dataSheet } from "../sheet/layout/data-sheet";
import { FORMATS } from "../sheet/layout/number-formats";
import { sheetName } from "../sheet/layout/sheet-name";
import { copyOf, likeliestClass, notesColumn, predictionColumns, rowNumbers } from "../sheet/lists/columns";
import { modelWords } from "../sheet/parts/heading";
import { namingColumns } from "../words/row-names";

/** 1 for the highest value. Equal values share a rank. */
function rankColumn(values: Float64Array): DataColumn {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const countAbove = (value: number): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] > value) high = middle;
      else low = middle + 1;
    }
    return sorted.length - low;
  };
  return {
    heading: "Rank",
    values: tabulate(values.length, (at) => (Number.isNaN(values[at]) ? NaN : countAbove(values[at]) + 1)),
    format: FORMATS.whole,
  };
}

/** Names the first number in a new row that lies outside what the model was fitted to. A date is expected to. */
function rangeWatch(model: Model, newRows: Table, names: string[]): (row: number) => string | undefined {
  const isNumber = (name: string): boolean =>
    model.coding.factors.some(
      ({ variables, levels, label }) => !levels && variables.includes(name) && !label.includes("trend("),
    );
  const watched = names.filter(isNumber).map((name) => ({
    warning: `${name} is outside the range of the model's data.`,
    values: newRows.numbers(newRows.indexOf(name)).values,
    ...range(gather(model.frame.source.numbers(name).values, model.sample.rows)),
  }));
  return (row) => watched.find(({ values, min, max }) => values[row] < min || values[row] > max)?.warning;
}

/** Another table, scored with the model. `context` is that of the model's own data. */
export function buildScores(
  table: Table,
  request: ReportRequest,
  newCells: CellBlock,
  context: ReportContext,
): SheetPlan {
  const analysis = new Analysis(table, request);
  const { model, outcome } = analysis;
  const needed = neededColumns(model);
  const newRows = readNewRows(newCells, table, needed, undefined, model.options);
  const { rows } = dataRows(newRows);
  const prediction = predictionsFor(analysis, newRows);
  const predicted = predictionColumns(analysis, prediction, rows, "Predicted");
  const found = namingColumns(newRows, model.options, request.identifier);
  const naming =
    found.length > 0
      ? found
      : namingColumns(
          newRows,
          {},
          newRows.names.find((name) => !needed.includes(name)),
        );
  const copies = (names: string[]): DataColumn[] => names.map((name) => copyOf(newRows, name, rows, model.options));
  const outsideAt = rangeWatch(model, newRows, needed);
  const notes = notesColumn("Note", rows.length, (at) =>
    predicted.some(({ values }) => Number.isNaN(values[at])) ? prediction.reasonAt(rows[at]) : outsideAt(rows[at]),
  );
  const origin = `${languageOf(model).title}: ${modelWords(model)}, fitted to ${counted(model.fit.n, "row")} of ${context.address} on ${context.date}.`;
  return dataSheet(
    sheetName(outcome.label, "scores"),
    `Predictions of ${outcome.label}`,
    hasClasses(model) ? origin : `${origin} ${intervalNote(analysis)} Rank 1 is the highest.`,
    [
      rowNumbers(newRows, rows),
      ...copies(naming),
      ...predicted,
      ...(hasClasses(model) ? [] : [rankColumn(predicted[0].values)]),
      ...(outcome.isChance ? [likeliestClass(analysis, prediction, rows)] : []),
      ...copies(needed.filter((name) => !naming.includes(name))),
      ...(notes.labels?.length ? [notes] : []),
    ],
  );
}
