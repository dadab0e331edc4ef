import type { Area, Block, LongColumn, PlanCell, SheetPlan, Run, Style } from "../plan/plan";
import { areaAddress, qualified, SHEET_COLUMNS, SHEET_ROWS } from "../plan/address";
import { oneCell } from "./areas";
import { rangeOf } from "./exchange";

/** A piece of the work on a new sheet, with an upper estimate of what it adds to a request. */
export interface WriteStep {
  bytes: number;
  /** The cells that it writes, as a measure of progress. */
  cells?: number;
  run(sheet: Excel.Worksheet): void;
}

/** A call or a property set, with its share of the object paths. */
export const ACTION_BYTES = 300;

const BYTES_PER_STEP = 150_000;
const LONGEST_TEXT = 32_767;
const TALLEST_ROW = 409;
const WIDEST_COLUMN = 1_300;

/** Excel reads a string as if it were typed. After an apostrophe, which it does not show, anything is text. */
function entry(cell: PlanCell): string | number | boolean | null {
  if (typeof cell === "string") return cell === "" ? null : `'${cell.slice(0, LONGEST_TEXT - 1)}`;
  return typeof cell === "object" && cell !== null ? cell.formula : cell;
}

/** JSON takes 6 bytes for a control character, and UTF-8 3 for most others beyond ASCII. */
const bytesOf = (cell: ReturnType<typeof entry>) =>
  typeof cell === "string" ? 3 + cell.length * (/^[ -~]*$/.test(cell) ? 2 : 6) : 22;

/** Writes rows in parts of a bounded size, however long their texts. */
function* rowSteps(area: Area, lineAt: (down: number) => PlanCell[]): Generator<WriteStep> {
  for (let down = 0; down < area.rows;) {
    const row = area.row + down;
    const lines: ReturnType<typeof entry>[][] = [];
    let bytes = ACTION_BYTES;
    while (down < area.rows && bytes < BYTES_PER_STEP) {
      const line = lineAt(down++).map(entry);
      for (const cell of line) bytes += bytesOf(cell);
      lines.push(line);
    }
    const part = { ...area, row, rows: lines.length };
    yield { bytes, cells: part.rows * part.columns, run: (sheet) => (rangeOf(sheet, part).formulas = lines) };
  }
}

function* blockSteps({ row, column, cells }: Block): Generator<WriteStep> {
  if (cells[0]?.length)
    yield* rowSteps({ row, column, rows: cells.length, columns: cells[0].length }, (down) => cells[down]);
}

/** Neighbouring columns of one length are written together, since Excel takes rows faster than columns. */
export function* longColumnSteps(columns: LongColumn[]): Generator<WriteStep> {
  const groups: LongColumn[][] = [];
  for (const next of columns) {
    const last = groups.at(-1)?.at(-1);
    const continues =
      last?.column === next.column - 1 && last.row === next.row && last.values.length === next.values.length;
    if (continues) groups[groups.length - 1].push(next);
    else groups.push([next]);
  }
  for (const group of groups) {
    const [{ row, column, values }] = group;
    yield* rowSteps({ row, column, rows: values.length, columns: group.length }, (down) =>
      group.map(({ values, labels }) =>
        Number.isNaN(values[down]) ? null : labels ? labels[values[down]] : values[down],
      ),
    );
  }
}

const HORIZONTAL = { left: "Left", center: "Center", right: "Right" } as const;
const VERTICAL = { top: "Top", center: "Center", bottom: "Bottom" } as const;

function drawBorder({ format }: Excel.Range, edge: "EdgeTop" | "EdgeBottom", color: string): void {
  const border = format.borders.getItem(edge);
  border.style = "Continuous";
  border.color = color;
}

