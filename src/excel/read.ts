import { type CellBlock, packCells } from "../core/data/cells";
import { LIMITS } from "../core/limits";
import { refuse } from "../core/refusal";
import { counted, wholeNumber } from "../core/text";
import type { Area } from "../plan/plan";
import type { Progress, Source, SourceLayout, Workbook } from "../workbook/workbook";
import { boundsOf, oneCell, columnAfter, covers, intersection, rowAfter, withColumns, withRows } from "./areas";
import { codeOf } from "./failures";
import { readSlices, type Slice } from "./read-slice";
import { dataChanged, type Recheck, whileUnchanged } from "./unchanged";
import { unlessAborted } from "./waiting";

/** About 1 MB of numbers, which the page takes in within a few frames. */
const CELLS_PER_SLICE = 50_000;
const TEXT_PER_SLICE = 500_000;

/** A table longer than this begins with a short slice, which shows how long its texts are. */
const ROWS_READ_UNSEEN = 2_000;
const FIRST_ROWS = 100;

/** Days, months or years in a format's code, outside its literal text, colours and locale. */
const isDateFormat = (format: string) => /[dy]|mmm/i.test(format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ""));

const displayOf = (numberFormat: string) => ({ numberFormat, isDate: isDateFormat(numberFormat) });

/** The source's columns as runs of neighbours, left to right. */
function columnRuns(areas: Area[]): Area[] {
  const runs: Area[] = [];
  for (const area of [...areas].sort((a, b) => a.column - b.column)) {
    const last = runs.at(-1);
    if (last && area.column <= columnAfter(last)) runs[runs.length - 1] = boundsOf([last, area]);
    else runs.push(area);
  }
  return runs;
}

function textLength(cells: unknown[][]): number {
  let length = 0;
  for (const line of cells) for (const cell of line) if (typeof cell === "string") length += cell.length;
  return length;
}

function rowsWhere(marks: Uint8Array, mark: number): Int32Array {
  const rows: number[] = [];
  for (let row = marks.indexOf(mark); row >= 0; row = marks.indexOf(mark, row + 1)) rows.push(row);
  return Int32Array.from(rows);
}

/** One pass over a source, slice by slice. */
class Reading {
  readonly bounds: Area;
  readonly width: number;
  private readonly runs: Area[];
  private readonly formats: (string | undefined)[][];
  private readonly topFormats: string[][][] = [];
  private readonly hidden: Uint8Array;
  private uses1904Dates = false;
  private used?: Area;
  /** By slice. */
  readonly rechecks: Recheck[][] = [];

  constructor(private readonly source: Source) {
    this.bounds = boundsOf(source.areas);
    this.runs = columnRuns(source.areas);
    this.width = this.runs.reduce((sum, run) => sum + run.columns, 0);
    this.formats = this.runs.map(({ columns }) => Array<undefined>(columns).fill(undefined));
    this.hidden = new Uint8Array(this.bounds.rows);
  }

  /** Reads `rows` rows from row `first` of the source. */
  async slice(first: number, rows: number): Promise<{ block: CellBlock; textLength: number }> {
    const row = this.bounds.row + first;
    const requests = this.runs.map((run, at) => ({
      area: withRows(run, row, row + rows),
      wantedFormats: this.formats[at].map((format) => format === undefined),
    }));
    const position = { isFirst: first === 0, isOnly: rows === this.bounds.rows };
    const { slices, rechecks, used, uses1904Dates } = await readSlices(this.source.sheetId, requests, position);
    this.used ??= used;
    if (!covers(used, this.used) || !covers(this.used, used)) dataChanged();
    this.rechecks.push(rechecks);
    this.uses1904Dates ||= uses1904Dates;
    slices[0].hidden?.forEach((isHidden, down) => (this.hidden[first + down] = Number(isHidden)));
    slices.forEach((slice, at) => {
      this.topFormats[at] ??= slice.topFormats;
      slice.formats.forEach((format, across) => (this.formats[at][across] = format));
      this.clearUnselected(slice, requests[at].area);
    });
    const block = { height: rows, sheetRow: row, columns: slices.flatMap(({ cells }) => packCells(cells).columns) };
    // Emptied, so that the rows die young even if what held them has been moved to the old heap.
    return { block, textLength: slices.reduce((sum, { cells }) => sum + textLength(cells.splice(0)), 0) };
  }

