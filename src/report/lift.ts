import { hasNaturalFirst } from "../core/data/levels";
import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { type Factor, isIndicator, type Part } from "../core/formula/coding";
import { spelling } from "../core/model/formula-for";
import type { Model } from "../core/model/model";
import { isZeroOrOne } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import type { CoefficientRow } from "../tables/coefficients";
import type { Analysis } from "./analysis";
import { levelWords } from "./words/names";

/** The two sides of a comparison: control and treated, or before and after. */
export interface Sides {
  name: string;
  labels: [from: string, to: string];
  /** Along the sample's rows: 0 or 1 for a side, and −1 for a row on neither. */
  sideAt(at: number): number;
}

/** How much more the outcome changed in one group than in its control: a difference in differences. */
export interface Lift {
  group: Sides;
  period: Sides;
  coefficient: CoefficientRow;
  /** −1 where the coefficient is measured from the wrong side. */
  sign: number;
}

/** A base such as "After" or "Treated" would turn the lift round, so a level that is first by its meaning leads. */
const isTurned = ({ levels, base }: Factor): boolean => levels?.length === 2 && base !== 0 && hasNaturalFirst(levels);

function sidesOf(model: Model, part: Part, name: string): Sides | undefined {
  const { factor } = part;
  if (!isIndicator(part)) {
    const values = evaluate(factor.expression, model.frame);
    return isZeroOrOne(values) ? { name, labels: ["0", "1"], sideAt: (at) => values[at] } : undefined;
  }
  if (part.level === factor.base) return undefined;
  const pair = isTurned(factor) ? [part.level, factor.base!] : [factor.base!, part.level];
  const codes = levelCodes(factor.expression, factor.levels!, model.frame);
  const [from, to] = pair.map((level) => levelWords(model, factor, level));
  return { name, labels: [from, to], sideAt: (at) => pair.indexOf(codes[at]) };
}

/** One for each treated group and later period. */
export function liftsOf({ model, coefficients }: Analysis, goal: { group: string; period: string }): Lift[] {
  const names = [goal.group, goal.period].map((name) => spelling(model.table, name));
  const lifts = coefficients().flatMap((coefficient) => {
    const parts = coefficient.column?.parts ?? [];
    const own = names.map((name) => parts.find(({ factor }) => factor.variables.includes(name)));
    if (parts.length !== 2 || !own[0] || !own[1] || coefficient.equation !== undefined) return [];
    const [group, period] = own.map((part, at) => sidesOf(model, part!, names[at]));
    const sign = isTurned(own[0].factor) === isTurned(own[1].factor) ? 1 : -1;
    return group && period ? [{ group, period, coefficient, sign }] : [];
  });
  if (lifts.length > 0) return lifts;
  const cause = `The lift cannot be measured, since the model does not compare the groups of ${names[0]} across the periods of ${names[1]}.`;
  return refuse("no-lift", cause, "Add both as categories, with their interaction.");
}
