// Several units over time. Clusters judge a term by how units differ, so one that rests on very few needs each unit's own series.
import { call, column as plain } from "../../core/formula/expression";
import type { Term } from "../../core/formula/coding";
import { degreesOf } from "../../core/inference/estimates";
import { standardErrorsOf } from "../../core/inference/standard-errors";
import type { Model } from "../../core/model/model";
import { fTail } from "../../core/numeric/distributions";
import { demean, type Groups, groupSizes } from "../../core/numeric/groups";
import { dot } from "../../core/numeric/vectors";
import { accepts } from "../../core/settings/resolve";
import { listed } from "../../core/text";
import { exists } from "../../core/value";
import { residualValues } from "../../tables/by-row";
import { followsErrorAdvice } from "../choices/errors";
import { driverNames, type WizardDecision } from "../draft/draft";
import { findColumn, holdsLabels } from "../profile";
import type { Situation } from "./decider";
import { calendarDecisions, carryOver, carryOverOptions } from "./series";
import { type Pattern, patternOf, type Timeline } from "./timeline";

/** With fewer degrees of freedom, a clustered interval is too wide to show anything. */
const LEAST_DF = 3;
/** Each unit or period that is listed is a column of the fit. */
const MOST_LISTED = 120;
const SHARED_LEVEL = 0.01;

/** The most degrees of freedom that clusters give any of the term's coefficients: 0 if they measure none. */
function clusterDf(model: Model, term: Term): number {
  const own = model.coefficients.filter(({ column, estimate }) => column?.term === term && exists(estimate));
  const gradients = own.map(({ gradient }) => gradient);
  const errors = standardErrorsOf(model, gradients);
  const measured = gradients.filter((_, at) => exists(errors[at]));
  return own.length === 0 ? Infinity : Math.max(0, ...degreesOf(model, measured));
}

/** Whether the units have good and bad periods together, beyond what the drivers explain: an F-test of the periods' means. */
function movesTogether({ model, periods }: Timeline, units: Groups): boolean {
  const within = (groups: Groups, values: Float64Array) => demean(groups, groupSizes(groups), values).within;
  const own = within(units, residualValues(model));
  const rest = within(periods, own);
  const [df1, df2] = [periods.count - 1, own.length - units.count - periods.count + 1];
  return df2 > 0 && fTail(((dot(own, own) / dot(rest, rest) - 1) * df2) / df1, df1, df2) < SHARED_LEVEL;
}

export function panelDecisions(
  situation: Situation,
  timeline: Timeline,
  units: Groups & { name: string },
): WizardDecision[] {
  const { own, profile, request } = situation;
  const { model, time, year, periods } = timeline;
  const unit = units.name;
  const terms = model.coding.terms.map((term) => ({ term, pattern: patternOf(timeline, units, term) }));
  const has = (wanted: Pattern) => terms.some(({ pattern }) => pattern === wanted);
  const isClustered = model.design.clusters.length > 0;
  const isUnit = ({ factors }: Term) => factors.every(({ variables }) => variables.includes(unit));
  const thin =
    isClustered && followsErrorAdvice(own)
      ? terms.filter(({ term, pattern }) => (pattern !== "trait" || isUnit(term)) && clusterDf(model, term) < LEAST_DF)
      : [];
  const carried = !isClustered || thin.length > 0 ? carryOverOptions(situation, timeline) : undefined;
  const listing = (name: string) => [holdsLabels(findColumn(profile, name)!) ? plain(name) : call("cat", plain(name))];
  const decisions: WizardDecision[] = [];

  const isShared = movesTogether(timeline, units);
  const holdsPeriods =
    isShared && !year && periods.count <= MOST_LISTED && (!has("common") || (carried && has("step")));
  const byPeriod = isShared && !holdsPeriods && has("common") && !has("step") && !year && followsErrorAdvice(own);
  if (carried) {
    const why =
      thin.length > 0
        ? `${listed(
            thin.map(({ term }) => term.label),
            "and",
            3,
          )} rests on too few of the ${unit} groups to compare them`
        : `There are few ${unit} groups`;
    decisions.push(
      carryOver(
        { ...carried, ...(byPeriod && { cluster: [time.name] }) },
        `${why}, so each is followed over time, allowing for one period carrying over into the next.`,
      ),
    );
  } else if (byPeriod && isClustered) {
    const { time: order, panel } = request.options;
    decisions.push({
      kind: "sharedLuck",
      says: `Every ${unit} shares good and bad periods, so the margins of error are clustered by ${time.name} too.`,
      change: { options: { cluster: [unit, time.name], time: order, panel } },
    });
  }
  const canAbsorb =
    !carried && accepts(model.settings.model, "absorb") && request.options.absorb === undefined && own.intercept;
  if (!driverNames(own).includes(unit) && (carried ? units.count <= MOST_LISTED : canAbsorb && !has("trait"))) {
    decisions.push({
      kind: "units",
      says: `Each ${unit} is compared with itself, since their levels differ for reasons of their own.`,
      change: carried ? { adds: listing(unit) } : { options: { absorb: unit } },
    });
  }
  if (holdsPeriods)
    decisions.push({
      kind: "periods",
      says: `Each ${time.name} is held equal, since every ${unit} shares good and bad periods.`,
      change: { adds: listing(time.name) },
    });
  else if (isShared) decisions.push(...calendarDecisions(timeline, {}));
  return decisions;
}
