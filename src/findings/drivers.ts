import type { Factor, Term } from "../core/formula/coding";
import { isVariable } from "../core/formula/derivative";
import { type Expression, labelOf, partsOf, sourceOf } from "../core/formula/expression";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { evaluate } from "../core/formula/evaluate";
import { standardDeviation, sum } from "../core/numeric/vectors";
import { exists } from "../core/value";
import type { EffectRow } from "../tables/effects";
import { jointTest } from "../tables/joint-test";
import type { Analysis } from "./analysis";
import { cautiousP } from "../tables/cautious";
import { meanOf } from "../core/numeric/summaries";
import { nameOf, unitsOfExpression } from "../words/names";
import { roundStep } from "../words/units";

/** Something that can move by itself in a model: a column, a lag, a trend or a category. */
export interface Driver {
  expression: Expression;
  name: string;
  /** For a category. */
  factor?: Factor;
  /** Every term that involves it. */
  terms: Term[];
  /** One, or one for each level but the base. With several classes, those of the class that it moves most. */
  effects: EffectRow[];
  /** How far it moves the outcome across the rows: the standard deviation of its share in the prediction. */
  strength: number;
  /** That it has no part in the model. */
  p?: number;
  /** `weak` passes the usual bar alone, but not once the number of drivers is allowed for. */
  evidence: "clear" | "weak" | "none" | "untested";
}

type Candidate = Pick<Driver, "expression" | "factor" | "terms">;

function candidatesOf({ coding }: Model): Candidate[] {
  const found = new Map<string, Candidate>();
  for (const factor of coding.factors) {
    const terms = coding.terms.filter(({ factors }) => factors.includes(factor));
    for (const expression of factor.levels
      ? [factor.expression]
      : partsOf(factor.expression, isVariable).filter(isVariable)) {
      const candidate = remembered(found, sourceOf(expression), () => ({
        expression,
        factor: factor.levels && factor,
        terms: [],
      }));
      candidate.terms = [...new Set([...candidate.terms, ...terms])];
    }
  }
  return [...found.values()];
}

export const effectsOf = ({ expression, factor }: Candidate, effects: EffectRow[]): EffectRow[] =>
  effects.filter(
    ({ variable, kind }) => variable === labelOf(expression) && (kind === "level") === (factor !== undefined),
  );

/** A U shape has no average slope, so a curve is measured by its terms themselves. */
function curveStrength({ equation, fit }: Model, { terms }: Candidate): number {
  const own = equation.described.flatMap(({ term }, j) =>
    term?.factors.length === 1 && terms.includes(term) ? [j] : [],
  );
  if (own.length < 2 || !fit.responses[0].isLinear) return 0;
  const shareAt = (i: number): number =>
    own.reduce((total, j) => total + fit.parameters[j] * equation.columns[j][i], 0);
  const centre = meanOf(equation.y.length, shareAt);
  return Math.sqrt(meanOf(equation.y.length, (i) => (shareAt(i) - centre) ** 2));
}

function strengthOf(model: Model, candidate: Candidate, effects: EffectRow[]): number {
  const sizes = effects.map(({ estimate }) => (exists(estimate) ? estimate : 0));
  if (!candidate.factor) {
    const [{ kind, spread }] = effects;
    const deviation = kind === "binary" ? standardDeviation(evaluate(candidate.expression, model.frame)) : spread;
    return Math.max(Math.abs(sizes[0]) * deviation, curveStrength(model, candidate));
  }
  const { counts = [], base = 0 } = candidate.factor;
  const shares = counts.filter((_, level) => level !== base).map((count) => count / sum(counts));
  const centre = sum(sizes.map((size, at) => size * shares[at]));
  return Math.sqrt(Math.max(0, sum(sizes.map((size, at) => size * size * shares[at])) - centre ** 2));
}