const STYLE_SETTERS: { [Key in keyof Required<Style>]: (range: Excel.Range, value: Required<Style>[Key]) => void } = {
  // A single format applies to the whole range.
  numberFormat: (range, format) => (range.numberFormat = [[format]]),
  bold: ({ format }, bold) => (format.font.bold = bold),
  italic: ({ format }, italic) => (format.font.italic = italic),
  fontSize: ({ format }, size) => (format.font.size = size),
  color: ({ format }, color) => (format.font.color = color),
  fill: ({ format }, color) => (format.fill.color = color),
  topBorder: (range, color) => drawBorder(range, "EdgeTop", color),
  bottomBorder: (range, color) => drawBorder(range, "EdgeBottom", color),
  align: ({ format }, side) => (format.horizontalAlignment = HORIZONTAL[side]),
  verticalAlign: ({ format }, side) => (format.verticalAlignment = VERTICAL[side]),
  wrap: ({ format }, wrap) => (format.wrapText = wrap),
  indent: ({ format }, level) => (format.indentLevel = level),
};

function applyStyle<Key extends keyof Style>(range: Excel.Range, style: Partial<Required<Style>>, key: Key): void {
  const value: Required<Style>[Key] | undefined = style[key];
  if (value !== undefined) STYLE_SETTERS[key](range, value);
}

/** Nothing is done to an area without cells, which Excel has no range for. */
function* onArea(area: Area, actions: number, run: (range: Excel.Range) => void): Generator<WriteStep> {
  if (area.rows * area.columns > 0)
    yield { bytes: (actions + 1) * ACTION_BYTES, run: (sheet) => run(rangeOf(sheet, area)) };
}

const wholeRows = ({ first, count }: Run): Area => ({ row: first, column: 0, rows: count, columns: SHEET_COLUMNS });
const wholeColumns = ({ first, count }: Run): Area => ({ row: 0, column: first, rows: SHEET_ROWS, columns: count });

function* layoutSteps(plan: SheetPlan): Generator<WriteStep> {
  for (const area of plan.merges) yield* onArea(area, 1, (range) => range.merge());
  for (const { area, style } of plan.styles) {
    const keys = Object.keys(style) as (keyof Style)[];
    yield* onArea(area, keys.length + 1, (range) => keys.forEach((key) => applyStyle(range, style, key)));
  }
  for (const [column, width] of plan.columnWidths.entries()) {
    yield* onArea(oneCell(0, column), 2, ({ format }) => (format.columnWidth = Math.min(width, WIDEST_COLUMN)));
  }
  for (const { row, height } of plan.rowHeights) {
    yield* onArea(oneCell(row, 0), 2, ({ format }) => (format.rowHeight = Math.min(height, TALLEST_ROW)));
  }
  for (const { row, column, choices } of plan.dropDowns) {
    const list = { inCellDropDown: true, source: `=${areaAddress(choices, "$")}` };
    yield* onArea(oneCell(row, column), 2, ({ dataValidation }) => (dataValidation.rule = { list }));
  }
}

/** After the charts, which are safer made from cells that can be seen. */
export function* hidingSteps({ hiddenColumns, collapsedRows }: SheetPlan): Generator<WriteStep> {
  for (const span of hiddenColumns) yield* onArea(wholeColumns(span), 1, (range) => (range.columnHidden = true));
  for (const span of collapsedRows) {
    yield* onArea(wholeRows(span), 2, (range) => {
      range.group("ByRows");
      range.rowHidden = true;
    });
  }
}

/** A plan's blocks and formats, made as it is needed so that little is held at once. */
export function* cellSteps(plan: SheetPlan): Generator<WriteStep> {
  yield { bytes: ACTION_BYTES, run: (sheet) => (sheet.showGridlines = false) };
  // Making a link overwrites the cell, so links come before values.
  for (const { row, column, target } of plan.links) {
    const documentReference = qualified(target.sheetName, oneCell(target.row, target.column));
    yield* onArea(oneCell(row, column), 1, (range) => (range.hyperlink = { documentReference }));
  }
  for (const block of plan.blocks) yield* blockSteps(block);
  yield* layoutSteps(plan);
  // In manual calculation, a formula that is written before its inputs would keep its first result.
  yield { bytes: ACTION_BYTES, run: (sheet) => sheet.calculate(true) };
}

export const cellsIn = ({ blocks, longColumns }: SheetPlan): number =>
  blocks.reduce((sum, { cells }) => sum + cells.length * (cells[0]?.length ?? 0), 0) +
  longColumns.reduce((sum, { values }) => sum + values.length, 0);
