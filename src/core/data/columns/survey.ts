import { anyName } from "../../options/syntax";
import { refuse, type Fix } from "../../refusal";
import { quote } from "../../text";
import type { ColumnAnswers } from "../answers";
import type { Body } from "../body";
import { placeOf, positionOf } from "../place";
import { MISSING, readingsOf, markText, type Reading, type ReadingKind } from "../reading";
import { firstAtOrAfter, type Series } from "../series";
import type { ErrorCell } from "../table";

/** What one column holds in the rows that are data. A mark is known by its code; rows are the table's. */
export class Survey {
  /** The cells that hold real numbers; NaN elsewhere. Shares the input's memory if it can. */
  readonly numbers: Float64Array;
  readonly readings: Reading[];
  /** How many cells hold each mark. */
  readonly counts: Int32Array;
  private readonly firstRows: Int32Array;
  /** The marks in use, in the order of their first rows. */
  private readonly used: number[] = [];

  constructor(
    readonly name: string,
    readonly series: Series,
    readonly body: Body,
    /** Ascending. */
    readonly skippedRows: Int32Array,
    readonly answers: ColumnAnswers,
  ) {
    const { missingCodes } = answers;
    const isCode = ({ kind, values }: Reading) =>
      kind === "number" && values.some((value) => missingCodes.includes(value));
    this.readings = readingsOf(series).map((reading) => (isCode(reading) ? MISSING : reading));
    this.counts = new Int32Array(series.marks.length);
    this.firstRows = new Int32Array(series.marks.length);
    this.forEachMark((row, code) => {
      if (this.counts[code]++ > 0) return;
      this.firstRows[code] = row;
      this.used.push(code);
    });

    const cells = series.numbers.subarray(body.from, body.to);
    const isClear = skippedRows.every((row) => Number.isNaN(cells[row]));
    const numbers = isClear ? cells : cells.slice();
    if (!isClear) for (const row of skippedRows) numbers[row] = NaN;
    const blanks = this.areZerosBlank(numbers) ? [0, ...missingCodes] : missingCodes;
    const isBlank = (value: number) => blanks.includes(value);
    this.numbers =
      blanks.length > 0 && numbers.some(isBlank) ? numbers.map((value) => (isBlank(value) ? NaN : value)) : numbers;
  }

  /** As the options say, unless they are the no of a 0/1 column; or as the only numbers among a computed array's texts. */
  private areZerosBlank(numbers: Float64Array): boolean {
    const holdsOnly = (...values: number[]) => numbers.every((value) => Number.isNaN(value) || values.includes(value));
    const { zeros } = this.answers;
    if (zeros === "real" || (zeros === undefined && this.series.sheetRow !== undefined)) return false;
    const hasTexts = this.marks("text", "measure", "period", "date", "code", "number").length > 0;
    return zeros === "blank" ? hasTexts || !holdsOnly(0, 1) : hasTexts && holdsOnly(0);
  }

  forEachMark(visit: (row: number, code: number) => void): void {
    const { markRows, markCodes } = this.series;
    const { from, to } = this.body;
    const skipped = this.skippedRows;
    let next = 0;
    for (let at = firstAtOrAfter(markRows, from); at < markRows.length && markRows[at] < to; at++) {
      const row = markRows[at] - from;
      while (next < skipped.length && skipped[next] < row) next++;
      if (next === skipped.length || skipped[next] !== row) visit(row, markCodes[at]);
    }
  }

  /** The marks of these kinds, in the order of their first rows. */
  marks(...kinds: ReadingKind[]): number[] {
    return this.used.filter((code) => kinds.includes(this.readings[code].kind));
  }

  /** How many cells hold any of these marks. */
  cellsWith(codes: number[]): number {
    return codes.reduce((sum, code) => sum + this.counts[code], 0);
  }

  text(code: number): string {
    return markText(this.series.marks[code]);
  }

  /** `row 12`. */
  position(row: number): string {
    return positionOf(this.series, this.body.from + row);
  }

  /** `"Est. 2.5" in row 12`. */
  example(code: number): string {
    return `${quote(this.text(code))} in ${this.position(this.firstRows[code])}`;
  }

  /** Refuses the column, pointing to the first cell that holds the mark. `cause` follows the column's name. */
  refuse(problem: string, code: number, cause: string, cure: string, fixes?: Fix[]): never {
    this.refuseRow(problem, this.firstRows[code], cause, cure, fixes);
  }

  refuseRow(problem: string, row: number, cause: string, cure: string, fixes?: Fix[]): never {
    const place = placeOf(this.series, this.body.from + row);
    refuse(problem, `${quote(this.name)} ${cause}`, cure, { place, columns: [this.name], fixes });
  }

  /** An option's value that answers for this column alone. */
  answer<const T>(value: T): { column: string; value: T }[] {
    return [{ column: this.name, value }];
  }

  /** The same, as it is typed: `dash=Spend: zero`. */
  typed(option: string, value: string): string {
    return `${option}=${anyName.write(this.name)}: ${value}`;
  }

  errors(): ErrorCell[] {
    const errors: ErrorCell[] = [];
    if (this.marks("error").length === 0) return errors;
    this.forEachMark((row, code) => {
      if (this.readings[code].kind === "error") errors.push({ row, error: this.text(code) });
    });
    return errors;
  }

  /** `numbers` with each of these marks replaced by its value. */
  withValues(codes: number[], valueOf: (reading: Reading) => number, numbers = this.numbers): Float64Array {
    if (codes.length === 0) return numbers;
    const byCode = new Float64Array(this.counts.length).fill(NaN);
    for (const code of codes) byCode[code] = valueOf(this.readings[code]);
    const values = numbers.slice();
    this.forEachMark((row, code) => {
      if (!Number.isNaN(byCode[code])) values[row] = byCode[code];
    });
    return values;
  }
}
