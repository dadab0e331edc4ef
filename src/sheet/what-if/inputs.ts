// The cells that a reader types in, and the formulas that turn them into the model's factors.
import { findLevel } from "../../core/data/levels";
import type { Factor } from "../../core/formula/coding";
import { levelCodes } from "../../core/formula/design-matrix";
import { valuesIn } from "../../core/formula/evaluate";
import {
  type Call,
  call,
  column,
  type Expression,
  functionOf,
  isCall,
  sourceOf,
  withoutCat,
} from "../../core/formula/expression";
import { IS_AMONG, NOT_AMONG } from "../../core/formula/functions";
import { evaluateLabels, occurring } from "../../core/formula/labels";
import { remembered } from "../../core/lazy";
import type { Model } from "../../core/model/model";
import { quantilesOf } from "../../core/numeric/summaries";
import { range } from "../../core/numeric/vectors";
import { counted, listed } from "../../core/text";
import { excelNumber } from "../../guides/guide";
import { cellAddress, fixedAddress } from "../../plan/address";
import { named } from "../../words/figures";
import { headingOf, unitsOfExpression } from "../../words/names";
import { decimalsFor, FORMATS } from "../../words/precision";
import { DATE_UNITS, dateOffset } from "../../words/units";
import { type Cell, remark, text } from "../layout/cells";
import type { Page } from "../layout/page";
import { COLORS, STYLES } from "../layout/theme";

/** The page's columns that the input cell and the data's range take. */
export const INPUT_SPAN = 2;
const RANGE_SPAN = 3;
const OUTSIDE = "▲ Outside the data's range";

const isTruth = (level: string): boolean => /^(true|false)$/i.test(level);

/** Excel reads a choice from a list as if it were typed, so `001`, `=x` or `Mar 25` would not stay what it is. */
export const survivesTyping = (level: string): boolean =>
  /^(0|[1-9]\d{0,9})$/.test(level) ||
  (/^\p{L}/u.test(level) && !isTruth(level) && !/^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\D*\d/i.test(level));

const earlier = (expression: Expression, periods: number): Expression =>
  periods === 0 ? expression : call("lag", expression, periods);

/** A category that follows from a number or a date. Any other is picked from a list. */
export const isWorkedOut = (expression: Expression): boolean =>
  expression.kind === "call" && functionOf(expression).kind === "grouping";

interface Choice {
  /** The cell that holds the chosen level's position, from 1. */
  position: string;
  /** For each level, one of the table's rows that has it. */
  rows: Int32Array;
}

export class Inputs {
  private readonly numbers = new Map<string, string>();
  /** The cell that each number is typed in. */
  private readonly typed = new Map<string, string>();
  private readonly choices = new Map<string, Choice>();
  private readonly rows: Cell[][] = [];

  /** @param example Start from this one of the sample's rows, and not from each input's typical value. */
  constructor(
    private readonly page: Page,
    private readonly model: Model,
    private readonly example?: number,
  ) {}

  /** The table's header goes in the page's next row, and the inputs under it. */
  private nextAddress(): string {
    return cellAddress(this.page.nextRow + 1 + this.rows.length, this.page.sheetColumn(1));
  }

  private addRow(expression: Expression, input: Cell, seen: string, flag: string): void {
    this.rows.push([
      text(headingOf(this.model, expression)),
      { ...input, span: INPUT_SPAN, style: { ...STYLES.input, ...input.style } },
      { ...remark(seen, STYLES.muted), span: RANGE_SPAN },
      { value: { formula: `=${flag}` }, span: Infinity, shows: OUTSIDE, style: { color: COLORS.look } },
    ]);
  }

  write(): void {
    const header = [
      text("Input"),
      text("Your value", STYLES.right, INPUT_SPAN),
      { ...remark("In the data"), span: Infinity },
    ];
    this.page.table(header, this.rows);
  }

  /** A drop-down. Gives the cell that holds the position of its level, which is an error for any other text. */
  choice(expression: Expression, levels: string[]): string {
    const subject = withoutCat(expression);
    return remembered(this.choices, sourceOf(subject), () => {
      const { workings } = this.page;
      const codes = levelCodes(expression, levels, this.model.frame);
      const [counts, rows] = [new Int32Array(levels.length), new Int32Array(levels.length)];
      codes.forEach((code, at) => {
        counts[code]++;
        rows[code] = this.model.sample.rows[at];
      });
      const first =
        this.example !== undefined && codes[this.example] >= 0
          ? codes[this.example]
          : counts.indexOf(range(counts).max);
      const shown = levels.every(isTruth)
        ? levels.map((level) => /^t/i.test(level))
        : levels.every(survivesTyping)
          ? levels
          : levels.map(named);
      const [choices, cell] = [workings.column(shown), this.nextAddress()];
      // MATCH would take * and ? as wildcards, and fails on long text.
      const list = fixedAddress(choices);
      const found = workings.formula(
        `SUMPRODUCT(EXACT(${list}&"",${cell}&"")*${fixedAddress(workings.column(levels.map((_, at) => at + 1)))})`,
      );
      const seen =
        levels.length <= 3 && levels.join().length < 30 ? listed(levels, "or") : counted(levels.length, "choice");
      this.addRow(subject, { value: shown[first], choices }, seen, `IF(${found}=0,"▲ Pick from the list","")`);
      return { position: workings.formula(`IF(${found}=0,NA(),${found})`), rows };
    }).position;
  }

  private typical(values: Float64Array): number {
    if (this.example !== undefined) return values[this.example];
    const [median] = quantilesOf(values.length, (at) => values[at], [0.5]);
    const { min, max } = range(values);
    return Math.min(Math.max(Number(median.toFixed(Math.min(decimalsFor(max - min, 3), 100))), min), max);
  }

