import { refuse } from "../refusal";
import { fold, listed, quote } from "../text";
import type { CellColumn } from "./cells";
import { readDateKey, readWeekKey } from "./date-text";
import { isYear } from "./dates";
import { endOfData, filledRows } from "./empty-rows";
import type { Reading } from "./reading";
import { isLabel, readingAt, textAt } from "./series";

/** Titles and the kind of each column are judged from this many rows at the top. */
const ROWS_AT_A_GLANCE = 60;

interface TopRow {
  row: number;
  cells: (Reading | undefined)[];
  filled: number;
}

/** The first rows that hold anything. Refuses when there is none. */
export function topRows(columns: readonly CellColumn[], from = 0): TopRow[] {
  const rows = filledRows(columns, { from, to: endOfData(columns) }, ROWS_AT_A_GLANCE, 1);
  if (rows.length === 0) refuse("no-data", "The range is empty.", "Select the cells that hold the data.");
  return rows.map((row) => {
    const cells = columns.map((column) => readingAt(column, row));
    return { row, cells, filled: cells.filter(Boolean).length };
  });
}

const isValue = (cell: Reading | undefined): boolean => !isLabel(cell) && cell?.values.some(Number.isFinite) === true;

const isYearCell = (cell: Reading | undefined): boolean => cell?.kind === "number" && isYear(cell.values[0]);

/** The columns in which, from the first value on, values are at least as common as labels. */
function numericColumns(rows: TopRow[]): number[] {
  return (rows[0]?.cells ?? []).flatMap((_, column) => {
    const cells = rows.map((row) => row.cells[column]);
    const values = cells.filter(isValue).length;
    return values > 0 && values >= cells.slice(cells.findIndex(isValue)).filter(isLabel).length ? [column] : [];
  });
}

/** Whether `row` heads the table better than `above` does, which is then a title or a note about the report. */
function replaces(row: TopRow, above: TopRow, numeric: number[], lies: { underGap: boolean; underData: boolean }) {
  const isFuller = row.filled > above.filled && !lies.underData;
  if (numeric.length === 0) return isFuller && row.filled >= 2 * above.filled;
  if (isFuller && above.filled === 1 && above.cells.some(isLabel) && row.filled > 2) return true;
  const tops = numeric.map((column) => row.cells[column]).filter(Boolean);
  const areYears = tops.length > 1 && tops.every(isYearCell);
  const areNames = tops.some(isLabel) && tops.every((cell) => isLabel(cell) || isYearCell(cell));
  return isFuller ? areNames || areYears : areNames && lies.underGap && row.filled >= above.filled;
}

/** The top rows less any titles: the first is the header or, if there is none, the first row of data. */
export function belowTitles(columns: readonly CellColumn[], rows: TopRow[]): TopRow[] {
  const numeric = numericColumns(rows);
  const isData = ({ cells, filled }: TopRow) =>
    filled >= Math.min(3, cells.length) && numeric.some((at) => isValue(cells[at]));
  const isRepeat = (a: TopRow, b: TopRow) => columns.every((cells) => textAt(cells, a.row) === textAt(cells, b.row));
  let first = 0;
  let dataRows = Number(isData(rows[0]));
  for (let at = 1; at < rows.length && dataRows < 2; at++) {
    const lies = { underGap: rows[at].row > rows[at - 1].row + 1, underData: dataRows > 0 };
    if (replaces(rows[at], rows[first], numeric, lies) && !isRepeat(rows[at], rows[first])) first = at;
    if (isData(rows[at])) dataRows++;
  }
  return rows.slice(first);
}

/** Whether another cell of the column says what the one in `row` does, in any spelling. */
export function recurs(cells: CellColumn, row: number): boolean {
  const { numbers, markRows, markCodes, marks } = cells;
  const text = fold(textAt(cells, row));
  const number = Number(text);
  if (numbers.some((value, other) => value === number && other !== row)) return true;
  const isSame = marks.map((mark) => typeof mark !== "object" && fold(String(mark)) === text);
  return markCodes.some((code, at) => isSame[code] && markRows[at] !== row);
}

