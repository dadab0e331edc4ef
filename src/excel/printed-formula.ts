import type { PrintedFormula } from "../plan/plan";
import { oneCell } from "./areas";
import { rangeOf } from "./exchange";
import type { NewSheet } from "./new-sheet";

/** Puts a formula that is shown as text into the user's language and separators, which only Excel knows. */
export class Translation {
  private asked?: Excel.Range;

  constructor(
    private readonly sheet: NewSheet,
    private readonly printed: PrintedFormula,
  ) {}

  /** For a moment the cell holds the formula, in a branch that is never calculated. */
  ask(workbook: Excel.Workbook): void {
    const cell = this.cell(workbook);
    cell.formulas = [[`=IF(0,(${this.printed.formula.slice(1)}))`]];
    this.asked = cell.load("formulasLocal");
    this.cell(workbook).formulas = [[`'${this.printed.formula}`]];
  }

  /** Whether the cell is known to show what the user would type. */
  get isDone(): boolean {
    return this.local === this.printed.formula;
  }

  write(workbook: Excel.Workbook): void {
    this.cell(workbook).formulas = [[`'${this.local ?? this.printed.formula}`]];
  }

  private get local(): string | undefined {
    const [, body] = /^=[^(]*\([^(]*\((.*)\)\)$/s.exec(this.asked?.toJSON().formulasLocal?.[0][0]) ?? [];
    return body && `=${body}`;
  }

  private cell(workbook: Excel.Workbook): Excel.Range {
    return rangeOf(this.sheet.in(workbook), oneCell(this.printed.row, this.printed.column));
  }
}
