import { type Expression, labelOf } from "../core/formula/expression";
import type { Estimate } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import { hasClasses, ignoresLimits } from "../core/model/traits";
import { exists } from "../core/value";
import { languageOf } from "../guides";
import { decimalsFor, telling } from "../sheet/layout/number-formats";
import { levelText, named, numberText } from "./figures";
import { nameOf, unitsOfExpression } from "./names";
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
  /** The outcome without its logarithm. */
  readonly expression: Expression;
  readonly name: string;
  readonly units: Units;
  readonly isChance: boolean;
  /** The value that counts as 1, and the other. */
  readonly classes: string[];
  /** What turns a change in the index into one in the outcome's natural log. Absent unless changes are percentages. */
  readonly toLog?: number;

  constructor(private readonly model: Model) {
    const { expression, logged, isBinary, levels } = model.outcome;
    const isRate = languageOf(model).ratio === "Rate ratio";
    this.expression = logged && expression.kind === "call" ? expression.argument : expression;
    this.name = nameOf(this.expression);
    this.isChance = (isBinary && !logged && !isRate) || hasClasses(model);
    this.units = this.isChance ? SHARE_UNITS : unitsOfExpression(model, this.expression);
    this.classes = levels ?? (this.holdsBooleans() ? ["FALSE", "TRUE"] : ["0", "1"]);
    this.toLog = logged === "log10" ? Math.LN10 : logged || isRate ? 1 : undefined;
  }

  private holdsBooleans(): boolean {
    const column = this.expression.kind === "column" && this.model.scope.source.column(this.expression.name);
    return column && column.kind === "number" && column.holds === "booleans";
  }

  /** What the effects are on: `Sales`, `median Sales`, `the chance that Churned is “Yes”`. */
  subject(equation = this.classes[1]): string {
    const { options, fit } = this.model;
    const { quantile = 0.5, exposure, effect } = options;
    if (this.isChance) return `the chance that ${this.name} is ${named(equation)}`;
    if (fit.quantile)
      return quantile === 0.5 ? `median ${this.name}` : `the ${levelText(quantile)} quantile of ${this.name}`;
    if (ignoresLimits(this.model)) return `${this.name} without its limit`;
    if (effect === "conditional") return `${this.name} among rows that are not at the limit`;
    return exposure === undefined ? this.name : `${this.name} per unit of ${exposure}`;
  }

  /** For a title or a sheet's name. */
  get label(): string {
    return labelOf(this.expression);
  }

  /** What an effect comes to over `step` units of its variable. A percentage is exact: e^effect − 1. */
  change({ estimate, lower, upper }: Estimate, step = 1): Change | undefined {
    const scaled = (effect: number): number => (this.toLog ? Math.expm1(effect * step * this.toLog) : effect * step);
    if (!exists(estimate) || !Number.isFinite(scaled(estimate))) return undefined;
    const hasInterval = exists(lower) && exists(upper) && lower < upper && Number.isFinite(scaled(upper));
    if (!hasInterval) return { estimate: scaled(estimate), like: scaled(estimate) };
    const [low, high] = [scaled(lower), scaled(upper)].sort((a, b) => a - b);
    return { estimate: scaled(estimate), interval: [low, high], like: telling(scaled(estimate), (high - low) / 2) };
  }

  /** The size of a change, without its sign. */
  amount(size: number, like = size): string {
    return this.toLog ? percent(Math.abs(size), like) : this.units.difference(Math.abs(size), like);
  }

  /** `a fall of 1.8%` */
  riseOrFall({ estimate, like }: Change): string {
    return `a ${estimate < 0 ? "fall" : "rise"} of ${this.amount(estimate, like)}`;
  }

  /** `1.8% lower` */
  higherOrLower({ estimate, like }: Change): string {
    return `${this.amount(estimate, like)} ${estimate < 0 ? "lower" : "higher"}`;
  }

  /** ` (95% interval 1.5% to 2.1%)`. An interval that holds zero says which way each end goes. */
  interval({ estimate, interval, like }: Change, isNamed = true): string {
    if (!interval) return "";
    const [lower, upper] = interval;
    const ends =
      lower < 0 && upper > 0
        ? interval.map((end) => this.higherOrLower({ estimate: end, like }))
        : (estimate < 0 ? [upper, lower] : interval).map((end) => this.amount(end, like));
    const words = ends.join(" to ").replaceAll(/ percentage points?/g, "");
    return ` (${isNamed ? `${levelText(this.model.settings.level)} interval ` : ""}${words})`;
  }
}
