// What each channel brought in. The figures are those of OLS.CONTRIBUTIONS, and their ranges allow for the shapes too.
import { formsOf } from "../advice/draft/terms";
import type { Goal } from "../advice/request";
import { spelling } from "../core/design/formula-for";
import { involves } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { column, isCall } from "../core/formula/expression";
import { criticalValue } from "../core/inference/estimates";
import { retransformation } from "../core/inference/retransformation";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { sum } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { contributionsOf } from "../tables/contributions";
import { spendingPosterior, type Spread } from "../tables/spending";

export interface Brought {
  estimate: number;
  interval?: [lower: number, upper: number];
  spent: number;
}

export interface Channel extends Brought {
  name: string;
}

/** With few channels the prior hardly counts, and the estimate lies near the middle of its range. */
function rangeOf(model: Model, estimate: number, { mean: centre, deviation }: Spread, df: number): [number, number] {
  const reach = criticalValue(model, df) * deviation;
  return [Math.min(centre - reach, estimate), Math.max(centre + reach, estimate)];
}

export interface Spending {
  /** The largest contribution first. */
  channels: Channel[];
  total?: Brought;
  /** Channels that the model has no figure for. */
  unmeasured: string[];
}

function spendingIn(model: Model, typed: string[]): Spending {
  const names = typed.map((name) => spelling(model.table, name));
  const found = contributionsOf(model).filter(
    ({ variable, estimate, total }) => names.includes(variable) && exists(estimate) && Number(total) > 0,
  );
  const measured = found.map(({ variable }) => variable);
  const isAdditive = model.fit.residuals && !model.equation.weights && !retransformation(model) && model.fit.df > 0;
  const isShaped = measured.every((name) =>
    formsOf(model.formula.terms, name).some((form) => isCall(form, "saturate")),
  );
  const posterior = found.length > 0 && isAdditive && isShaped ? spendingPosterior(model, measured) : undefined;
  const channels = found.map(({ variable, estimate, lower, upper, total }, at): Channel => {
    const own: Brought["interval"] = exists(lower) && exists(upper) ? [lower, upper] : undefined;
    const interval = posterior ? rangeOf(model, Number(estimate), posterior.channels[at], posterior.df) : own;
    return { name: variable, estimate: Number(estimate), spent: Number(total), interval };
  });
  const [estimate, spent] = (["estimate", "spent"] as const).map((key) => sum(channels.map((one) => one[key])));
  return {
    channels: channels.sort((a, b) => b.estimate - a.estimate),
    total: posterior && { estimate, spent, interval: rangeOf(model, estimate, posterior.total, posterior.df) },
    unmeasured: names.filter((name) => !measured.includes(name)),
  };
}

const known = new WeakMap<Model, Spending>();

export const spendingOf = (model: Model, channels: string[]): Spending =>
  remembered(known, model, () => spendingIn(model, channels));

/** The channels whose range holds zero, which are then not clear, whatever their coefficients say. */
export function doubtfulChannels(model: Model, goal: Goal): string[] {
  const { channels = [] } = (goal.kind === "spending" && attempt(() => spendingOf(model, goal.channels)).value) || {};
  return channels.flatMap(({ name, interval }) => (interval && interval[0] <= 0 && interval[1] >= 0 ? name : []));
}

/** A channel that enters as b × saturate(carry(x, rate), half), and in no other way. */
export function channelCurve({ coding, coefficients, frame }: Model, name: string) {
  const [factor, ...others] = coding.factors.filter(({ variables }) => variables.includes(name));
  const own = coefficients.filter(({ column: described }) => described && involves(described, name));
  if (others.length > 0 || own.length !== 1 || !isCall(factor.expression, "saturate") || !exists(own[0].estimate))
    return undefined;
  const {
    argument,
    constants: [half],
  } = factor.expression;
  const [rate = 0] = isCall(argument, "carry") ? argument.constants : [];
  const top = own[0].estimate;
  return {
    top,
    rate,
    half,
    carried: evaluate(argument, frame),
    spent: evaluate(column(name), frame),
    /** What a period brings in once the same is spent in every one. */
    steady: (spent: number) => (top * spent) / (spent + half * (1 - rate)),
  };
}
