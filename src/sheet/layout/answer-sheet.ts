// The first sheet of a report: one printed page, laid out from a small record that the question supplies.
import { counted } from "../../core/text";
import type { SheetPlan } from "../../plan/plan";
import type { TrustLine } from "../../words/checks/trust-line";
import { type Cell, EMPTY, remark, styled, text, wide } from "./cells";
import { type Figure, Page } from "./page";
import { COLORS, STYLES } from "./theme";
import { Workings } from "./workings";

/** Lets a list be written with conditions. */
type Some<T> = (T | false | undefined)[];

export interface KeyFigure {
  /** A few words that read on from the value: `of the variation is explained`. */
  label: string;
  /** A number, a short text, or a formula. */
  value: Cell;
}

export interface AnswerTable {
  /** A label and up to six more columns, which are spread over the page. */
  header: Cell[];
  /** The most telling first. Those that do not fit are left to the details, which must hold them. */
  rows: Cell[][];
  total?: Cell[];
  note?: string;
}

export interface AnswerPage {
  /** Up to three. The first is the one that gets forwarded. */
  sentences: string[];
  /** Up to four. */
  figures?: Some<KeyFigure>;
  /** The page sets its size. */
  chart?: Pick<Figure, "chart"> & { caption?: string };
  /** Cells from `Workings.input`, which may also stand in the table. A few at most, two to a row. */
  inputs?: { label: string; cell: Cell }[];
  table?: AnswerTable;
  /** What was chosen or assumed for this question, in short sentences. */
  notes?: Some<string>;
}

/** What every answer has, whatever its question. */
export interface AnswerFrame {
  question: string;
  origin: string;
  checks: TrustLine[];
  /** The rows and columns that it rests on. */
  notes: string[];
}

/** In points. This prints on A4 or Letter, within Excel's usual margins, at no less than three quarters of its size. */
export const ONE_PAGE = { width: 660, height: 880 };

const COLUMNS = 6;
const WIDTHS = [150, ...Array<number>(COLUMNS).fill(75)];
const CHART_HEIGHT = 224;
const MOST_CHECKS = 3;
const LEAST_ROWS = 4;
const SIGNS = { look: "▲", problem: "✕" };
const POINTER = "The details are on the next sheet";

const present = <T>(items: Some<T> = []): T[] =>
  items.filter((item): item is T => item !== false && item !== undefined);

function writeInputs(page: Page, inputs: NonNullable<AnswerPage["inputs"]>): void {
  page.subheading("Change the shaded cells, and the figures follow");
  for (let at = 0; at < inputs.length; at += 2) {
    const [left, right] = inputs.slice(at, at + 2);
    const second = right ? [EMPTY, { ...remark(right.label), span: 3 }, right.cell] : [];
    page.add([text(left.label), left.cell, ...second]);
  }
}

function writeTable(page: Page, { header, rows, total, note }: AnswerTable, most: number): void {
  const span = Math.floor(COLUMNS / (header.length - 1));
  const ofLabel = 1 + COLUMNS - span * (header.length - 1);
  const spread = (cells: Cell[]): Cell[] => cells.map((cell, at) => ({ ...cell, span: at === 0 ? ofLabel : span }));
  const totals = total ? [[total.map((cell) => styled(cell, { bold: true }))]] : [];
  page.gap();
  page.table(spread(header), ...[rows.slice(0, most), ...totals].map((group) => group.map(spread)));
  page.note(rows.length > most && `Shows the first ${most} of ${rows.length}; the details have all.`, note);
}

function writeChecks(page: Page, checks: TrustLine[], most: number): void {
  const lit = (["problem", "look"] as const).flatMap((verdict) =>
    checks.filter((check) => check.verdict === verdict).map((check) => ({ ...check, verdict })),
  );
  if (lit.length === 0) return;
  page.subheading("Before you act on this");
  for (const { title, verdict, why } of lit.slice(0, most)) {
    const label = text(`${SIGNS[verdict]} ${title}`, { bold: true, color: COLORS[verdict], fontSize: 9 });
    page.add([label, wide(why, { fontSize: 9 })]);
  }
  page.note(lit.length > most && `The details have ${counted(lit.length - most, "more check")} to look at.`);
}

export function answerSheet(
  name: string,
  frame: AnswerFrame,
  answerWith: (workings: Workings) => AnswerPage,
): SheetPlan {
  const workings = new Workings(WIDTHS.length + 2);
  const { sentences, figures, chart, inputs = [], table, notes } = answerWith(workings);

  function laidOut(mostRows: number, mostChecks: number): Page {
    const page = new Page(name, WIDTHS, workings);
    page.title(frame.question, frame.origin);
    sentences.forEach((sentence, at) => page.add([wide(sentence, at === 0 ? STYLES.lead : undefined)]));
    page.gap();
    page.showcase(present(figures), chart?.chart, CHART_HEIGHT);
    page.note(chart?.caption);
    if (inputs.length > 0) writeInputs(page, inputs);
    if (table && table.rows.length > 0) writeTable(page, table, mostRows);
    writeChecks(page, frame.checks, mostChecks);
    page.gap();
    page.add([wide([...present(notes), ...frame.notes].join(" "), STYLES.note)]);
    page.add([wide(POINTER, { color: COLORS.accent })]);
    return page;
  }

  // Rows of the table give way first, and then the lesser checks.
  let [rows, checks] = [Math.min(table?.rows.length ?? 0, ONE_PAGE.height / 20), MOST_CHECKS];
  let page = laidOut(rows, checks);
  while (page.height > ONE_PAGE.height && (rows > LEAST_ROWS || checks > 1)) {
    page = rows > LEAST_ROWS ? laidOut(--rows, checks) : laidOut(rows, --checks);
  }
  return { ...page.finish(), isOnePage: true, linkToNext: { row: page.nextRow - 1, column: 1, text: POINTER } };
}
