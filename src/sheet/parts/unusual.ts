import { isRepeat } from "../../core/design/sample";
import { columnsOf } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { hasClasses } from "../../core/model/traits";
import { highest } from "../../core/numeric/summaries";
import type { Analysis } from "../../findings/analysis";
import { fittedColumns } from "../../tables/by-row";
import { named } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { RowNames } from "../../words/row-names";
import type { ReportContext } from "../context";
import { type Cell, figure, headings, remark, styled, text } from "../layout/cells";
import { outcomeFormat, percentFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import type { Expectation } from "../lists/columns";

const ROWS = { usual: 5, belowInAGap: 10 };

/** A table row's number on the sheet, as a link to its outcome's cell. */
export function rowLink({ table, outcome }: Model, row: number, { sheetName }: ReportContext): Cell {
  const place = table.place(row, table.indexOf(columnsOf(outcome.expression)[0]));
  return {
    ...styled(figure(table.rowNumber(row), FORMATS.plainWhole), STYLES.link),
    link: place && { sheetName, ...place },
  };
}

/** The positions with the highest scores, and each row of the table only once. */
const leading = ({ sample }: Model, most: number, scoreAt: (at: number) => number): number[] =>
  highest(sample.rows.length, most, (at) => (isRepeat(sample, at) ? NaN : scoreAt(at)));

/** Some of the sample's rows, under a title. */
type Listing = [title: string, positions: number[]];

interface Layout {
  headers: (string | Cell)[];
  listings: Listing[];
  cellsAt(at: number): Cell[];
  note: string;
}

function ofQuantities(analysis: Analysis, most: number, given?: Expectation): Layout {
  const { model, actualAt } = analysis;
  const expectedAt = given ? (at: number) => given.values[at] : analysis.expectedAt;
  const words = new OutcomeWords(model, analysis.predicted);
  const [{ y, trials }, fitted] = [model.equation, analysis.fitted()];
  const format = outcomeFormat(analysis);
  // A rate of few trials strays far by chance alone.
  const gapAt = (at: number): number =>
    (given ? actualAt(at) - expectedAt(at) : y[at] - fitted[at]) * Math.sqrt(trials?.[at] ?? 1);
  const furthest = (sign: number, count: number): number[] =>
    leading(model, count, (at) => sign * gapAt(at)).filter((at) => sign * gapAt(at) > 0);
  return {
    headers: ["Actual", "Expected", "Gap", "Gap %"],
    listings: [
      ["Furthest below expectation", furthest(-1, given ? ROWS.belowInAGap : most)],
      ["Furthest above expectation", furthest(1, most)],
    ],
    cellsAt(at) {
      const [actual, expected] = [actualAt(at), expectedAt(at)];
      const share = expected > 0 && actual >= 0 ? actual / expected - 1 : undefined;
      return [
        ...[actual, expected, actual - expected].map((value) => figure(value, format)),
        figure(share, percentFormat),
      ];
    },
    note: `Expected is ${analysis.outcome.isChance ? "" : "the "}${words.subject()} that the model gives a row with the same drivers${given ? `, ${given.words}` : ""}.`,
  };
}

function ofChances({ model, outcome }: Analysis, most: number): Layout {
  const { y } = model.equation;
  const chances = fittedColumns(model);
  const ownChance = (at: number): number =>
    hasClasses(model) ? chances[y[at]][at] : y[at] === 1 ? chances[0][at] : 1 - chances[0][at];
  const surprises = (level?: number): number[] =>
    leading(model, most, (at) => ((level ?? y[at]) === y[at] ? -ownChance(at) : NaN));
  return {
    headers: ["Actual", "Its chance"],
    listings: hasClasses(model)
      ? [["Most surprising", surprises()]]
      : [1, 0].map((level) => [`${named(outcome.classes[level])} against the odds`, surprises(level)]),
    cellsAt: (at) => [text(outcome.classes[y[at]], STYLES.right), figure(ownChance(at), FORMATS.share)],
    note: "Its chance is what the model gave the value that the row turned out to have.",
  };
}

export function unusualRows(page: Page, analysis: Analysis, context: ReportContext, given?: Expectation): void {
  const { model, request, outcome } = analysis;
  if (model.fit.isExact || model.fit.df === 0)
    return page.note("The model fits every row exactly, so none is unusual.");
  const { rows } = model.sample;
  const most = Math.min(ROWS.usual, Math.ceil(rows.length / 6));
  const { headers, listings, cellsAt, note } = outcome.isClass
    ? ofChances(analysis, most)
    : ofQuantities(analysis, most, given);
  const influence = analysis.influence();
  const swaying: Listing[] = influence
    ? [["Most influential", leading(model, most, (at) => influence.cooksDistance[at])]]
    : [];
  const names = new RowNames(model, request.identifier);
  for (const [title, positions] of [...listings, ...swaying].filter(([, found]) => found.length > 0)) {
    const body = positions.map((at) => [
      text(names.of(rows[at])),
      rowLink(model, rows[at], context),
      ...cellsAt(at),
      ...(influence
        ? [
            figure(influence.studentized[at], FORMATS.statistic),
            figure(influence.cooksDistance[at], (value) => (value < 0.001 ? FORMATS.p : FORMATS.ratio)),
          ]
        : []),
    ]);
    page.table(
      headings(title, "Sheet row", ...headers, ...(influence ? ["Surprise", "Influence"] : []), remark("")),
      body,
    );
    page.gap();
  }
  page.note(
    note,
    influence &&
      "Surprise is the studentized residual, and beyond about 3 either way it is rare. Influence is Cook's distance, and near 1 a row sways the result.",
    "Some rows are always at the ends of these lists, so being here is a reason to look and no more.",
  );
}
