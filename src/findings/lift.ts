import { hasNaturalFirst } from "../core/data/levels";
import { spelling } from "../core/design/formula-for";
import { type Factor, isIndicator, type Part } from "../core/formula/coding";
import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { isZeroOrOne } from "../core/numeric/vectors";
import { bracketed } from "../core/options/quoting";
import { refuse } from "../core/refusal";
import { combination } from "../tables/combination";
import { levelWords } from "../words/names";

/** The two sides of a comparison: control and treated, or before and after. */
interface Sides {
  name: string;
  labels: string[];
  /** Along the sample's rows: 0 or 1 for a side, and −1 for a row on neither. */
  sideAt(at: number): number;
  /** How a part of a design column changes from the first side to the second. */
  changeOf(part: Part): number;
}

/** How much more the outcome changed in one group than in its control: a difference in differences. */
export interface Lift {
  group: Sides;
  period: Sides;
  /** On the model's own scale. */
  size: Estimate;
}

const MOST_LIFTS = 6;

/** Each level against the base. A base such as "After" would turn the lift round, so a natural first leads. */
function sidesOf(model: Model, factor: Factor, name: string): Sides[] {
  const { expression, levels, base = 0 } = factor;
  if (!levels) {
    const values = evaluate(expression, model.frame);
    return isZeroOrOne(values) ? [{ name, labels: ["0", "1"], sideAt: (at) => values[at], changeOf: () => 1 }] : [];
  }
  const codes = levelCodes(expression, levels, model.frame);
  const from = levels.length === 2 && hasNaturalFirst(levels) ? 0 : base;
  return [...levels.keys()]
    .filter((to) => to !== from)
    .map((to) => ({
      name,
      labels: [from, to].map((level) => levelWords(model, factor, level)),
      sideAt: (at) => [from, to].indexOf(codes[at]),
      changeOf: (part) => (isIndicator(part) ? Number(part.level === to) - Number(part.level === from) : 0),
    }));
}

/** One for each treated group and later period, as far as a reader could follow. */
export function liftsOf(model: Model, goal: { group: string; period: string }): Lift[] {
  const names = [goal.group, goal.period].map((name) => spelling(model.table, name));
  const found = model.coding.terms
    .map((term) => ({
      term,
      own: names.flatMap((name) => term.factors.find(({ variables }) => variables.includes(name)) ?? []),
    }))
    .filter(({ own }) => new Set(own).size === 2);
  const [{ term, own } = { term: undefined, own: [] }, ...further] = found;
  const [groups = [], periods = []] = own.map((factor, at) => sidesOf(model, factor, names[at]));
  if (term?.factors.length !== 2 || further.length > 0 || groups.length * periods.length === 0 || hasClasses(model)) {
    const cause = `The lift cannot be measured as one figure, since the model has no plain comparison of ${names[0]} across ${names[1]}.`;
    refuse("no-lift", cause, "Use both as categories, with just their own interaction.");
  }
  const pairs = groups.flatMap((group) => periods.map((period) => ({ group, period })));
  return pairs.slice(0, MOST_LIFTS).map(({ group, period }) => {
    // Whatever the coding, only the interaction's columns are left when the four corners are differenced.
    const sum = model.coefficients.flatMap(({ name, column }) => {
      if (column?.term !== term) return [];
      const [ofGroup, ofPeriod] = own.map((factor) => column.parts.find((part) => part.factor === factor)!);
      const weight = group.changeOf(ofGroup) * period.changeOf(ofPeriod);
      return weight === 0 ? [] : `${weight < 0 ? "-" : "+"} ${bracketed(name)}`;
    });
    return { group, period, size: combination(model, `0 ${sum.join(" ")}`) };
  });
}
