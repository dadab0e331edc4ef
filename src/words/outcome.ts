import { type Expression, labelOf } from "../core/formula/expression";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { ignoresLimits } from "../core/model/traits";
import { exists } from "../core/value";
import { type OutcomeFacts, outcomeFacts } from "../findings/outcome";
import { capitalised, intervalName, levelText, named, numberText, spanText } from "./figures";
import { isPlural, nameOf, oneOf, unitsOfExpression } from "./names";
import { decimalsFor, telling } from "./precision";
import { SHARE_UNITS, type Units } from "./units";

/** A change in the outcome as it is spoken of: in its units, or as a share of it. */
export interface Change {
  estimate: number;
  interval?: [lower: number, upper: number];
  /** All three are shown with the decimals that suit a number of this size. */
  like: number;
}

function percent(share: number, like: number): string {
  const decimals = Math.abs(like) >= 1 ? 0 : Math.max(1, decimalsFor(100 * like, 2));
  return `${numberText(100 * share, decimals)}%`;
}

/** Puts the outcome, and changes in it, into words. */
export class OutcomeWords {
  readonly name: string;
  readonly units: Units;
  private readonly facts: OutcomeFacts;

  /** @param predicted What predictions are of, to speak of those and not of effects. */
  constructor(
    private readonly model: Model,
    private readonly predicted?: Expression,
  ) {
    this.facts = { ...outcomeFacts(model), ...(predicted && { expression: predicted }) };
    this.name = nameOf(this.facts.expression);
    this.units = this.facts.isChance ? SHARE_UNITS : unitsOfExpression(model, this.facts.expression);
  }

  /** What the effects are on: `Sales`, `median Sales`, `the chance that Churned is “Yes”`. */
  subject(equation = this.facts.classes[1]): string {
    const { quantile, limits } = this.model.fit;
    const { exposure, trials } = this.model.settings;
    if (trials !== undefined) return `the rate of ${this.name} out of ${trials}`;
    if (this.facts.isChance) return `the chance that ${this.name} is ${named(equation)}`;
    if (quantile)
      return quantile === 0.5 ? `median ${this.name}` : `the ${levelText(quantile)} quantile of ${this.name}`;
    if (ignoresLimits(this.model)) return `${this.name} without its limit`;
    if (limits?.effect === "conditional") return `${this.name} among rows that are not at the limit`;
    // A prediction is for a row's whole exposure.
    return exposure === undefined || this.predicted ? this.name : `${this.name} per ${oneOf(exposure)}`;
  }

  /** `Average Sales`, `Share of Churned “Yes”` */
  get average(): string {
    return this.facts.isClass ? `Share of ${this.name} ${named(this.facts.classes[1])}` : `Average ${this.name}`;
  }

  /** For a title or a sheet's name. */
  get label(): string {
    return labelOf(this.facts.expression);
  }

  /** `Sales are`, `the chance that Churned is “Yes” is` */
  is(equation?: string): string {
    const subject = this.subject(equation);
    return `${subject} ${isPlural(subject) ? "are" : "is"}`;
  }

  /** A clause as a sentence. If the outcome's name opens it, that stays as the user spelled it. */
  opening(clause: string): string {
    return clause.startsWith(`${this.name} `) ? clause : capitalised(clause);
  }

  /** A percentage is exact: e^effect − 1. */
  change({ estimate, lower, upper }: Estimate): Change | undefined {
    const { toLog } = this.facts;
    const scaled = (effect: number): number => (toLog ? Math.expm1(effect * toLog) : effect);
    if (!exists(estimate) || !Number.isFinite(scaled(estimate))) return undefined;
    const size = scaled(estimate);
    const [low, high] = exists(lower) && exists(upper) ? [scaled(lower), scaled(upper)].sort((a, b) => a - b) : [];
    if (!(low < high && Number.isFinite(high))) return { estimate: size, like: size };
    // A percentage is told more roundly than an amount.
    const like = Math.max(telling(size, (high - low) / 2), toLog ? Math.min(Math.abs(size), 50 * (high - low)) : 0);
    return { estimate: size, interval: [low, high], like };
  }

  /** The size of a change, without its sign. */
  amount(size: number, like = size, inUnits: Units["end"] = this.units.difference): string {
    return this.facts.toLog ? percent(Math.abs(size), like) : inUnits(Math.abs(size), like);
  }

  /** `1.8% lower` */
  higherOrLower({ estimate, like }: Change, inUnits?: Units["end"]): string {
    return `${this.amount(estimate, like, inUnits)} ${estimate < 0 ? "lower" : "higher"}`;
  }

  /** ` (likely 1.5 to 2.1%)`. An interval that holds zero says which way each end goes. */
  interval({ estimate, interval, like }: Change, isNamed = true): string {
    if (!interval) return "";
    const [lower, upper] = interval;
    const ends =
      lower < 0 && upper > 0
        ? interval.map((end) => this.higherOrLower({ estimate: end, like }, this.units.end))
        : (estimate < 0 ? [upper, lower] : interval).map((end) => this.amount(end, like, this.units.end));
    return ` (${isNamed ? `${intervalName(this.model)} ` : ""}${spanText(ends)})`;
  }
}
