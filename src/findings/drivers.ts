import { columnsOf } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { hasClasses } from "../core/model/traits";
import { standardDeviation } from "../core/numeric/vectors";
import { fold } from "../core/text";
import { exists } from "../core/value";
import { jointP } from "../tables/joint-test";
import { passesHolm } from "../tables/holm";
import { effectsOf, type Mover, moverP, moversOf, strengthOf } from "../tables/movers";
import type { Effect } from "./effects";
import { alphaOf, type Evidence, evidenceOf, type Significance } from "./evidence";

/** A variable whose effect the model measures. */
export interface Driver extends Mover {
  /** One, or one for each level but the base. With several classes, those of the class that it moves most. */
  effects: Effect[];
  strength: number;
  /** That it has no part in the model. */
  p?: number;
  /** `weak` passes the usual bar alone, but not once the number of drivers is allowed for. */
  evidence: Evidence | "weak";
}

/** With the overall test against them, single drivers must be this many times clearer. */
const BAR_WITHOUT_OVERALL = 5;

/** In an exact fit, a driver with less than this share of the outcome's spread has no part in it. */
const ROUND_OFF = 1e-10;

/** So that noise among many drivers does not become a finding. */
function judgedTogether(model: Model, drivers: Omit<Driver, "evidence">[], overall: () => Significance): Driver[] {
  const { fit, equation } = model;
  const isOverallAgainst = drivers.length > 1 && overall().evidence === "none";
  const passes = passesHolm(
    drivers.flatMap(({ p }) => p ?? []),
    alphaOf(model) / (isOverallAgainst ? BAR_WITHOUT_OVERALL : 1),
  );
  const isTestable = fit.precision !== undefined && !fit.isExact && fit.df > 0;
  const tested = (p = 1): Driver["evidence"] =>
    passes(p) ? "clear" : evidenceOf(model, p) === "clear" ? "weak" : "none";
  const roundOff = fit.isExact ? ROUND_OFF * standardDeviation(equation.y) : 0;
  return drivers.map((driver) => ({
    ...driver,
    evidence: isTestable ? tested(driver.p) : driver.strength < roundOff ? "none" : "untested",
  }));
}

/** Strongest first. One whose effect the data do not determine is not among them. */
export function driversOf(model: Model, all: Effect[], overall: () => Significance): Driver[] {
  const drivers = moversOf(model).flatMap((mover) => {
    const own = effectsOf(mover, all);
    if (!own.some(({ estimate }) => exists(estimate))) return [];
    const [strongest] = model.fit.responses
      .map(({ label }) => own.filter(({ response }) => response === label))
      .map((effects) => ({ effects, strength: strengthOf(model, mover, effects) }))
      .sort((a, b) => b.strength - a.strength);
    return { ...mover, ...strongest, p: moverP(model, mover, own) };
  });
  return judgedTogether(model, drivers, overall).sort((a, b) => b.strength - a.strength);
}

/** With several classes: the driver's effect on the one that moves most the other way. */
export function counterpartOf(model: Model, driver: Driver, all: Effect[]): Effect | undefined {
  const [own, ...levels] = driver.effects;
  if (!hasClasses(model) || levels.length > 0 || !exists(own.estimate)) return undefined;
  const sign = Math.sign(own.estimate);
  return effectsOf(driver, all).sort((a, b) => sign * (Number(a.estimate) - Number(b.estimate)))[0];
}

export interface Unmeasured extends Mover {
  reason: string;
  /** Of a link, whatever its size. */
  evidence: Evidence;
}

/** The variables whose effect has no figure. */
export function unmeasuredOf(model: Model, all: Effect[]): Unmeasured[] {
  return moversOf(model).flatMap((mover) => {
    const estimates = effectsOf(mover, all).map(({ estimate }) => estimate);
    const [first] = estimates;
    if (typeof first !== "object" || estimates.some(exists)) return [];
    return { ...mover, reason: first.reason, evidence: evidenceOf(model, jointP(model, mover.terms)) };
  });
}

export const readsAny = ({ expression }: Mover, columns: string[]): boolean =>
  columnsOf(expression).some((name) => columns.map(fold).includes(fold(name)));
