// Several units over time. Clusters judge a term by how units differ, so one that rests on very few units is judged by
// how each moves over time instead.
import type { NamedGroups } from "../../core/design/equation";
import type { Factor, Term } from "../../core/formula/coding";
import { isCall } from "../../core/formula/expression";
import { degreesOf } from "../../core/inference/estimates";
import { standardErrorsOf } from "../../core/inference/standard-errors";
import type { Model } from "../../core/model/model";
import { fTail } from "../../core/numeric/distributions";
import { demean, type Groups, groupSizes } from "../../core/numeric/groups";
import { dot } from "../../core/numeric/vectors";
import { accepts } from "../../core/settings/resolve";
import { exists } from "../../core/value";
import { residualValues } from "../../tables/by-row";
import { followsErrorAdvice } from "../choices/errors";
import type { WizardDecision } from "../draft/draft";
import { formsOf } from "../draft/terms";
import { findColumn } from "../profile";
import { calendarDecisions } from "./calendar";
import { asLevels, type Chronology, type Pattern, patternOf, valuesAlong } from "./chronology";
import type { Situation } from "./decider";
import { canCarryOver, carryOver } from "./series";

/** With fewer degrees of freedom, a clustered interval is too wide to show anything. */
const LEAST_CLUSTER_DF = 3;
/** Each unit or period that is listed is a column of the fit. */
const MOST_LISTED = 120;
const SHARED_LEVEL = 0.01;

interface Panel extends Chronology {
  units: NamedGroups;
  /** The terms that vary in this way. */
  terms(pattern: Pattern): Term[];
}

const reads = ({ factors }: Term, name: string): boolean => factors.every(({ variables }) => variables.includes(name));

/** Whether the clusters leave each of the term's coefficients with no error, or with next to no degrees of freedom. */
function isThin(model: Model, term: Term): boolean {
  const own = model.coefficients.filter(({ column, estimate }) => column?.term === term && exists(estimate));
  const gradients = own.map(({ gradient }) => gradient);
  const errors = standardErrorsOf(model, gradients);
  const measured = gradients.filter((_, at) => exists(errors[at]));
  return own.length > 0 && degreesOf(model, measured).every((df) => df < LEAST_CLUSTER_DF);
}

/** Whether the units' values are high and low in the same periods: an F-test of the periods' means. */
function movesTogether({ periods, units }: Panel, along: Float64Array): boolean {
  const within = (groups: Groups, values: Float64Array) => demean(groups, groupSizes(groups), values).within;
  const own = within(units, along);
  const rest = within(periods, own);
  const [df1, df2] = [periods.count - 1, own.length - units.count - periods.count + 1];
  return df2 > 0 && fTail(((dot(own, own) / dot(rest, rest) - 1) * df2) / df1, df1, df2) < SHARED_LEVEL;
}

/** No series can judge a trait, other than the unit's own level. */
function restsOnFewUnits({ model, units, terms }: Panel): boolean {
  const judged = [...terms("step"), ...terms("varying"), ...terms("trait").filter((term) => reads(term, units.name))];
  return model.design.clusters.length === 0 || judged.some((term) => isThin(model, term));
}

/** A trait of the units would vanish beside them. It may, where there are too few to judge it by. */
function holdingUnits(
  { own, profile }: Situation,
  { model, units, terms }: Panel,
  isCarried: boolean,
): WizardDecision[] {
  const { name, count } = units;
  const canAbsorb = accepts(model.settings.model, "absorb") && !model.equation.absorbed && own.intercept;
  const isHeld = isCarried ? count <= MOST_LISTED : canAbsorb && terms("trait").length === 0;
  if (!isHeld || formsOf(own.terms, name).some((form) => !isCall(form, "among"))) return [];
  const says = `Each ${name} is compared with itself, since they differ for reasons of their own.`;
  const change = isCarried ? { adds: [asLevels(findColumn(profile, name)!)] } : { options: { absorb: [name] } };
  return [{ kind: "units", holds: name, says, change }];
}

/** Ups and downs that all units share mislead only about a driver that shares some too. */
function holdingTime(panel: Panel, isCarried: boolean): WizardDecision[] {
  const { model, time, year, periods, units, terms } = panel;
  const isShared = (factor: Factor) => movesTogether(panel, Float64Array.from(valuesAlong(model, factor)));
  if (!movesTogether(panel, model.equation.y) || !model.coding.factors.some(isShared)) return [];
  // A driver that all units have in common would vanish beside the periods. In a pilot it only marks before and after.
  const keepsCommon = terms("common").length > 0 && !(isCarried && terms("step").length > 0);
  if (keepsCommon || year || periods.count > MOST_LISTED) return calendarDecisions(panel, false);
  const says = `Each ${time.name} is held equal, since every ${units.name} shares good and bad periods.`;
  return [{ kind: "periods", holds: time.name, says, change: { adds: [asLevels(time)] } }];
}

export function panelDecisions(situation: Situation, chronology: Chronology, units: NamedGroups): WizardDecision[] {
  const { model, time, year } = chronology;
  const patterns = model.coding.terms.map((term) => patternOf(chronology, units, term));
  const terms = (wanted: Pattern) => model.coding.terms.filter((_, at) => patterns[at] === wanted);
  const panel = { ...chronology, units, terms };
  // A driver that is common to all, such as national advertising, is one series, however many units saw it.
  const isOneSeries =
    terms("common").some((term) => !reads(term, time.name)) &&
    terms("step").length === 0 &&
    !year &&
    followsErrorAdvice(situation.own) &&
    movesTogether(panel, residualValues(model));
  const isCarried =
    canCarryOver(situation, chronology) && (restsOnFewUnits(panel) || (isOneSeries && terms("trait").length === 0));
  const held = [...holdingUnits(situation, panel, isCarried), ...holdingTime(panel, isCarried)];
  const clustered = (...cluster: string[]) => ({ cluster, time: model.options.time, panel: units.name });
  const shares = `Every ${units.name} shares good and bad periods, so the margins of error are clustered by ${time.name}`;
  if (isCarried && isOneSeries) return [carryOver(shares, clustered(time.name)), ...held];
  if (isCarried)
    return [carryOver(`Each ${units.name} is followed over time, as comparing them would rest on too few`), ...held];
  if (!isOneSeries || model.design.clusters.length === 0) return held;
  return [
    { kind: "sharedLuck", says: `${shares} too.`, change: { options: clustered(units.name, time.name) } },
    ...held,
  ];
}
