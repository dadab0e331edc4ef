import { selectedRows } from "../../core/design/scope";
import { isIndicator } from "../../core/formula/coding";
import { ColumnBuilder } from "../../core/formula/design-matrix";
import { gather, gatherCodes, tabulate } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import type { SheetPlan } from "../../plan/plan";
import { intervalNote } from "../../words/forecast";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { outcomeFormat } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { aroundOwnColumns, type Expectation, likeliestClass, notesColumn, predictionColumns } from "./columns";

/** Indicator columns are listed only as far as they fit in this many cells. */
const INDICATOR_CELLS = 2_000_000;

/** The listed rows of the table, and for each its position in the sample, or −1. */
interface Listed {
  rows: Int32Array;
  positions: Int32Array;
}

function outcomeColumns(analysis: Analysis, { rows, positions }: Listed, given?: Expectation): DataColumn[] {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const prediction = analysis.ownPredictions();
  const predicted = predictionColumns(analysis, prediction, rows, "Expected");
  const heading = `Actual ${model.equation.trials ? "rate of " : ""}${prediction.outcomes.length > 1 || outcome.isChance ? words.label : prediction.outcomes[0].label}`;
  if (outcome.isClass) {
    return [
      { heading, values: gather(model.equation.y, positions), labels: outcome.classes },
      ...predicted,
      likeliestClass(analysis, prediction, rows),
    ];
  }
  const format = outcomeFormat(analysis);
  const actual = gather(analysis.actual(), positions);
  const [expected, ...interval] = given
    ? [{ heading: `Expected ${given.words}`, values: gather(given.values, positions), format }]
    : predicted;
  const gaps = tabulate(rows.length, (at) => actual[at] - expected.values[at]);
  const shares = tabulate(rows.length, (at) =>
    expected.values[at] > 0 && actual[at] >= 0 ? gaps[at] / expected.values[at] : NaN,
  );
  return [
    { heading, values: actual, format },
    expected,
    { heading: "Gap", values: gaps, format },
    { heading: "Gap %", values: shares, format: FORMATS.signedShare },
    ...interval,
  ];
}

function influenceColumns({ influence }: Analysis, { positions }: Listed): DataColumn[] {
  const table = influence();
  if (!table) return [];
  return [
    {
      heading: "Surprise (studentized residual)",
      values: gather(table.studentized, positions),
      format: FORMATS.statistic,
    },
    { heading: "Leverage", values: gather(table.leverage, positions), format: FORMATS.p },
    { heading: "Influence (Cook's distance)", values: gather(table.cooksDistance, positions), format: FORMATS.p },
  ];
}

function statusColumn(analysis: Analysis, { rows, positions }: Listed): DataColumn {
  const { sample, table } = analysis.model;
  const prediction = analysis.ownPredictions();
  const texts = ["Forecast", ...sample.leftOut.map(({ reason }) => `Left out: ${reason}`)];
  const codes = new Int32Array(table.rowCount);
  sample.leftOut.forEach((group, at) => group.rows.forEach((row) => (codes[row] = at + 1)));
  for (const row of analysis.blankRows()) codes[row] = 0;
  return notesColumn("Status", rows.length, (at) => {
    if (positions[at] >= 0) return "Used";
    const hasNone = codes[rows[at]] === 0 && Number.isNaN(prediction.outcomes[0].estimate[rows[at]]);
    return hasNone ? `No forecast. ${prediction.reasonAt(rows[at])}` : texts[codes[rows[at]]];
  });
}

export function byRowSheet(analysis: Analysis, given?: Expectation): SheetPlan {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const { table, options, sample, coding } = model;
  const { rows } = selectedRows(table, options);
  const positionOf = new Int32Array(table.rowCount).fill(-1);
  sample.rows.forEach((row, at) => (positionOf[row] = at));
  const listed = { rows, positions: gatherCodes(positionOf, rows) };

  const expanded = coding.columns.filter(({ parts }) => parts.some(isIndicator));
  const shown = expanded.slice(0, Math.floor(INDICATOR_CELLS / rows.length));
  const builder = new ColumnBuilder({ ...model.frame, rows });
  const indicators = shown.map((column) => ({
    heading: column.name,
    values: builder.unshifted(column).map((value) => (Number.isFinite(value) ? value : NaN)),
    format: column.parts.every(isIndicator) ? FORMATS.plainWhole : undefined,
  }));
  const note = [
    outcome.isClass
      ? "Each row's chance by the model."
      : "Gap is actual less expected. A row whose outcome is blank gets a forecast.",
    intervalNote(model),
    shown.length > 0 && "The last columns are the categories as the model uses them (indicators).",
    shown.length < expanded.length &&
      `Only ${shown.length} of ${expanded.length} indicator columns are listed, to keep the sheet usable.`,
  ];
  return dataSheet(sheetName(words.label, "by row"), `${words.label}, row by row`, note.filter(Boolean).join(" "), [
    ...aroundOwnColumns(analysis, table, rows, [
      statusColumn(analysis, listed),
      ...outcomeColumns(analysis, listed, given),
    ]),
    ...influenceColumns(analysis, listed),
    ...indicators,
  ]);
}
