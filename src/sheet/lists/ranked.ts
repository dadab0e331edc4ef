import { BLANK } from "../../core/data/levels";
import { selectedRows } from "../../core/design/scope";
import { columnsOf } from "../../core/formula/expression";
import type { Frame } from "../../core/formula/source";
import { remembered } from "../../core/lazy";
import { hasClasses, isCurve } from "../../core/model/traits";
import { gather, isZeroOrOne, mean } from "../../core/numeric/vectors";
import { Analysis } from "../../findings/analysis";
import { reasonGroups } from "../../findings/shares";
import type { SheetPlan } from "../../plan/plan";
import { ranksOf } from "../../tables/ranks";
import { mainReasons } from "../../tables/reasons";
import { intervalNote } from "../../words/forecast";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { sheetName } from "../layout/sheet-name";
import { aroundOwnColumns, copyOf, lackingColumn, notesColumn, predictionColumns } from "./columns";

const REASONS = 3;

/** `Contract: Month-to-month`, `Low tenure`. For an amount, an arrow says which way it moves the value. */
export function reasonColumns(analysis: Analysis, frame: Frame): DataColumn[] {
  const { model, outcome } = analysis;
  if (hasClasses(model) || isCurve(model)) return [];
  const wordings = new Map<string, (row: number) => string>();
  const wordingOf = (name: string) => {
    const read = frame.source.column(name);
    if (read.kind === "category") return (row: number) => `${name}: ${read.levels[read.codes[row]] ?? BLANK}`;
    const fitted = gather(model.frame.source.numbers(name).values, model.sample.rows).filter(Number.isFinite);
    const [usual, isMark] = [mean(fitted), isZeroOrOne(fitted)];
    return (row: number) => {
      const value = read.values[row];
      return isMark || Number.isNaN(value)
        ? `${name}: ${isMark ? value : BLANK}`
        : `${value < usual ? "Low" : "High"} ${name}`;
    };
  };
  const groups = reasonGroups(analysis.shares(), analysis.verdicts());
  return mainReasons(model, frame, groups, Math.min(REASONS, groups.length), !outcome.isChance).map(
    ({ names, parts }, rank) =>
      notesColumn(`Reason ${rank + 1}`, frame.rows.length, (at) => {
        const [name, arrow] = [names[at], outcome.isChance ? "" : parts[at] > 0 ? "▲ " : "▼ "];
        return name && arrow + remembered(wordings, name, () => wordingOf(name))(frame.rows[at]);
      }),
  );
}

/** The table rows that are to be predicted, the highest first. Those with no prediction come last. */
export function rankedRows({ model, ownPredictions }: Analysis): Int32Array {
  const { estimate } = ownPredictions().outcomes.at(-1)!;
  const keyOf = (row: number) => (Number.isNaN(estimate[row]) ? -Number.MAX_VALUE : estimate[row]);
  return selectedRows(model.table, model.options)
    .rows.slice()
    .sort((a, b) => keyOf(b) - keyOf(a) || a - b);
}

export function rankedSheet(analysis: Analysis): SheetPlan {
  const { model } = analysis;
  const { table, options } = model;
  const words = new OutcomeWords(model, analysis.predicted);
  const [rows, prediction] = [rankedRows(analysis), analysis.ownPredictions()];
  const predicted = predictionColumns(analysis, prediction, rows, "Predicted");
  const notes = lackingColumn(predicted, (at) => prediction.reasonAt(rows[at]));
  const columns = [
    ...(hasClasses(model) ? [] : [{ heading: "Rank", values: ranksOf(predicted[0].values), format: FORMATS.whole }]),
    ...predicted,
    ...columnsOf(analysis.predicted).map((name) => ({
      ...copyOf(table, name, rows, options),
      heading: `Actual ${name}`,
    })),
    ...reasonColumns(analysis, { ...model.frame, rows }),
    ...notes,
  ];
  const note = `${hasClasses(model) ? "" : intervalNote(model)} A reason is what sets the row's prediction most apart from the average one, and need not be a cause. Rows with a blank ${words.name} are here too.`;
  return dataSheet(
    sheetName(words.label, "ranked"),
    `${words.label}: every row, the highest first`,
    note.trim(),
    aroundOwnColumns(analysis, table, rows, columns),
  );
}
