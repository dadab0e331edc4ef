import type { Area } from "../plan/plan";
import { oneCell, withColumns } from "./areas";
import { askCells, exchange, exchangeWith, rangeOf, together } from "./exchange";
import { GLANCE } from "./row-scan";

/** Rows of one run of neighbouring columns. */
export interface Slice {
  /** Plain values and `ErrorMark`s. A linked data type is the text that it shows. */
  cells: unknown[][];
  /** The number formats of the first rows, in a source's first slice. */
  topFormats: string[][];
  /** By row; absent if none is hidden. */
  hidden?: boolean[];
  /** By column: the format of its first numbers, where it was wanted and there are any. */
  formats: (string | undefined)[];
}

/** `values` gives an error, and a linked data type, as the error's text in Excel's language. */
const mayBeError = (cell: unknown): cell is string => typeof cell === "string" && cell[0] === "#" && /^#\D/.test(cell);

/** Missing whether it is an error or text, so that no round trip is spent on it. */
const NOT_AVAILABLE = "#N/A";

/** `DATE(2000, 1, 1)` is the only released way to learn the date system. */
const YEAR_2000_IN_1904_SYSTEM = 35_064;

function askHidden(sheet: Excel.Worksheet, area: Area): () => boolean[] {
  const rows = rangeOf(sheet, area).getRowProperties({ rowHidden: true });
  return () => rows.value.map(({ rowHidden }) => rowHidden === true);
}

/** All that usually has to be known. A `thorough` request spends bytes to save the second round trip. */
function askSlice(sheet: Excel.Worksheet, area: Area, thorough: boolean, wantsFormats: boolean) {
  const range = rangeOf(sheet, area).load(thorough ? "values, rowHidden, valueTypes" : "values, rowHidden");
  const hidden = thorough ? askHidden(sheet, area) : undefined;
  const top = { ...area, rows: Math.min(area.rows, GLANCE) };
  const topFormats = wantsFormats ? askCells("numberFormat", top)(sheet) : undefined;
  return () => ({
    cells: range.values as unknown[][],
    rowHidden: range.rowHidden as boolean | null,
    types: thorough ? range.valueTypes : undefined,
    hidden: hidden?.(),
    topFormats: (topFormats?.() ?? []) as string[][],
  });
}

type Glimpse = ReturnType<ReturnType<typeof askSlice>>;

/** Queues a question about the slice, and returns what puts the answer into it. */
type FollowUp = (sheet: Excel.Worksheet) => () => void;

/** Marks the errors that are known already, and asks about the cells that are still in doubt. */
function settleErrors({ cells, types }: Glimpse, area: Area): FollowUp[] {
  const doubtful = new Set<number>();
  cells.forEach((line, row) => {
    for (let at = 0; at < line.length; at++) {
      const cell = line[at];
      if (!mayBeError(cell) || types?.[row][at] === "String") continue;
      // A linked data type reads as #VALUE!, and some builds also give it the type of an error.
      const isError = cell === NOT_AVAILABLE || (types?.[row][at] === "Error" && cell !== "#VALUE!");
      if (isError) line[at] = { error: cell };
      else doubtful.add(at);
    }
  });
  return [...doubtful].map((at) => (sheet) => {
    const range = rangeOf(sheet, withColumns(area, area.column + at, area.column + at + 1)).load("valueTypes, text");
    return () =>
      cells.forEach((line, row) => {
        const [type, text] = [range.valueTypes[row][0], range.text[row][0]];
        if (mayBeError(line[at]) && type !== "String")
          line[at] = mayBeError(text) || !text ? { error: line[at] } : text;
      });
  });
}

/** Of equally common ones the last, since the first may be a header's. */
function commonest(formats: string[]): string | undefined {
  const count = (format: string) => formats.filter((other) => other === format).length;
  return formats.toSorted((a, b) => count(a) - count(b)).at(-1);
}

/** The format that most numbers in the top rows have; or else that of the column's first number. */
function settleFormats({ cells, topFormats }: Glimpse, area: Area, wanted: boolean[], slice: Slice): FollowUp[] {
  return wanted.flatMap((isWanted, at): FollowUp[] => {
    if (!isWanted) return [];
    const isNumber = (line: unknown[]) => typeof line[at] === "number";
    slice.formats[at] = commonest(topFormats.flatMap((line, row) => (isNumber(cells[row]) ? line[at] : [])));
    const row = cells.findIndex(isNumber);
    if (slice.formats[at] !== undefined || row < 0) return [];
    return [
      (sheet) => {
        const format = askCells("numberFormat", oneCell(area.row + row, area.column + at))(sheet);
        return () => void (slice.formats[at] = format()[0][0]);
      },
    ];
  });
}

function settleHidden({ rowHidden, hidden }: Glimpse, area: Area, slice: Slice): FollowUp[] {
  slice.hidden = rowHidden ? Array<boolean>(area.rows).fill(true) : hidden;
  if (rowHidden !== null || hidden) return [];
  return [
    (sheet) => {
      const rows = askHidden(sheet, area);
      return () => void (slice.hidden = rows());
    },
  ];
}

interface SliceRequest {
  area: Area;
  /** By column. */
  wantedFormats: boolean[];
}

/** Reads the same rows of several runs of columns, in one round trip or two. Also tells the workbook's date system. */
export async function readSlices(
  sheetId: string,
  requests: SliceRequest[],
  { isFirst, isOnly }: { isFirst: boolean; isOnly: boolean },
): Promise<{ slices: Slice[]; uses1904Dates: boolean }> {
  const { glimpses, uses1904Dates } = await exchange(({ worksheets, functions }) => {
    const sheet = worksheets.getItem(sheetId);
    const glimpses = together(requests.map(({ area }) => askSlice(sheet, area, isOnly, isFirst)));
    const serial = isFirst ? functions.date(2000, 1, 1).load("value") : undefined;
    return () => ({ glimpses: glimpses(), uses1904Dates: serial?.value === YEAR_2000_IN_1904_SYSTEM });
  }, !isFirst);

  const slices = glimpses.map(({ cells, topFormats }): Slice => ({ cells, topFormats, formats: [] }));
  const followUps = requests.flatMap(({ area, wantedFormats }, at) => [
    ...settleErrors(glimpses[at], area),
    ...settleFormats(glimpses[at], area, wantedFormats, slices[at]),
    ...settleHidden(glimpses[at], area, slices[at]),
  ]);
  if (followUps.length > 0) await exchangeWith(sheetId, (sheet) => together(followUps.map((ask) => ask(sheet))), true);
  return { slices, uses1904Dates };
}
