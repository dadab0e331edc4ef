import type { Table } from "../../core/data/table";
import { dataRows } from "../../core/design/scope";
import { neededColumns } from "../../core/inference/new-rows";
import { hasClasses } from "../../core/model/traits";
import { counted } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { rangeWatch } from "../../findings/new-rows";
import { languageOf } from "../../guides";
import type { SheetPlan } from "../../plan/plan";
import { ranksOf } from "../../tables/ranks";
import { intervalNote } from "../../words/forecast";
import { modelWords } from "../../words/model";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { namingColumns } from "../../words/row-names";
import type { ReportContext } from "../context";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { sheetName } from "../layout/sheet-name";
import { copyOf, likeliestClass, notesColumn, predictionColumns, rowNumbers } from "./columns";

/** `context` is that of the model's own data. */
export function scoresSheet(analysis: Analysis, newRows: Table, context: ReportContext): SheetPlan {
  const { model, request, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const needed = neededColumns(model);
  const { rows } = dataRows(newRows);
  const prediction = analysis.predictions(newRows);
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
  const warningAt = (row: number): string | undefined => {
    const name = outsideAt(row);
    return name && `${name} is outside the range of the model's data.`;
  };
  const notes = notesColumn("Note", rows.length, (at) =>
    predicted.some(({ values }) => Number.isNaN(values[at])) ? prediction.reasonAt(rows[at]) : warningAt(rows[at]),
  );
  const origin = `${languageOf(model).title}: ${modelWords(model)}, fitted to ${counted(model.fit.n, "row")} of ${context.address} on ${context.date}.`;
  return dataSheet(
    sheetName(words.label, "scores"),
    `Predictions of ${words.label}`,
    hasClasses(model) ? origin : `${origin} ${intervalNote(model)} Rank 1 is the highest.`,
    [
      rowNumbers(newRows, rows),
      ...copies(naming),
      ...predicted,
      ...(hasClasses(model) ? [] : [{ heading: "Rank", values: ranksOf(predicted[0].values), format: FORMATS.whole }]),
      ...(outcome.isChance ? [likeliestClass(analysis, prediction, rows)] : []),
      ...copies(needed.filter((name) => !naming.includes(name))),
      ...(notes.labels?.length ? [notes] : []),
    ],
  );
}
