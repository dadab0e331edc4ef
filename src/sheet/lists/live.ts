import type { Analysis } from "../../findings/analysis";
import { emptyPlan } from "../../plan/empty-plan";
import type { SheetPlan } from "../../plan/plan";
import { termTests } from "../../tables/tests";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import type { ReportContext } from "../context";
import { cellWidth } from "../layout/measure";
import { anySize } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { BODY, STYLES } from "../layout/theme";
import { functionCall, referenceOf } from "../reproduce/excel";

interface Spill {
  title: string;
  name: string;
  /** Optional arguments before the options. */
  skipped?: number;
  labels: string[];
  /** For each column after the labels. */
  formats: string[];
  /** How many of its first rows are counts. */
  counts?: number;
}

/** The numbers will change, so these formats suit any size. */
const ANY_SIZE = anySize(4);
const ESTIMATES = [ANY_SIZE, ANY_SIZE, FORMATS.statistic, FORMATS.p, ANY_SIZE, ANY_SIZE];
const WIDTH = { number: 90, gap: 18, leastLabel: 110, mostLabel: 330 };
const TOP = 4;
/** Room for the terms that new levels bring. */
const SPARE_ROWS = 100;

function spillsOf(analysis: Analysis): Spill[] {
  const { model } = analysis;
  const terms = (rows: { term: string }[]): string[] => rows.map(({ term }) => term);
  const percents = model.outcome.logged ? [ANY_SIZE, ANY_SIZE, ANY_SIZE] : [];
  const tests = [FORMATS.statistic, FORMATS.whole, FORMATS.whole, FORMATS.p];
  return [
    { title: "Coefficients", name: "TABLE", labels: terms(analysis.coefficients()), formats: ESTIMATES },
    {
      title: "Fit",
      name: "STATS",
      skipped: 1,
      labels: analysis.statistics().map(({ label }) => label),
      formats: [ANY_SIZE, "General"],
      counts: 3,
    },
    ...(model.fit.precision
      ? [
          {
            title: "Tests by variable",
            name: "TERMTESTS",
            labels: termTests(model).map(({ variable }) => variable),
            formats: tests,
          },
        ]
      : []),
    {
      title: "Average effects",
      name: "EFFECTS",
      labels: terms(analysis.allEffects()),
      formats: [...ESTIMATES, ...percents],
    },
  ];
}

/** The report's tables as `=OLS.` formulas, side by side so that each can grow. */
export function liveSheet(analysis: Analysis, context: ReportContext): SheetPlan {
  const { model, request } = analysis;
  const words = new OutcomeWords(model);
  const reference = referenceOf(model.table, context);
  const plan = emptyPlan(sheetName(words.label, "live"));
  const put = (row: number, column: number, cell: string | { formula: string }, style = {}): void => {
    plan.blocks.push({ row, column, cells: [[cell]] });
    plan.styles.push({ area: { row, column, rows: 1, columns: 1 }, style });
  };
  put(0, 0, `Live tables for ${words.label}`, STYLES.title);
  put(
    1,
    0,
    `These follow the data in ${context.address}, and need the add-in. The report's own sentences and figures stay as they were.`,
    STYLES.note,
  );
  plan.rowHeights.push({ row: 0, height: 28 });
  for (const { title, name, skipped, labels, formats, counts } of spillsOf(analysis)) {
    const column = plan.columnWidths.length;
    const rows = labels.length + SPARE_ROWS;
    put(TOP - 1, column, title, STYLES.subheading);
    put(TOP, column, { formula: functionCall(name, request, reference, Array<string>(skipped ?? 0).fill("")) });
    plan.styles.push(
      { area: { row: TOP, column, rows: 1, columns: formats.length + 1 }, style: STYLES.header },
      { area: { row: TOP, column: column + 1, rows: rows + 1, columns: formats.length }, style: STYLES.right },
      ...formats.map((numberFormat, at) => ({
        area: { row: TOP + 1, column: column + 1 + at, rows, columns: 1 },
        style: { numberFormat },
      })),
    );
    if (counts)
      plan.styles.push({
        area: { row: TOP + 1, column: column + 1, rows: counts, columns: 1 },
        style: { numberFormat: FORMATS.whole },
      });
    const widest = Math.max(WIDTH.leastLabel, ...labels.map((label) => cellWidth(label, { ...BODY, fontSize: 11 })));
    plan.columnWidths.push(Math.min(widest, WIDTH.mostLabel), ...formats.map(() => WIDTH.number), WIDTH.gap);
  }
  return plan;
}