/** Where too few clusters allow no joint test, the best of the driver's effects stands in, by Bonferroni's rule. */
function pOf(model: Model, { terms }: Candidate, effects: EffectRow[]): number | undefined {
  if (!model.fit.precision) return undefined;
  const { p, df1 } = jointTest(model, terms);
  if (df1 > 1 && exists(p)) return cautiousP(model, terms);
  if (exists(p)) return p;
  const singles = effects.map((effect) => effect.p).filter(exists);
  return singles.length > 0 ? Math.min(1, Math.min(...singles) * singles.length) : undefined;
}

/** With the overall test against them, single drivers must be this many times clearer. */
const BAR_WITHOUT_OVERALL = 5;

/** In an exact fit, a driver with less than this share of the outcome's spread has no part in it. */
const ROUND_OFF = 1e-10;

/** Holm's step-down rule, so that noise among many drivers does not become a finding. */
function judged(drivers: Omit<Driver, "evidence">[], analysis: Analysis): Driver[] {
  const { alpha } = analysis;
  const ascending = drivers.flatMap(({ p }) => p ?? []).sort((a, b) => a - b);
  const isOverallAgainst = drivers.length > 1 && (analysis.overallP() ?? 0) >= alpha;
  const bar = isOverallAgainst ? alpha / BAR_WITHOUT_OVERALL : alpha;
  const firstToFail = ascending.find((p, rank) => p * (ascending.length - rank) >= bar) ?? Infinity;
  const { fit, equation } = analysis.model;
  const isTestable = fit.precision !== undefined && !fit.isExact && fit.df > 0;
  const evidenceOf = (p = 1): Driver["evidence"] =>
    p < Math.min(firstToFail, alpha) ? "clear" : p < alpha ? "weak" : "none";
  const roundOff = fit.isExact ? ROUND_OFF * standardDeviation(equation.y) : 0;
  return drivers.map((driver) => ({
    ...driver,
    evidence: isTestable ? evidenceOf(driver.p) : driver.strength < roundOff ? "none" : "untested",
  }));
}

/** The variables whose effect has no figure, and why. */
export function unmeasuredOf({
  model,
  allEffects,
}: Analysis): { expression: Expression; reason: string; p?: number }[] {
  return candidatesOf(model).flatMap((candidate) => {
    const estimates = effectsOf(candidate, allEffects()).map(({ estimate }) => estimate);
    const [first] = estimates;
    if (typeof first !== "object" || estimates.some(exists)) return [];
    return { expression: candidate.expression, reason: first.reason, p: cautiousP(model, candidate.terms) };
  });
}

/** Strongest first. One whose effect the data do not determine is not among them. */
export function driversOf(analysis: Analysis): Driver[] {
  const { model } = analysis;
  const all = analysis.allEffects();
  const drivers = candidatesOf(model).flatMap((candidate) => {
    const own = effectsOf(candidate, all);
    if (!own.some(({ estimate }) => exists(estimate))) return [];
    const [strongest] = model.fit.responses
      .map(({ label }) => own.filter(({ response }) => response === label))
      .map((effects) => ({ effects, strength: strengthOf(model, candidate, effects) }))
      .sort((a, b) => b.strength - a.strength);
    return { ...candidate, ...strongest, name: nameOf(candidate.expression), p: pOf(model, candidate, own) };
  });
  return judged(drivers, analysis).sort((a, b) => b.strength - a.strength);
}

/** A change in a driver that is easy to picture. */
export interface DriverStep {
  /** In the units of the driver's effect. */
  step: number;
  /** `1%`, `$100`, `1 year`. Absent for a change of level. */
  size?: string;
}

export function moveOf({ model, outcome }: Analysis, { expression }: Driver, { kind, spread }: EffectRow): DriverStep {
  if (kind === "level" || kind === "binary") return { step: 1 };
  if (kind === "log")
    return outcome.toLog ? { step: Math.log(1.01), size: "1%" } : { step: Math.log(1.1), size: "10%" };
  if (expression.kind === "call" && expression.name === "trend") return { step: 1, size: "1 year" };
  const step = roundStep(spread);
  return { step, size: unitsOfExpression(model, expression).step(step) };
}
