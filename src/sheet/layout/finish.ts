import { sum } from "../../core/numeric/vectors";
import { cellAddress } from "../../plan/address";
import type { Area, Chart, PlanCell, SheetPlan, Run, Style } from "../../plan/plan";
import type { Cell } from "./cells";
import { cellWidth, type Font, textHeight } from "./measure";
import { widestText } from "./number-formats";
import { joinAreas } from "./style-areas";
import { BODY } from "./theme";
import type { Workings } from "./workings";

export interface Row {
  cells: Cell[];
  /** For the row's first `reach` columns, or all. */
  style?: Style;
  reach?: number;
  height?: number;
  /** Added to the height of the text. */
  padding?: number;
  charts?: Omit<Chart, "area">[];
  /** The chart lies beside the first column, over this many rows. */
  beside?: number;
  /** Its cells or charts take half of the page each. */
  halves?: boolean;
  isFolded?: boolean;
}

interface Placed {
  cell: Cell;
  area: Area;
  font: Font;
}

const MARGIN = 12;
const PADDING = 4;
const TALLEST_ROW = 409;
/** Longer text is wrapped. */
const WIDEST_LABEL = 205;
const WIDEST_WORD = 120;

function shownText({ value, shows, style }: Cell): string {
  const shown = shows ?? value;
  if (typeof shown === "number") return widestText(shown, style?.numberFormat ?? "0");
  return typeof shown === "string" ? shown : "";
}

function place({ cells, style }: Row, row: number, columnCount: number, spans: number[] = []): Placed[] {
  let column = 1;
  return cells.map((cell, at) => {
    const columns = Math.min(spans[at] ?? cell.span ?? 1, columnCount + 1 - column);
    const area = { row, column, rows: 1, columns };
    column += columns;
    return { cell, area, font: { ...BODY, ...style, ...cell.style } };
  });
}

/** A number never wraps, a label wraps only when long, and other text wraps between words. */
function widthNeeded({ cell, area, font }: Placed): number {
  const shown = shownText(cell);
  if (typeof (cell.shows ?? cell.value) === "number") return cellWidth(shown, font);
  if (area.column === 1) return Math.min(cellWidth(shown, font), WIDEST_LABEL);
  return Math.min(Math.max(...shown.split(" ").map((word) => cellWidth(word, font))), WIDEST_WORD);
}

function columnWidths(rows: Row[], least: number[]): number[] {
  const widths = [MARGIN, ...least];
  for (const placed of rows.flatMap((row, at) => (row.halves ? [] : place(row, at, least.length)))) {
    const { column, columns } = placed.area;
    if (columns === 1) widths[column] = Math.max(widths[column], widthNeeded(placed));
  }
  return widths;
}

/** The columns in each half of the page. */
function halvesOf(widths: number[]): number[] {
  const imbalance = (left: number): number => Math.abs(sum(widths.slice(0, left)) - sum(widths.slice(left)));
  const left = widths.reduce((best, _, at) => (imbalance(at) < imbalance(best) ? at : best), 1);
  return [left, widths.length - left];
}

function heightOf(row: Row, cells: Placed[], widths: number[]): number {
  const heights = cells.map(({ cell, area, font }) =>
    textHeight(shownText(cell), sum(widths.slice(area.column, area.column + area.columns)), font),
  );
  return row.height ?? Math.min(Math.max(0, ...heights) + (row.padding ?? PADDING), TALLEST_ROW);
}

function stylesOf(rows: Row[], cells: Placed[], body: Area): SheetPlan["styles"] {
  const ofRows = rows.flatMap(({ style, reach = Infinity }, row) =>
    style ? [{ area: { ...body, row, rows: 1, columns: Math.min(reach, body.columns) }, style }] : [],
  );
  const looks: SheetPlan["styles"] = [];
  const formats: SheetPlan["styles"] = [];
  for (const { cell, area } of cells) {
    const { numberFormat, ...look } = cell.style ?? {};
    if (numberFormat) formats.push({ area, style: { numberFormat } });
    if (Object.keys(look).length > 0) looks.push({ area, style: look });
  }
  return [{ area: body, style: BODY }, ...[ofRows, looks, formats].flatMap(joinAreas)];
}

function foldedSpans(rows: Row[]): Run[] {
  const spans: Run[] = [];
  rows.forEach(({ isFolded }, row) => {
    if (isFolded && rows[row - 1]?.isFolded) spans[spans.length - 1].count++;
    else if (isFolded) spans.push({ first: row, count: 1 });
  });
  return spans;
}

function chartsOf(rows: Row[], [left, right]: number[]): Chart[] {
  return rows.flatMap(({ charts = [], halves, beside }, row) =>
    charts.map((chart, at) => ({
      ...chart,
      area: beside
        ? { row, rows: beside, column: 2, columns: left + right - 1 }
        : { row, rows: 1, column: 1 + at * left, columns: halves ? [left, right][at] : left + right },
    })),
  );
}

/** In points. */
export function heightOfRows(rows: Row[], leastWidths: number[]): number {
  const widths = columnWidths(rows, leastWidths);
  return sum(rows.map((row, at) => heightOf(row, place(row, at, leastWidths.length), widths)));
}

/** Gives every cell its place, and every row and column the size that its contents need. */
export function finishPage(name: string, rows: Row[], leastWidths: number[], workings: Workings): SheetPlan {
  const body = { row: 0, column: 1, rows: rows.length, columns: leastWidths.length };
  const widths = columnWidths(rows, leastWidths);
  const halves = halvesOf(widths.slice(1));
  const byRow = rows.map((row, at) => place(row, at, body.columns, row.halves ? halves : undefined));
  const cells = byRow.flat();
  const values = rows.map(() => leastWidths.map((): PlanCell => null));
  for (const { cell, area } of cells) {
    values[area.row][area.column - 1] = cell.value;
    cell.onPlaced?.(cellAddress(area.row, area.column));
  }
  return {
    name,
    blocks: [{ row: 0, column: 1, cells: values }, ...workings.blocks()],
    longColumns: [],
    styles: stylesOf(rows, cells, body),
    columnWidths: widths,
    rowHeights: rows.map((row, at) => ({ row: at, height: heightOf(row, byRow[at], widths) })),
    merges: cells.map(({ area }) => area).filter(({ columns }) => columns > 1),
    hiddenColumns: workings.spans(),
    collapsedRows: foldedSpans(rows),
    dropDowns: cells.flatMap(({ cell: { choices }, area: { row, column } }) =>
      choices ? [{ row, column, choices }] : [],
    ),
    links: cells.flatMap(({ cell: { link }, area: { row, column } }) => (link ? [{ row, column, target: link }] : [])),
    printedFormulas: cells.flatMap(({ cell, area: { row, column } }) =>
      cell.isPrintedFormula ? [{ row, column, formula: shownText(cell) }] : [],
    ),
    charts: chartsOf(rows, halves),
    printArea: { ...body, column: 0, columns: body.columns + 1 },
  };
}