  /** TRUE or FALSE, for which 1 and 0 will do too. Gives the cell that holds it as a number. */
  private truth(expression: Expression, value: boolean): string {
    const { workings } = this.page;
    const cell = this.nextAddress();
    const isValid = `IF(ISNUMBER(${cell}),OR(${cell}=0,${cell}=1),ISLOGICAL(${cell}))`;
    const choices = workings.column([false, true]);
    this.addRow(expression, { value, choices }, "FALSE or TRUE", `IF(${isValid},"","▲ Pick from the list")`);
    return workings.formula(`IF(${isValid},IF(${cell},1,0),NA())`);
  }

  /** A column's value some periods back. A date is given as the workbook counts it. */
  private variable(name: string, back: number, asDate: boolean): string {
    const { model, page } = this;
    const expression = earlier(column(name), back);
    const read = asDate ? model.frame.source.dates(name) : model.frame.source.numbers(name);
    const offset = asDate || read.holds === "dates" ? dateOffset(model.options) : 0;
    const choice = this.choices.get(sourceOf(expression));
    const address = remembered(this.numbers, sourceOf(expression), () => {
      const valuesAt = (rows: Int32Array): Float64Array =>
        valuesIn(read, { ...model.frame, rows: back > 0 ? model.frame.source.earlier(rows, back) : rows });
      if (choice) {
        const byLevel = page.workings.column(valuesAt(choice.rows).map((value) => value - offset));
        return page.workings.formula(`INDEX(${fixedAddress(byLevel)},${choice.position})`);
      }
      const values = valuesAt(model.sample.rows);
      if (read.holds === "booleans" && read.fill === undefined)
        return this.truth(expression, this.typical(values) === 1);
      const { min, max } = range(values);
      const units = asDate ? DATE_UNITS : unitsOfExpression(model, expression);
      const own = model.table.display(model.table.indexOf(name))?.numberFormat;
      const numberFormat = units === DATE_UNITS ? FORMATS.date : own === "@" ? undefined : own;
      const cell = this.nextAddress();
      this.typed.set(sourceOf(expression), cell);
      const ifEmpty = (then: string, otherwise: string) =>
        read.fill === undefined ? otherwise : `IF(${cell}="",${then},${otherwise})`;
      const isOutside = `OR(${cell}<${excelNumber(min - offset)},${cell}>${excelNumber(max - offset)})`;
      const flag = `IF(ISNUMBER(${cell}),IF(${isOutside},"${OUTSIDE}",""),${ifEmpty('""', '"▲ Enter a number"')})`;
      const input = { value: this.typical(values) - offset, style: { numberFormat } };
      const shift = units === DATE_UNITS ? dateOffset(model.options) - offset : 0;
      const seen = `${units.value(min + shift)} to ${units.value(max + shift)}`;
      this.addRow(expression, input, read.fill === undefined ? seen : `${seen}, or empty`, flag);
      const fill = excelNumber((read.fill ?? 0) - offset);
      return page.workings.formula(`IF(ISNUMBER(${cell}),${cell},${ifEmpty(fill, "NA()")})`);
    });
    return offset > 0 && !asDate ? `(${address}+${offset})` : address;
  }

  private date(expression: Expression, back: number): string {
    if (expression.kind === "column") return this.variable(expression.name, back, true);
    return `(${this.number(expression, back)}-${dateOffset(this.model.options)})`;
  }

  /** A formula for a numeric expression. Lags are pushed inwards, so that every input is in its column's own units. */
  number(expression: Expression, back = 0): string {
    switch (expression.kind) {
      case "column":
        return this.variable(expression.name, back, false);
      case "constant":
        return excelNumber(expression.value);
      case "unknown":
        return "NA()";
      case "negate":
        return `(-${this.number(expression.operand, back)})`;
      case "arithmetic":
        return `(${this.number(expression.left, back)}${expression.operator}${this.number(expression.right, back)})`;
      case "call":
        return this.called(expression, back);
    }
  }

  /** For a category that is worked out, the formula gives the key of its level. */
  private called(expression: Call, back: number): string {
    const { argument, constants } = expression;
    const { workings } = this.page;
    const row = functionOf(expression);
    switch (row.kind) {
      case "transformation":
      case "running":
        return row.excel(this.number(argument, back), constants);
      case "past":
        return row.excel((periods) => this.number(argument, back + periods), constants);
      case "elapsed": {
        const origin = this.model.frame.origins!.get(sourceOf(expression))! - dateOffset(this.model.options);
        return row.excel(this.date(argument, back), excelNumber(origin));
      }
      case "grouping": {
        const value = row.readsDates ? this.date(argument, back) : workings.formula(this.number(argument, back));
        if (expression.name === "blank") return row.excel(this.typed.get(sourceOf(argument)) ?? value, "");
        return row.excel(value, constants.length > 0 ? fixedAddress(workings.column(constants)) : "");
      }
      case "asLevels":
      case "membership":
        return this.number(argument, back);
    }
  }

  /** The cell that holds the position of the factor's level, from 1; an error where the data never had that level. */
  level({ expression, levels = [], keys = [] }: Factor): string {
    const { workings } = this.page;
    if (isCall(expression, "among")) {
      const all = occurring(evaluateLabels(expression.argument, this.model.frame)).levels;
      const sides = all.map(
        (level) => 1 + levels.indexOf(findLevel(expression.members!, level) < 0 ? NOT_AMONG : IS_AMONG),
      );
      return workings.formula(
        `INDEX(${fixedAddress(workings.column(sides))},${this.choice(expression.argument, all)})`,
      );
    }
    if (!isWorkedOut(expression)) return this.choice(expression, levels);
    return workings.formula(`MATCH(${this.number(expression)},${fixedAddress(workings.column(keys))},0)`);
  }
}
