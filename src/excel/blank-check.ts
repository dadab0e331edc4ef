import type { CellBlock, CellColumn } from "../core/data/cells";
import { Refusal, refuse } from "../core/refusal";
import type { Area } from "../plan/plan";
import { parseAddress, SHEET_COLUMNS, SHEET_ROWS } from "../plan/address";
import { boundsOf, cellCount, covers, intersection, rowAfter, withRows } from "./areas";
import { askArea, askCells, exchangeWith, usedRangeOf } from "./exchange";
import { type Asker, SharedQuestion } from "./patient";

const EMPTY = NaN;

/** About 1 MB of answer. */
const CELLS_PER_REQUEST = 100_000;

/** For each column of `area`, 1 in the rows that hold something. The rest of `wanted` is empty. */
interface FilledCells {
  wanted: Area;
  area: Area;
  columns: Uint8Array[];
}

async function readFilled(sheetName: string, wanted: Area): Promise<FilledCells> {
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
  return { wanted, area, columns };
}

/** Areas are read as one where that takes no more requests, as for a formula that is filled down. */
function merged(areas: Area[]): Area[] {
  const groups: Area[] = [];
  for (const area of areas) {
    const at = groups.findIndex(
      (group) => cellCount(boundsOf([group, area])) <= Math.max(CELLS_PER_REQUEST, cellCount(group) + cellCount(area)),
    );
    if (at < 0) groups.push(area);
    else groups[at] = boundsOf([groups[at], area]);
  }
  return groups;
}

const checks = new Map<string, SharedQuestion<Area, FilledCells[]>>();

async function check(sheetName: string, area: Area, asker: Asker): Promise<FilledCells> {
  const readAll = (areas: Area[]) => Promise.all(merged(areas).map((group) => readFilled(sheetName, group)));
  if (!checks.has(sheetName)) checks.set(sheetName, new SharedQuestion(readAll));
  return (await checks.get(sheetName)!.answer(area, asker)).find(({ wanted }) => covers(wanted, area))!;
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

/** Whether a cell that the sheet calls empty arrived as no number. */
function hasMarkedBlank({ numbers }: CellColumn, top: number, column: number, { area, columns }: FilledCells): boolean {
  const isMarked = (at: number) => Number.isNaN(numbers[area.row + at - top]);
  return !!columns[column - area.column]?.some((isFilled, at) => !isFilled && isMarked(at));
}

/** The Excels that were seen to hand over the empty cells of a range as such. A lone cell may be treated otherwise. */
const markingBlanks = new WeakSet<Office.Context>();

/** Whole columns and rows may arrive cut short. */
const fits = (block: CellBlock, { rows, columns }: Area): boolean =>
  (rows === block.height || rows === SHEET_ROWS) && (columns === block.columns.length || columns === SHEET_COLUMNS);

/** No sheet's name has a bracket, so one in an address is around a workbook's. */
const isInOtherWorkbook = (sheetName = ""): boolean => sheetName.includes("[");

function refuseUnchecked(address: string, sheetName?: string): never {
  const wayRound = 'write that range r as IF(ISBLANK(r),"",r).';
  if (isInOtherWorkbook(sheetName)) {
    const cause = `${address} is in another workbook, where an add-in cannot tell zeros from empty cells.`;
    refuse("other-workbook", cause, `Copy the data into this workbook, or ${wayRound}`);
  }
  const cause = `Excel did not say whether the zeros in ${address} are empty cells.`;
  refuse("blanks-unchecked", cause, `Enter the formula again, or ${wayRound}`);
}

/**
 * Some builds of Excel hand an empty cell to a function as 0. This asks the sheet which of an argument's zeros are
 * empty cells and makes them NaN, in a copy that also says where the block lies. A computed array or a spill has no
 * empty cells to find.
 */
export async function restoreBlanks(block: CellBlock, address: string | undefined, asker: Asker): Promise<CellBlock> {
  if (!address || address.endsWith("#")) return block;
  const { sheetName, area } = parseAddress(address) ?? {};
  const isRange = block.height * block.columns.length > 1;
  const zeros = isRange && markingBlanks.has(Office.context) ? [] : zeroAreas(block, area);
  if (!sheetName || !area || !fits(block, area)) return zeros.length > 0 ? refuseUnchecked(address, sheetName) : block;

  const placed = block.columns.map((cells, at) => ({ ...cells, sheetColumn: area.column + at }));
  if (zeros.length === 0) return { ...block, columns: placed, sheetRow: area.row };
  if (isInOtherWorkbook(sheetName)) refuseUnchecked(address, sheetName);

  const filled = await check(sheetName, boundsOf(zeros), asker).catch((error) => {
    if (error instanceof Refusal || asker.signal.aborted) throw error;
    return refuseUnchecked(address);
  });
  const columns = placed.map((cells) => ({
    ...cells,
    numbers: withoutFalseZeros(cells.numbers, area.row, cells.sheetColumn, filled),
  }));
  const hadFalseZeros = columns.some(({ numbers }, at) => numbers !== placed[at].numbers);
  if (!hadFalseZeros && placed.some((cells) => hasMarkedBlank(cells, area.row, cells.sheetColumn, filled)))
    markingBlanks.add(Office.context);
  return { ...block, columns, sheetRow: area.row };
}
