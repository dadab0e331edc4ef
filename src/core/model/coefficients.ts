// The coefficients that a user reads, as functions of a fit's parameters.
import type { Design } from "../design/design";
import type { Equation } from "../design/equation";
import type { Fit, Index, Reported } from "../estimators/fit";
import { withoutDropped } from "../formula/basis";
import type { DesignColumn } from "../formula/coding";
import { add, type DoubleDouble, multiply } from "../numeric/double-double";
import { listed, quote } from "../text";

export type Coefficient = Reported;

function whyDropped(column: DesignColumn, others: DesignColumn[], { absorbed }: Equation): string {
  const names = others.filter(({ term }) => term).map(({ name }) => quote(name));
  const groups = absorbed ? [`the groups of ${quote(absorbed.name)}`] : [];
  const constant = absorbed ? `does not vary within ${quote(absorbed.name)}` : "is the same in every row used";
  const isEmptyCell = others.length === 0 && !absorbed && column.parts.length > 1;
  const why =
    names.length > 0
      ? `can be worked out from ${listed([...names, ...groups], "and", 4)}`
      : isEmptyCell
        ? "occurs in no row"
        : constant;
  return `${quote(column.name)} ${why}, so it has no effect of its own to measure.`;
}

/** @param before How many coefficients come before this index's. */
function indexCoefficients(
  equation: Equation,
  { parameters, lowParts }: Fit,
  { label, first }: Index,
  before: number,
): Coefficient[] {
  const { columns } = equation.coding;
  const { kept, aliases } = withoutDropped(equation.expansions, equation.span.dependencies);
  return columns.map((column, j): Coefficient => {
    const named = { name: label === undefined ? column.name : `${label} / ${column.name}`, column, indexLabel: label };
    const gradient = new Float64Array(parameters.length);
    const alias = aliases.get(j);
    if (alias) {
      const others = [...alias.keys()].sort((a, b) => a - b).map((other) => columns[other]);
      const weights = [...alias].map(([other, [weight]]) => [before + other, weight] as const);
      return {
        ...named,
        estimate: { reason: whyDropped(column, others, equation) },
        gradient,
        alias: new Map(weights),
      };
    }
    let estimate: DoubleDouble = [0, 0];
    kept.forEach((expansion, at) => {
      const weight = expansion.get(j);
      if (!weight) return;
      gradient[first + at] = weight[0];
      estimate = add(estimate, multiply(weight, [parameters[first + at], lowParts?.[first + at] ?? 0]));
    });
    return { ...named, estimate: estimate[0], gradient };
  });
}

export function coefficientsOf({ equations }: Design, fit: Fit): Coefficient[] {
  const { parameters, indices, ancillary = [] } = fit;
  const coefficients: Coefficient[] = [];
  for (const index of indices)
    coefficients.push(...indexCoefficients(equations[index.equation], fit, index, coefficients.length));
  const others = ancillary.map(({ name, value, slope }, at): Coefficient => {
    const gradient = new Float64Array(parameters.length);
    gradient[parameters.length - ancillary.length + at] = slope;
    return { name, estimate: value, gradient };
  });
  const all = [...coefficients, ...others];
  return fit.restate?.(all) ?? all;
}
