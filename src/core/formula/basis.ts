// Models are fitted to working columns, in which x is replaced by x − mean wherever the terms below it are in the model
// too. They span the same space as the user's columns but keep their digits: the powers of a date are all but
// parallel, those of days from mid-period are not. The binomial theorem gives the way back.
import { remembered } from "../lazy";
import { add, type DoubleDouble, multiply } from "../numeric/double-double";
import type { Dependency } from "../numeric/rank";
import { type DesignColumn, isIndicator, type NumberPart, type Part } from "./coding";
import { evaluate } from "./evaluate";
import { sourceOf } from "./expression";
import { cancellationIn, checkMagnitude, type Scale, scaleOf } from "./scale";
import type { Frame } from "./source";

/** A plain column is left as it is, which saves a copy, unless its mean is this many half-ranges from 0. */
const TOLERABLE_OFFSET = 8;
const NEGLIGIBLE_SHARE = 1e-9;
/** Stands for the intercept when absorbed groups supply it. */
const ABSORBED = -1;

/** A weighted sum of the user's columns, by their index. */
export type Combination = Map<number, DoubleDouble>;

interface WorkingBasis {
  columns: DesignColumn[];
  /** Each working column as a sum of the user's. */
  expansions: Combination[];
  /** How much longer each column's inputs are than itself. */
  cancellation: number[];
}

const keyOf = (parts: Part[]): string =>
  parts
    .filter((part) => isIndicator(part) || part.power > 0)
    .map((part) =>
      isIndicator(part) ? `${sourceOf(part.factor.expression)}=${part.level}` : `${sourceOf(part.base)}^${part.power}`,
    )
    .sort()
    .join("\n");

/** (x − m)^p = Σ C(p, q) (−m)^(p − q) x^q. Undefined if that needs a column which the model lacks. */
function expand(parts: Part[], indexOf: Map<string, number>): Combination | undefined {
  const expansion: Combination = new Map();
  const visit = (chosen: Part[], weight: DoubleDouble): boolean => {
    const part = parts.at(chosen.length);
    if (!part) {
      const index = indexOf.get(keyOf(chosen));
      if (index !== undefined) expansion.set(index, add(expansion.get(index) ?? [0, 0], weight));
      return index !== undefined;
    }
    if (isIndicator(part) || part.shift === 0) return visit([...chosen, part], weight);
    for (let power = part.power, binomial = 1, offset = weight; power >= 0; power--) {
      if (!visit([...chosen, { ...part, power }], multiply(offset, [binomial, 0]))) return false;
      binomial = (binomial * power) / (part.power - power + 1);
      offset = multiply(offset, [-part.shift, 0]);
    }
    return true;
  };
  return visit([], [1, 0]) ? expansion : undefined;
}

export function workingBasis(
  columns: DesignColumn[],
  frame: Frame,
  how: { absorbed: boolean; raw: boolean },
): WorkingBasis {
  const numberParts = (parts: Part[]) => parts.filter((part): part is NumberPart => !isIndicator(part));
  const curved = new Set(
    columns.flatMap(({ parts }) =>
      numberParts(parts)
        .filter(({ power }) => power > 1)
        .map(({ base }) => sourceOf(base)),
    ),
  );
  const scales = new Map<string, Scale & { cancellation: number }>();
  const scaleFor = ({ base }: NumberPart) =>
    remembered(scales, sourceOf(base), () => ({
      ...scaleOf(evaluate(base, frame)),
      cancellation: cancellationIn(base, frame),
    }));
  const gainsFromShift = (part: NumberPart) => {
    const { mean, halfRange } = scaleFor(part);
    return !how.raw && (curved.has(sourceOf(part.base)) || Math.abs(mean) > TOLERABLE_OFFSET * halfRange);
  };
  const cancellationOf = (part: NumberPart) => {
    const { size, halfRange, cancellation } = scaleFor(part);
    return part.power * cancellation * (part.shift === 0 || halfRange === 0 ? 1 : size / halfRange);
  };

  const indexOf = new Map(how.absorbed ? [["", ABSORBED]] : []);
  const basis: WorkingBasis = { columns: [], expansions: [], cancellation: [] };
  columns.forEach((column, index) => {
    let { parts } = column;
    checkMagnitude(
      column.name,
      numberParts(parts).reduce((size, part) => size * scaleFor(part).size ** part.power, 1),
      parts.flatMap(({ factor }) => factor.variables),
    );
    indexOf.set(keyOf(parts), index);
    for (const part of numberParts(parts).filter(gainsFromShift)) {
      const shifted = parts.map((other) => (other === part ? { ...part, shift: scaleFor(part).mean } : other));
      if (expand(shifted, indexOf)) parts = shifted;
    }
    const expansion = expand(parts, indexOf)!;
    expansion.delete(ABSORBED);
    basis.columns.push({ ...column, parts });
    basis.expansions.push(expansion);
    basis.cancellation.push(numberParts(parts).reduce((total, part) => total + cancellationOf(part), 0) || 1);
  });
  return basis;
}

/** Σ weight × combination, less the entries that cancel. */
function total(summands: [DoubleDouble, Combination][]): Combination {
  const sums: Combination = new Map();
  const sizes = new Map<number, number>();
  for (const [weight, combination] of summands) {
    for (const [index, entry] of combination) {
      const product = multiply(weight, entry);
      sums.set(index, add(sums.get(index) ?? [0, 0], product));
      sizes.set(index, (sizes.get(index) ?? 0) + Math.abs(product[0]));
    }
  }
  return new Map([...sums].filter(([index, [sum]]) => Math.abs(sum) > NEGLIGIBLE_SHARE * sizes.get(index)!));
}

/** Rewrites the kept working columns, and the user's dropped columns, as sums of the user's kept columns. */
export function withoutDropped(
  expansions: Combination[],
  dependencies: Dependency[],
): { kept: Combination[]; aliases: Map<number, Combination> } {
  const kept: Combination[] = [];
  const aliases = new Map<number, Combination>();
  const asKept = (index: number): Combination => aliases.get(index) ?? new Map([[index, [1, 0]]]);
  expansions.forEach((expansion, index) => {
    const dependency = dependencies.find(({ column }) => column === index);
    if (!dependency) {
      kept.push(total([...expansion].map(([other, weight]) => [weight, asKept(other)])));
      return;
    }
    // Z = X + lower terms = Σ weight × kept Z, so X = Σ weight × kept Z − lower terms.
    const fromKept = Array.from(dependency.weights, (weight, at): [DoubleDouble, Combination] => [
      [weight, 0],
      kept[at],
    ]);
    const lower = [...expansion].filter(([other]) => other !== index);
    const lessLower = lower.map(([other, [high, low]]): [DoubleDouble, Combination] => [[-high, -low], asKept(other)]);
    aliases.set(index, total([...fromKept, ...lessLower]));
  });
  return { kept, aliases };
}
