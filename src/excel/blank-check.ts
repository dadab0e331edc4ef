import type { CellBlock } from "../core/data/cells";
import { refuse } from "../core/refusal";
import type { Area } from "../plan/plan";
import { parseAddress, SHEET_COLUMNS, SHEET_ROWS } from "../plan/address";
import { boundsOf, cellCount, intersection, rowAfter, withRows } from "./areas";
import { askArea, askCells, exchangeWith, usedRangeOf } from "./exchange";
import { nextTask, within } from "./waiting";

/** Long enough for the user to finish typing in the next cell, since Excel answers nothing until then. */
export const BLANK_CHECK_TIME_LIMIT = 20_000;

const EMPTY = NaN;

/** About 1 MB of answer. */
const CELLS_PER_REQUEST = 100_000;

/** For each column of `area`, 1 in the rows that hold something. Every cell outside `area` is empty. */
interface FilledCells {
  area: Area;
  columns: Uint8Array[];
}

async function readFilled(sheetName: string, wanted: Area): Promise<FilledCells> {
  await Office.onReady();
  // Whole columns are mostly empty, and the used range says so at no cost.
  const used =
    cellCount(wanted) > CELLS_PER_REQUEST
      ? await exchangeWith(sheetName, (sheet) => askArea(usedRangeOf(sheet)), true)
      : wanted;
  const area = intersection(wanted, used) ?? { ...wanted, rows: 0 };
  const columns = Array.from({ length: area.columns }, () => new Uint8Array(area.rows));
  const step = Math.ceil(CELLS_PER_REQUEST / area.columns);
  for (let done = 0; done < area.rows; done += step) {
    const slice = withRows(area, area.row + done, Math.min(area.row + done + step, rowAfter(area)));
    const types = await exchangeWith(sheetName, askCells("valueTypes", slice), true);
    types.forEach((cells, row) => cells.forEach((type, at) => (columns[at][done + row] = +(type !== "Empty"))));
  }
  return { area, columns };
}

const latestChecks = new Map<string, { result: Promise<FilledCells>; hasStarted: boolean }>();

/**
 * Calls share a check only until it starts. A cell that changes from empty to 0 reaches the function as the same 0, so
 * no answer that Excel gave before a call can be trusted for that call.
 */
function sharedCheck(sheetName: string, area: Area): Promise<FilledCells> {
  const key = JSON.stringify([sheetName, area]);
  const previous = latestChecks.get(key);
  if (previous && !previous.hasStarted) return previous.result;
  const start = async () => {
    await Promise.allSettled([previous?.result, nextTask()]);
    check.hasStarted = true;
    try {
      return await within(BLANK_CHECK_TIME_LIMIT, readFilled(sheetName, area));
    } finally {
      if (latestChecks.get(key) === check) latestChecks.delete(key);
    }
  };
  const check = { result: start(), hasStarted: false };
  latestChecks.set(key, check);
  return check.result;
}

/** The bounds of each column's zeros, for a block whose first cell is at `origin`. */
const zeroAreas = (block: CellBlock, origin = { row: 0, column: 0 }): Area[] =>
  block.columns.flatMap(({ numbers }, at) => {
    const first = numbers.indexOf(0);
    if (first < 0) return [];
    return {
      row: origin.row + first,
      column: origin.column + at,
      rows: numbers.lastIndexOf(0) - first + 1,
      columns: 1,
    };
  });

function withoutFalseZeros(numbers: Float64Array, top: number, column: number, filled: FilledCells): Float64Array {
  const isFilled = filled.columns[column - filled.area.column];
  let restored = numbers;
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] !== 0 || isFilled?.[top + row - filled.area.row]) continue;
    if (restored === numbers) restored = numbers.slice();
    restored[row] = EMPTY;
  }
  return restored;
}

/** Whole columns and rows may arrive cut short. */
const fits = (block: CellBlock, { rows, columns }: Area): boolean =>
  (rows === block.height || rows === SHEET_ROWS) && (columns === block.columns.length || columns === SHEET_COLUMNS);

function refuseUnchecked(address: string): never {
  refuse(
    "blanks-unchecked",
    `Excel did not say whether the zeros in ${address} are empty cells.`,
    'Enter the formula again, or write that range r as IF(ISBLANK(r),"",r).',
  );
}

/**
 * Some builds of Excel hand an empty cell to a function as 0. This asks the sheet which of an argument's zeros are
 * empty cells and makes them NaN, in a copy that also says where the block lies. A computed array or a spill has no
 * empty cells to find.
 */
export async function restoreBlanks(block: CellBlock, address: string | undefined): Promise<CellBlock> {
  if (!address || address.endsWith("#")) return block;
  const { sheetName, area } = parseAddress(address) ?? {};
  const zeros = zeroAreas(block, area);
  if (!sheetName || !area || !fits(block, area)) return zeros.length > 0 ? refuseUnchecked(address) : block;

  const filled =
    zeros.length > 0 && (await sharedCheck(sheetName, boundsOf(zeros)).catch(() => refuseUnchecked(address)));
  const columns = block.columns.map((cells, at) => {
    const sheetColumn = area.column + at;
    const numbers = filled ? withoutFalseZeros(cells.numbers, area.row, sheetColumn, filled) : cells.numbers;
    return { ...cells, numbers, sheetColumn };
  });
  return { ...block, columns, sheetRow: area.row };
}
