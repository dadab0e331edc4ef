// Two series that both wander look linked when they are not, whatever the standard errors. The model must allow for it.
import { sourceOf } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import { givenOptions } from "../../core/options/select";
import { accepts } from "../../core/settings/resolve";
import { jointP } from "../../tables/joint-test";
import { followsErrorAdvice } from "../choices/errors";
import { modelAdvice } from "../choices/model";
import { CARRY_OVER_MODEL } from "../defaults";
import { outcomeName, type WizardDecision } from "../draft/draft";
import { formsOf, hasTerm } from "../draft/terms";
import { findColumn } from "../profile";
import { calendarDecisions } from "./calendar";
import { type Chronology, LEAST_DF } from "./chronology";
import { fitWith, type Situation } from "./decider";

/** Counts that are mostly smaller vary more by chance than by any wandering, and keep their own model. */
const LEAST_MEDIAN_COUNT = 3;
const SHAPE_LEVEL = 0.002;

/** The model and its errors are the wizard's to choose, and the outcome's own past is not already a driver. */
export function canCarryOver({ own, draft, profile }: Situation, { model }: Chronology): boolean {
  const outcome = outcomeName(own)!;
  const basis = draft.options.model ? undefined : modelAdvice(own, profile)?.basis;
  const median = findColumn(profile, outcome)?.numbers?.quartiles[1] ?? 0;
  return (
    (basis === "amount" || (basis === "count" && median >= LEAST_MEDIAN_COUNT)) &&
    givenOptions(draft.options).every((name) => accepts(CARRY_OVER_MODEL, name)) &&
    formsOf(own.terms, outcome).length === 0 &&
    followsErrorAdvice(own) &&
    model.fit.df > LEAST_DF
  );
}

export const carryOver = (why: string, options?: Options): WizardDecision => ({
  kind: "carryOver",
  says: `${why}. The model allows for each period carrying over into the next.`,
  change: { options: { model: CARRY_OVER_MODEL, ...options } },
});

export function seriesDecisions(situation: Situation, chronology: Chronology): WizardDecision[] {
  const isCarried = canCarryOver(situation, chronology);
  const carried = isCarried ? [carryOver(`There is one row for each ${chronology.time.name}`)] : [];
  return [...carried, ...calendarDecisions(chronology, isCarried)];
}

/** Wandering series bend together by chance, so a shape must beat the straight line with carry-over allowed for too. */
export function withoutChanceShapes(situation: Situation, decisions: WizardDecision[]): WizardDecision[] {
  const others = decisions.filter(({ kind }) => kind !== "shape");
  return decisions.filter((decision) => {
    if (others.includes(decision)) return true;
    const adds = decision.change.forms!.flatMap(({ by }) => by).filter((form) => !hasTerm(situation.draft.terms, form));
    const model = fitWith(situation, [...others, { ...decision, change: { adds } }]);
    if (!model) return false;
    const added = model.coding.terms.filter(({ factors }) =>
      adds.map(sourceOf).includes(sourceOf(factors[0].expression)),
    );
    return (jointP(model, added) ?? 1) < SHAPE_LEVEL;
  });
}
