// Several units over time. Clusters judge a term by how units differ, so one that rests on very few units is judged by
// how each moves over time instead.
import type { NamedGroups } from "../../core/design/equation";
import type { Term } from "../../core/formula/coding";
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
import { driverNames, type WizardDecision } from "../draft/draft";
import { findColumn } from "../profile";
import type { Situation } from "./decider";
import { asLevels, calendarDecisions, canCarryOver, carryOver } from "./series";
import { type Pattern, patternOf, type Chronology, valuesAlong } from "./chronology";

/** With fewer degrees of freedom, a clustered interval is too wide to show anything. */
const LEAST_CLUSTER_DF = 3;
/** Each unit or period that is listed is a column of the fit. */
const MOST_LISTED = 120;
const SHARED_LEVEL = 0.01;

interface Panel extends Chronology {
  units: NamedGroups;
  /** Whether any term varies in this way. */
  has(pattern: Pattern): boolean;
}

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

/** A trait of the units would vanish beside them. It may, where there are too few to judge it by. */
function unitDecisions(
  { own, profile }: Situation,
  { model, units, has }: Panel,
  isCarried: boolean,
): WizardDecision[] {
  const { name, count } = units;
  const canAbsorb = accepts(model.settings.model, "absorb") && !model.equation.absorbed && own.intercept;
  const isHeld = isCarried ? count <= MOST_LISTED : canAbsorb && !has("trait");
  if (!isHeld || driverNames(own).includes(name)) return [];
  const says = `Each ${name} is compared with itself, since they differ for reasons of their own.`;
  const change = isCarried ? { adds: [asLevels(findColumn(profile, name)!)] } : { options: { absorb: name } };
  return [{ kind: "units", says, change }];
}

export function panelDecisions(situation: Situation, chronology: Chronology, units: NamedGroups): WizardDecision[] {
  const { model, time, year, periods } = chronology;
  const terms = model.coding.terms.map((term) => ({ term, pattern: patternOf(chronology, units, term) }));
  const has = (wanted: Pattern) => terms.some(({ pattern }) => pattern === wanted);
  const panel = { ...chronology, units, has };
  const isClustered = model.design.clusters.length > 0;
  // No series can judge a trait, other than the unit's own level.
  const isOverTime = ({ term, pattern }: (typeof terms)[number]) =>
    pattern !== "trait" || term.factors.every(({ variables }) => variables.includes(units.name));
  const isCarried =
    canCarryOver(situation, chronology) &&
    (!isClustered || terms.some((one) => isOverTime(one) && isThin(model, one.term)));

  // Luck that all units share misleads only about a driver that they share too, in whole or in part.
  const hasSharedDriver = () =>
    model.coding.factors.some((factor) => movesTogether(panel, Float64Array.from(valuesAlong(model, factor))));
  const isShared = movesTogether(panel, residualValues(model)) && (has("common") || hasSharedDriver());
  // A driver that all units have in common would vanish beside the periods. In a pilot it only marks before and after.
  const keepsCommon = has("common") && !(isCarried && has("step"));
  const holdsPeriods = isShared && !keepsCommon && !year && periods.count <= MOST_LISTED;
  const clustersPeriods = isShared && has("common") && !has("step") && !year && followsErrorAdvice(situation.own);
  const byPeriod = (...others: string[]) => ({
    cluster: [...others, time.name],
    time: model.options.time,
    panel: units.name,
  });
  const shares = `every ${units.name} shares good and bad periods`;
  const decisions: (WizardDecision | false)[] = [
    isCarried &&
      carryOver(
        `Each ${units.name} is followed over time, as comparing them would rest on too few`,
        clustersPeriods ? byPeriod() : {},
      ),
    !isCarried &&
      isClustered &&
      clustersPeriods && {
        kind: "sharedLuck",
        says: `The margins of error are clustered by ${time.name} too, since ${shares}.`,
        change: { options: byPeriod(units.name) },
      },
    ...unitDecisions(situation, panel, isCarried),
    holdsPeriods && {
      kind: "periods",
      says: `Each ${time.name} is held equal, since ${shares}.`,
      change: { adds: [asLevels(time)] },
    },
    ...(isShared && !holdsPeriods ? calendarDecisions(chronology, false) : []),
  ];
  return decisions.filter((decision) => decision !== false);
}