const isDateKey = (cell: Reading | undefined): boolean =>
  cell?.kind === "number" &&
  Number.isInteger(cell.values[0]) &&
  [readDateKey, readWeekKey].some((read) => read(cell.values[0]) > 0);

/** The serial numbers of 1982 to 2064. */
const isDay = (cell: Reading | undefined): boolean =>
  cell?.kind === "date" ||
  (cell?.kind === "number" && Number.isInteger(cell.values[0]) && cell.values[0] > 30_000 && cell.values[0] < 60_000);

/** Whether the numeric columns have years, months or days on top, and hold something else. */
function arePeriods(numeric: number[], top: TopRow, body: TopRow[]): boolean {
  const below = numeric.flatMap((column) => body.map(({ cells }) => cells[column])).filter(isValue);
  return [isYearCell, isDateKey, isDay].some((isPeriod) => {
    if (numeric.length === 0 || !numeric.every((column) => isPeriod(top.cells[column]))) return false;
    // One amount can look like a year by chance, and several like days.
    return numeric.length === 1 || isPeriod === isDay ? !below.some(isPeriod) : !below.every(isPeriod);
  });
}

/** Whether a row that was taken for the header holds what the rows under it do. */
export function looksLikeData(columns: readonly CellColumn[], row: number): boolean {
  const [top, ...body] = topRows(columns, row);
  const numeric = numericColumns(body);
  if (numeric.length === 0) return columns.some((cells) => recurs(cells, row));
  return !numeric.some((column) => isLabel(top.cells[column])) && !arePeriods(numeric, top, body);
}

/** A survey's export has its questions and their codes under the names. */
const MOST_FURTHER_HEADERS = 2;

/** The rows from `from` on that go on with the header: they have words or units over the numbers, and no level. */
export function furtherHeaders(columns: readonly CellColumn[], from: number): number[] {
  const rows = topRows(columns, from);
  const numeric = numericColumns(rows);
  const isHeader = ({ row, cells }: TopRow) => {
    // $000 is a unit, though it reads as a number.
    const isWord = (column: number) => isLabel(cells[column]) || /^\D*000$/.test(textAt(columns[column], row));
    return (
      numeric.some(isWord) && columns.every((column, at) => (isWord(at) ? !recurs(column, row) : !isValue(cells[at])))
    );
  };
  const first = rows.slice(0, MOST_FURTHER_HEADERS + 1).findIndex((row) => !isHeader(row));
  return rows.slice(0, Math.max(0, first)).map(({ row }) => row);
}

function refuseDoubt(cause: string): never {
  refuse("header-doubt", cause, "Add headers=yes if that row holds the headers, or headers=no if it is data.", {
    fixes: [
      { label: "The first row holds the headers", options: { headers: true } },
      { label: "The first row is data", options: { headers: false } },
    ],
  });
}

/** Whether the first of `rows` is a header, by what lies on top of the numeric columns. The first column is the outcome. */
export function startsWithHeader(columns: readonly CellColumn[], [top, ...body]: TopRow[]): boolean {
  const numeric = numericColumns(body);
  if (numeric.length === 0) return isLabel(top.cells[0]) && !recurs(columns[0], top.row);
  const filled = numeric.filter((column) => top.cells[column]);
  const labelled = filled.filter((column) => isLabel(top.cells[column]));
  const unlabelled = filled.filter((column) => !isLabel(top.cells[column]));
  const shown = (column: number) => textAt(columns[column], top.row);
  if (labelled.length > 0 && unlabelled.length > 0) {
    const [text, value] = [labelled[0], unlabelled[0]].map((column) => quote(shown(column)));
    refuseDoubt(`The first row has the text ${text} above one column of numbers and ${value} above another.`);
  }
  const hasLevel = () => columns.some((cells, at) => isLabel(top.cells[at]) && recurs(cells, top.row));
  if (arePeriods(unlabelled, top, body) && !hasLevel()) {
    refuseDoubt(
      `The first row holds ${listed(unlabelled.map(shown))}, which could be years or periods as headers, or data.`,
    );
  }
  return labelled.length > 0;
}
