// Leaves out the rows that lack something which the model needs, and refuses those that hold something wrong.
import type { Table } from "../data/table";
import { evaluate } from "../formula/evaluate";
import {
  column,
  columnsOf,
  currentColumnsOf,
  type Expression,
  isCall,
  labelOf,
  looksBack,
  partsOf,
  traitsOf,
} from "../formula/expression";
import { evaluateLabels, isCategorical, UNDEFINED_CODE } from "../formula/labels";
import { scaleOf } from "../formula/scale";
import type { Frame } from "../formula/source";
import { tabulate } from "../numeric/vectors";
import type { Options } from "../options/options";
import { namedColumns } from "../options/select";
import { refuse } from "../refusal";
import { counted, listed, quote } from "../text";
import { checkCountsFit, countLeftOut, repeatedRows } from "./counts";
import { checkNoErrors, DROP_INVALID, leaveOutErrors, OR_DROP } from "./error-cells";
import { spelling } from "./formula-for";
import type { LeftOut } from "./row-mask";
import type { Scope } from "./scope";
import { inOrder } from "./series";

export interface Sample {
  /** The table rows used: by panel and time when those are named, else in sheet order. One with a count is repeated. */
  rows: Int32Array;
  /** `count` is how many rows they stand for. */
  leftOut: (LeftOut & { count: number })[];
}

/** Something that must have a value in every row used. */
export interface Input {
  expression: Expression;
  as: "detected" | "numbers" | "labels" | "dates";
}

const readsLabels = ({ expression, as }: Input, frame: Frame): boolean =>
  as === "labels" || (as === "detected" && isCategorical(expression, frame.source));

/** NaN where the input is missing, infinite where it is not defined. */
function valuesOf(input: Input, frame: Frame): Float64Array {
  const { expression, as } = input;
  if (as === "dates" && expression.kind === "column") {
    const { values } = frame.source.dates(expression.name);
    return tabulate(frame.rows.length, (at) => values[frame.rows[at]]);
  }
  if (!readsLabels(input, frame)) return evaluate(expression, frame);
  const { codes } = evaluateLabels(expression, frame);
  return tabulate(codes.length, (at) => (codes[at] >= 0 ? 0 : codes[at] === UNDEFINED_CODE ? Infinity : NaN));
}

class Sampler {
  constructor(
    private readonly table: Table,
    private readonly scope: Scope,
    private readonly options: Options,
  ) {}

  private get frame(): Frame {
    return { source: this.scope.source, rows: this.scope.mask.rows };
  }

  private at(row: number, name: string) {
    return { row: `row ${this.table.rowNumber(row)}`, place: this.table.place(row, this.table.indexOf(name)) };
  }

  /** Error cells are missing in the values, so they must be dealt with before blanks are. */
  settleErrors(input: Input): void {
    const { source, mask } = this.scope;
    const { expression, as } = input;
    const isDated = as === "dates" || partsOf(expression).some((part) => traitsOf(part).readsDates);
    for (const name of columnsOf(expression)) {
      const isLabel = as === "labels" || (isCall(expression, "cat") && expression.argument.kind === "column");
      const read = isLabel ? source.categories(name) : isDated ? source.dates(name) : source.column(name);
      checkNoErrors(this.table, read, mask, this.options);
      if (currentColumnsOf(expression).includes(name)) leaveOutErrors(read, mask);
    }
  }

  /** Returns whether any value is not defined. */
  leaveOutMissing(input: Input): boolean {
    const values = valuesOf(input, this.frame);
    if (Number.isFinite(scaleOf(values).mean)) return false;
    const { expression } = input;
    const columns = columnsOf(expression);
    const why = looksBack(expression)
      ? { kind: "noEarlier" as const, reason: `${labelOf(expression)} has no earlier value to use` }
      : { kind: "missing" as const, reason: `${listed(columns, "or")} is missing` };
    this.scope.mask.leaveOut({ ...why, columns }, (_, at) => Number.isNaN(values[at]));
    return values.includes(Infinity) || values.includes(-Infinity);
  }

