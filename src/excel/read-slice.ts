import type { ErrorMark } from "../core/data/cells";
import type { Area } from "../plan/plan";
import { oneCell, withColumns } from "./areas";
import { askUses1904Dates } from "./date-system";
import { askErrorType, ERROR_TYPE, mayBeError } from "./error-cells";
import { askArea, askCells, exchange, rangeOf, together, usedRangeOf } from "./exchange";
import { GLANCE } from "./row-scan";
import { digestOf, type Recheck, whileUnchanged } from "./unchanged";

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
  /** The first cell with each error that may be #N/A in another language, and the mark that all such cells share. */
  unknownErrors: Map<string, { cell: Area; mark: ErrorMark }>;
}

/** Missing whether it is an error or text, so that no round trip is spent on it. */
const NOT_AVAILABLE = "#N/A";

/** An error with one of these texts is neither #N/A nor a linked data type. About any other, Excel is asked. */
const PLAIN_ERRORS = ["#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!"];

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
function settleErrors({ cells, types }: Glimpse, area: Area, { unknownErrors }: Slice): FollowUp[] {
  const markOf = (error: string, row: number, at: number): ErrorMark => {
    if (error === "#VALUE!" || PLAIN_ERRORS.includes(error)) return { error };
    const known = unknownErrors.get(error) ?? { cell: oneCell(area.row + row, area.column + at), mark: { error } };
    unknownErrors.set(error, known);
    return known.mark;
  };
  const doubtful = new Set<number>();
  cells.forEach((line, row) => {
    for (let at = 0; at < line.length; at++) {
      const cell = line.at(at);
      if (!mayBeError(cell) || types?.[row][at] === "String") continue;
      // Some builds give a linked data type the type of an error.
      const isError = cell === NOT_AVAILABLE || (types?.[row][at] === "Error" && PLAIN_ERRORS.includes(cell));
      if (isError) line[at] = { error: cell };
      else doubtful.add(at);
    }
  });
  return [...doubtful].map((at) => (sheet) => {
    const range = rangeOf(sheet, withColumns(area, area.column + at, area.column + at + 1)).load("valueTypes, text");
    return () =>
      cells.forEach((line, row) => {
        const [type, text] = [range.valueTypes[row][0], range.text[row][0]];
        const cell = line[at];
        if (mayBeError(cell) && type !== "String") line[at] = mayBeError(text) || !text ? markOf(cell, row, at) : text;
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

function sameValues(area: Area, digest: string, rowHidden: boolean | null): Recheck {
  return (sheet) => {
    const range = rangeOf(sheet, area).load("values, rowHidden");
    return () => range.rowHidden === rowHidden && digestOf(range.values) === digest;
  };
}

function sameHidden(area: Area, digest: string): Recheck {
  return (sheet) => {
    const hidden = askHidden(sheet, area);
    return () => digestOf([hidden()]) === digest;
  };
}

/** Gives #N/A, which alone among the errors means a missing value, its English name. */
async function nameErrors(sheetId: string, slices: Slice[], rechecks: Recheck[]): Promise<void> {
  const errors = slices.flatMap(({ unknownErrors }) => [...unknownErrors.values()]);
  if (errors.length === 0) return;
  const types = await whileUnchanged(sheetId, rechecks, (sheet) =>
    together(errors.map(({ cell }) => askErrorType(sheet, cell))),
  );
  for (const [at, { mark }] of errors.entries()) if (types[at] === ERROR_TYPE.notAvailable) mark.error = NOT_AVAILABLE;
}

interface SliceRequest {
  area: Area;
  /** By column. */
  wantedFormats: boolean[];
}

interface SlicesRead {
  slices: Slice[];
  rechecks: Recheck[];
  /** The sheet's filled cells, which reveal rows that have been added or removed. */
  used: Area;
  uses1904Dates: boolean;
}

/** Reads the same rows of several runs of columns as they are at one moment, in one round trip as a rule. */
export async function readSlices(
  sheetId: string,
  requests: SliceRequest[],
  { isFirst, isOnly }: { isFirst: boolean; isOnly: boolean },
): Promise<SlicesRead> {
  const { glimpses, ...facts } = await exchange((workbook) => {
    const sheet = workbook.worksheets.getItem(sheetId);
    const glimpses = together(requests.map(({ area }) => askSlice(sheet, area, isOnly, isFirst)));
    const used = askArea(usedRangeOf(sheet));
    const uses1904Dates = isFirst ? askUses1904Dates(workbook) : () => false;
    return () => ({ glimpses: glimpses(), used: used(), uses1904Dates: uses1904Dates() });
  }, !isFirst);

  const rechecks = glimpses.map(({ cells, rowHidden }, at) =>
    sameValues(requests[at].area, digestOf(cells), rowHidden),
  );
  const slices = glimpses.map(({ cells, topFormats }): Slice => ({
    cells,
    topFormats,
    formats: [],
    unknownErrors: new Map(),
  }));
  const followUps = requests.flatMap(({ area, wantedFormats }, at) => [
    ...settleErrors(glimpses[at], area, slices[at]),
    ...settleFormats(glimpses[at], area, wantedFormats, slices[at]),
    ...settleHidden(glimpses[at], area, slices[at]),
  ]);
  if (followUps.length > 0)
    await whileUnchanged(sheetId, rechecks, (sheet) => together(followUps.map((ask) => ask(sheet))));
  await nameErrors(sheetId, slices, rechecks);
  const [{ hidden }] = slices;
  if (hidden && glimpses[0].rowHidden === null) rechecks.push(sameHidden(requests[0].area, digestOf([hidden])));
  return { slices, rechecks, ...facts };
}
