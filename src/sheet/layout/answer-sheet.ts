// The first sheet of a report: one printed page, laid out from a small record that the question supplies.
import { counted } from "../../core/text";
import type { SheetPlan } from "../../plan/plan";
import type { TrustLine } from "../../words/checks/trust-line";
import { type Cell, styled, text, wide } from "./cells";
import { cellWidth } from "./measure";
import { type Figure, Page } from "./page";
import { BODY, COLORS, STYLES } from "./theme";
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

/** In points: the first column, and the others together. */
const WIDTH = { first: 150, rest: 450 };
/** Two inputs with their labels need these, after the first. */
const LEAST_COLUMNS = 4;
/** Past any column that a page has. */
const FIRST_OF_WORKINGS = 10;
const CHART_HEIGHT = 224;
const MOST_CHECKS = 3;
const LEAST_ROWS = 4;
const SIGNS = { look: "▲", problem: "✕" };
const POINTER = "The details are on the next sheet";

const present = <T>(items: Some<T> = []): T[] =>
  items.filter((item): item is T => item !== false && item !== undefined);

/** The columns after the first follow the table: each of its figures takes `span`, and so does a long label's overflow. */
function gridFor(table: AnswerTable | undefined): { columns: number; span: number } {
  const isLong = table?.rows.some(([{ value }]) => typeof value === "string" && cellWidth(value, BODY) > WIDTH.first);
  const parts = Math.max((table?.header.length ?? 0) - (isLong ? 0 : 1), 1);
  const span = Math.ceil(LEAST_COLUMNS / parts);
  return { columns: parts * span, span };
}

function writeInputs(page: Page, inputs: NonNullable<AnswerPage["inputs"]>, columns: number): void {
  page.subheading("Change the shaded cells, and the figures follow");
  for (let at = 0; at < inputs.length; at += 2) {
    const [left, right] = inputs.slice(at, at + 2);
    const second = right ? [text(right.label, { align: "right", indent: 1 }, columns - 2), right.cell] : [];
    page.add([text(left.label), left.cell, ...second]);
  }
}

function writeTable(page: Page, table: AnswerTable, most: number): void {
  const { header, rows, total, note } = table;
  const { columns, span } = gridFor(table);
  const ofLabel = 1 + columns - span * (header.length - 1);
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
  const workings = new Workings(FIRST_OF_WORKINGS);
  const { sentences, figures, chart, inputs = [], table, notes } = answerWith(workings);
  const { columns } = gridFor(table);
  const widths = [WIDTH.first, ...Array<number>(columns).fill(Math.floor(WIDTH.rest / columns))];

  function laidOut(mostRows: number, mostChecks: number): Page {
    const page = new Page(name, widths, workings);
    page.title(frame.question, frame.origin);
    sentences.forEach((sentence, at) => page.add([wide(sentence, at === 0 ? STYLES.lead : undefined)]));
    page.gap();
    page.showcase(present(figures), chart?.chart, CHART_HEIGHT);
    page.note(chart?.caption);
    if (inputs.length > 0) writeInputs(page, inputs, columns);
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