  settleUndefined(input: Input): void {
    const { frame } = this;
    const values = valuesOf(input, frame);
    const label = labelOf(input.expression);
    const rows = frame.rows.filter((_, at) => !Number.isFinite(values[at]));
    if (rows.length > 0 && this.options.invalid !== "drop") {
      const [name] = columnsOf(input.expression);
      const { row, place } = this.at(rows[0], name);
      const why = traitsOf(input.expression).logBase ? " A logarithm needs a value above 0." : "";
      const cause = `${label} cannot be worked out in ${counted(rows.length, "row")}, the first being ${row}.${why}`;
      refuse("undefined-value", cause, `Mend ${quote(name)}, use it as it is, ${OR_DROP}`, {
        place,
        columns: [name],
        fixes: DROP_INVALID,
      });
    }
    this.scope.mask.leaveOut(
      { kind: "undefined", columns: columnsOf(input.expression), reason: `${label} is not defined` },
      (_, at) => !Number.isFinite(values[at]),
    );
  }

  /** Weights, counts and exposures cannot be negative, and a row in which one is 0 tells nothing. */
  settleSizes(name: string, what: string): void {
    const { name: spelled, values } = this.scope.source.numbers(name);
    const negative = this.scope.mask.rows.find((row) => values[row] < 0);
    if (negative !== undefined) {
      const { row, place } = this.at(negative, name);
      refuse(
        "negative-size",
        `${quote(spelled)} is ${values[negative]} in ${row}, and ${what} cannot be negative.`,
        "Mend the cell, or use another column.",
        { place },
      );
    }
    this.scope.mask.leaveOut(
      { kind: "zeroSize", columns: [spelled], reason: `${spelled} is 0` },
      (row) => values[row] === 0,
    );
  }
}

/** The columns that options name, as inputs. */
const optionInputs = (table: Table, options: Options): Input[] =>
  (["dates", "labels", "numbers"] as const).flatMap((as) =>
    namedColumns(options)
      .filter(({ names }) => names === as)
      .map((named) => ({ expression: column(spelling(table, named.column)), as })),
  );

/**
 * @param allowed Table rows outside this are left out too, though lags may still reach them. With counts=, it lists
 * a row as many times as it is to be used.
 */
export function drawSample(
  table: Table,
  scope: Scope,
  variables: Input[],
  options: Options,
  { allowed, whyNot = "another of the models cannot use it" }: { allowed?: Int32Array; whyNot?: string } = {},
): Sample {
  const { mask, ordering } = scope;
  checkCountsFit(
    variables.map(({ expression }) => expression),
    options,
  );
  const sampler = new Sampler(table, scope, options);
  const inputs = [...variables, ...optionInputs(table, options)];
  for (const input of inputs) sampler.settleErrors(input);
  const doubtful = inputs.filter((input) => sampler.leaveOutMissing(input));
  for (const { column: name, size } of namedColumns(options)) if (size) sampler.settleSizes(name, size);
  for (const input of doubtful) sampler.settleUndefined(input);
  const uses = allowed && new Float64Array(table.rowCount);
  if (uses) {
    for (const row of allowed) uses[row]++;
    mask.leaveOut({ kind: "otherModel", columns: [], reason: whyNot }, (row) => uses[row] === 0);
  }
  const rows = inOrder(mask.rows, ordering);
  return {
    rows: options.counts === undefined ? rows : repeatedRows(table, rows, options.counts, uses),
    leftOut: mask.leftOut.map((group) => ({ ...group, count: countLeftOut(table, group, options) })),
  };
}

/** This position holds the same row of the table as the one before. A list of rows skips it. */
export const isRepeat = ({ rows }: Sample, at: number): boolean => rows[at] === rows[at - 1];

/** `3 rows (Price is missing) and 1 row (…)`. */
export const describeLeftOut = (leftOut: Sample["leftOut"]): string =>
  listed(
    leftOut.map(({ reason, count }) => `${counted(count, "row")} (${reason})`),
    "and",
    4,
  );
