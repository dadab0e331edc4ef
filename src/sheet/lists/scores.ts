import type { List } from "../../core/data/read-list";
import { dataRows } from "../../core/design/scope";
import { describeCondition } from "../../core/design/where";
import { neededColumns } from "../../core/inference/new-rows";
import { hasClasses } from "../../core/model/traits";
import { counted, listed } from "../../core/text";
import { Analysis } from "../../findings/analysis";
import { rangeWatch } from "../../findings/new-rows";
import { type Unscored, unscoredIn } from "../../findings/scores";
import { languageOf } from "../../guides";
import type { SheetPlan } from "../../plan/plan";
import { ranksOf } from "../../tables/ranks";
import { named } from "../../words/figures";
import { intervalNote } from "../../words/forecast";
import { modelWords, onlyWhere } from "../../words/model";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import type { ReportContext } from "../context";
import { dataSheet } from "../layout/data-sheet";
import { sheetName } from "../layout/sheet-name";
import { aroundOwnColumns, lackingColumn, likeliestClass, predictionColumns } from "./columns";

const whyUnscored = (why: Unscored): string =>
  "stray" in why
    ? `${why.stray.column} holds ${named(why.stray.text)}, which is not a value.`
    : `The model is only for rows where ${listed(
        why.outside.map((one) => describeCondition(one, named)),
        "or",
      )}.`;

/** `context` is that of the model's own data. */
export function scoresSheet(analysis: Analysis, list: List, context: ReportContext): SheetPlan {
  const { model, outcome } = analysis;
  const { table } = list;
  const words = new OutcomeWords(model, analysis.predicted);
  const { rows } = dataRows(table);
  const [prediction, unscoredAt] = [analysis.predictions(table), unscoredIn(model, list)];
  for (const row of rows.filter((one) => unscoredAt(one)))
    for (const { estimate, lower, upper } of prediction.outcomes)
      for (const values of [estimate, lower, upper]) values?.fill(NaN, row, row + 1);
  const predicted = predictionColumns(analysis, prediction, rows, "Predicted");
  const outsideAt = rangeWatch(model, table, neededColumns(model));
  const notes = lackingColumn(
    predicted,
    (at) => {
      const why = unscoredAt(rows[at]);
      return why ? whyUnscored(why) : prediction.reasonAt(rows[at]);
    },
    (at) => {
      const name = outsideAt(rows[at]);
      return name && `${name} is outside the range of the model's data.`;
    },
  );
  const note = [
    `${languageOf(model).title}: ${modelWords(model)}, fitted to ${counted(model.fit.n, "row")} of ${context.address} on ${context.date}.`,
    ...onlyWhere(model.options),
    ...(hasClasses(model) ? [] : [intervalNote(model), "Rank 1 is the highest."]),
  ];
  return dataSheet(
    sheetName(words.label, "scores"),
    `Predictions of ${words.label}`,
    note.join(" "),
    aroundOwnColumns(analysis, table, rows, [
      ...predicted,
      ...(hasClasses(model) ? [] : [{ heading: "Rank", values: ranksOf(predicted[0].values), format: FORMATS.whole }]),
      ...(outcome.isChance ? [likeliestClass(analysis, prediction, rows)] : []),
      ...notes,
    ]),
  );
}