  layout(): SourceLayout {
    const { bounds } = this;
    const selected = new Uint8Array(bounds.rows);
    for (const area of this.source.areas) selected.fill(1, area.row - bounds.row, rowAfter(area) - bounds.row);
    const columns = this.runs.flatMap((run, at) =>
      this.formats[at].map((numberFormat, across) => ({
        sheetColumn: run.column + across,
        display: numberFormat === undefined ? undefined : displayOf(numberFormat),
        topDisplays: this.topFormats[at].map((line) => displayOf(line[across])),
      })),
    );
    const [hiddenRows, unselectedRows] = [rowsWhere(this.hidden, 1), rowsWhere(selected, 0)];
    return { sheetRow: bounds.row, columns, hiddenRows, unselectedRows, uses1904Dates: this.uses1904Dates };
  }

  /** Areas of different heights leave cells within their bounds that the user did not select. */
  private clearUnselected({ cells }: Slice, area: Area): void {
    const selected = this.source.areas.flatMap((each) => intersection(each, area) ?? []);
    if (selected.some((each) => covers(each, area))) return;
    for (let across = 0; across < area.columns; across++) {
      const column = area.column + across;
      const inColumn = selected.filter((each) => intersection(each, withColumns(area, column, column + 1)));
      cells.forEach((line, down) => {
        if (!inColumn.some((each) => covers(each, oneCell(area.row + down, column)))) line[across] = null;
      });
    }
  }
}

function checkSize(rows: number, columns: number): void {
  if (rows * columns <= LIMITS.designCells) return;
  refuse(
    "too-many-cells",
    `The data has ${counted(rows, "row")} and ${counted(columns, "column")}; the limit is ${wholeNumber(LIMITS.designCells)} cells.`,
    "Select only the columns that you need, holding Ctrl to select several.",
  );
}

/**
 * Excel cannot hold a sheet still between requests. A slice that is the same after the last was read as it was before
 * belongs with that last one, so all the others are read a second time.
 */
async function confirm({ sheetId }: Source, { rechecks }: Reading, { signal, onProgress }: Progress): Promise<void> {
  const earlier = rechecks.slice(0, -1);
  for (const [at, ofSlice] of earlier.entries()) {
    await unlessAborted(signal, () => whileUnchanged(sheetId, ofSlice, () => () => undefined));
    onProgress?.(0.5 + (at + 1) / earlier.length / 2);
  }
}

export async function read(
  source: Source,
  onSlice: Parameters<Workbook["read"]>[1],
  { signal, onProgress }: Progress = {},
): Promise<SourceLayout> {
  const reading = new Reading(source);
  const height = reading.bounds.rows;
  checkSize(height, reading.width);
  let mostRows = Math.ceil(CELLS_PER_SLICE / reading.width);
  let wanted = height > ROWS_READ_UNSEEN ? Math.min(FIRST_ROWS, mostRows) : mostRows;
  for (let done = 0; done < height;) {
    const rows = Math.min(wanted, height - done);
    try {
      const { block, textLength } = await unlessAborted(signal, () => reading.slice(done, rows));
      await onSlice(block, height);
      done += rows;
      onProgress?.(rows === height ? 1 : done / height / 2);
      wanted = Math.min(mostRows, Math.ceil((rows * TEXT_PER_SLICE) / Math.max(1, textLength)));
    } catch (error) {
      if (codeOf(error) !== "ResponsePayloadSizeLimitExceeded" || rows === 1) throw error;
      wanted = mostRows = Math.ceil(rows / 4);
    }
  }
  await confirm(source, reading, { signal, onProgress });
  return reading.layout();
}
