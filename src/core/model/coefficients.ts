// The coefficients that a user reads, as functions of a fit's parameters.
import type { Fit } from "../estimators/estimator";
import { type Combination, withoutDropped } from "../formula/basis";
import type { DesignColumn } from "../formula/coding";
import { add, type DoubleDouble, multiply } from "../numeric/double-double";
import { listed, quote } from "../text";
import type { Value } from "../value";
import type { Design } from "./design";

export interface Coefficient {
  name: string;
  /** Absent for an ancillary parameter. */
  column?: DesignColumn;
  equation?: string;
  estimate: Value;
  /** Its derivative by each parameter; all 0 for a dropped term. */
  gradient: Float64Array;
  /** For a dropped term: its column as a weighted sum of other coefficients' columns, by their index. */
  alias?: Map<number, number>;
}

function whyDropped(column: DesignColumn, others: DesignColumn[], { absorbed }: Design): string {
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

export function coefficientsOf(
  columns: DesignColumn[],
  expansions: Combination[],
  design: Design,
  fit: Fit,
): Coefficient[] {
  const { kept, aliases } = withoutDropped(expansions, design.ols.dependencies);
  const { parameters, lowParts, equations = [undefined], ancillary = [] } = fit;

  const coefficients = equations.flatMap((equation, position) =>
    columns.map((column, index): Coefficient => {
      const named = { name: equation === undefined ? column.name : `${equation} / ${column.name}`, column, equation };
      const gradient = new Float64Array(parameters.length);
      const alias = aliases.get(index);
      if (alias) {
        const reason = whyDropped(
          column,
          [...alias.keys()].sort((a, b) => a - b).map((other) => columns[other]),
          design,
        );
        const weights = [...alias].map(([other, [weight]]) => [position * columns.length + other, weight] as const);
        return { ...named, estimate: { reason }, gradient, alias: new Map(weights) };
      }
      let estimate: DoubleDouble = [0, 0];
      kept.forEach((expansion, at) => {
        const weight = expansion.get(index);
        if (!weight) return;
        const parameter = position * kept.length + at;
        gradient[parameter] = weight[0];
        estimate = add(estimate, multiply(weight, [parameters[parameter], lowParts?.[parameter] ?? 0]));
      });
      return { ...named, estimate: estimate[0], gradient };
    }),
  );

  const others = ancillary.map(({ name, value, slope }, at): Coefficient => {
    const gradient = new Float64Array(parameters.length);
    gradient[equations.length * kept.length + at] = slope;
    return { name, estimate: value, gradient };
  });
  return [...coefficients, ...others];
}
