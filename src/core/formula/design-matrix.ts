import { findLevel } from "../data/levels";
import { lazy, remembered } from "../lazy";
import { type DoubleDouble, multiply, sumError } from "../numeric/double-double";
import { combine, filled, sum, tabulate, times } from "../numeric/vectors";
import { type DesignColumn, type Factor, isIndicator, type NumberPart, type Part } from "./coding";
import { derivative } from "./derivative";
import { evaluate } from "./evaluate";
import { type Expression, sourceOf } from "./expression";
import { evaluateLabels } from "./labels";
import type { Frame } from "./source";

/** The code of a level that the fitted rows did not have. */
export const UNSEEN_CODE = -3;
/** The code of a row that stands for all the levels, each by its share of the fitted rows. */
export const ANY_LEVEL_CODE = -4;

/** Each row's index among the frozen levels; negative where it has none. */
export function levelCodes(expression: Expression, frozen: string[], frame: Frame): Int32Array {
  const { codes, levels } = evaluateLabels(expression, frame);
  const renumbered = levels.map((level) => findLevel(frozen, level)).map((code) => (code < 0 ? UNSEEN_CODE : code));
  return codes.map((code) => (code < 0 ? code : renumbered[code]));
}

function shiftedPower(values: Float64Array, shift: number, power: number): Float64Array {
  if (shift === 0 && power === 1) return values;
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const base = values[i] - shift;
    result[i] = power === 1 ? base : power === 2 ? base * base : base ** power;
  }
  return result;
}

function indicator(codes: Int32Array, level: number, share: number): Float64Array {
  const values = new Float64Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    values[i] = codes[i] === level ? 1 : codes[i] >= 0 ? 0 : codes[i] === ANY_LEVEL_CODE ? share : NaN;
  }
  return values;
}

/** Forms design columns on some rows, evaluating each part once. A row without a value is not finite. */
export class ColumnBuilder {
  private readonly codes = new Map<Factor, { codes: Int32Array; counts: number[] }>();
  private readonly numbers = new Map<string, Float64Array>();
  private readonly height: number;
  private readonly ones = lazy(() => filled(this.height, 1));

  /** @param fitted If given, a level that these rows lack stands for all of theirs. */
  constructor(
    private readonly frame: Frame,
    private readonly fitted?: Frame,
  ) {
    this.height = frame.rows.length;
  }

  /** A plain column that needs no shift is the table's own memory. */
  column({ parts }: Pick<DesignColumn, "parts">): Float64Array {
    const values = parts.map((part) => this.part(part));
    return values.length === 0 ? this.ones() : values.reduce((product, next) => times(product, next));
  }

  /** The column in the user's terms. */
  unshifted({ parts }: DesignColumn): Float64Array {
    return this.column({ parts: parts.map((part) => (isIndicator(part) ? part : { ...part, shift: 0 })) });
  }

  /** ∂column/∂variable by the product rule; undefined when the column does not move with the variable. */
  slope({ parts }: DesignColumn, variable: Expression): Float64Array | undefined {
    const summands = parts.flatMap((part) => {
      if (isIndicator(part)) return [];
      const inner =
        sourceOf(part.base) === sourceOf(variable) ? this.ones() : derivative(part.base, variable, this.frame);
      if (!inner) return [];
      const lowered = part.power > 1 ? [{ ...part, power: part.power - 1 }] : [];
      const rest = [...parts.filter((other) => other !== part), ...lowered];
      return { power: part.power, values: rest.length > 0 ? times(inner, this.column({ parts: rest })) : inner };
    });
    if (summands.length === 0) return undefined;
    if (summands.length === 1 && summands[0].power === 1) return summands[0].values;
    return combine(
      summands.map(({ values }) => values),
      summands.map(({ power }) => power),
      this.height,
    );
  }

  /** What rounding took from `values`, the column as formed in doubles. */
  lowPart({ parts }: DesignColumn, values: Float64Array): Float64Array | undefined {
    const numeric = parts.filter((part): part is NumberPart => !isIndicator(part));
    if (numeric.length <= 1 && numeric.every(({ power, shift }) => power === 1 && shift === 0)) return undefined;
    const bases = numeric.map(({ base }) => evaluate(base, this.frame));
    return tabulate(this.height, (i) => {
      if (values[i] === 0) return 0;
      let product: DoubleDouble = [1, 0];
      numeric.forEach(({ power, shift }, at) => {
        const base: DoubleDouble = [bases[at][i] - shift, sumError(bases[at][i], -shift)];
        for (let done = 0; done < power; done++) product = multiply(product, base);
      });
      return product[0] - values[i] + product[1];
    });
  }

  private codesOf({ expression, levels = [], counts = [] }: Factor) {
    const codes = levelCodes(expression, levels, this.frame);
    if (!this.fitted) return { codes, counts };
    const seen = levels.map(() => 0);
    for (const code of levelCodes(expression, levels, this.fitted)) seen[code]++;
    return {
      codes: codes.map((code) => (code === UNSEEN_CODE || seen[code] === 0 ? ANY_LEVEL_CODE : code)),
      counts: seen,
    };
  }

  private part(part: Part): Float64Array {
    if (isIndicator(part)) {
      const { codes, counts } = remembered(this.codes, part.factor, () => this.codesOf(part.factor));
      return indicator(codes, part.level, counts[part.level] / sum(counts));
    }
    const { base, power, shift } = part;
    const key = `${power} ${shift} ${sourceOf(base)}`;
    return remembered(this.numbers, key, () => shiftedPower(evaluate(base, this.frame), shift, power));
  }
}
