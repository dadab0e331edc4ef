// The model and its settings: the analyst's where they chose, and else the advised ones.
import { curveIn } from "../../core/formula/unknowns";
import type { ModelName } from "../../core/options/names";
import type { Options } from "../../core/options/options";
import { accepts, type Resolution, resolve } from "../../core/settings/resolve";
import { decided } from "../draft/decided";
import { type Draft, type Edit, inTurn, outcomeName, removeDriver, setOptions } from "../draft/draft";
import { adviseEvent, adviseModel, type ModelAdvice, USUAL_MODEL } from "../model";
import { type ColumnProfile, findColumn, holdsLabels, type TableProfile } from "../profile";
import { withoutCurve } from "./curve";
import { errorOptionsOf } from "./errors";

export function modelAdvice(draft: Draft, profile: TableProfile): ModelAdvice | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  // The two numbers of a table with two rows are no yes and no.
  const isAmount = draft.outcome?.kind !== "column" || (outcome?.kind === "number" && outcome.present === 2);
  return outcome && adviseModel(outcome, isAmount);
}

/** A curve is chosen by being among the terms, and goes with them. */
export function modelOf(draft: Draft, profile: TableProfile): ModelName {
  if (curveIn(draft.terms)) return "curve";
  const { model } = draft.options;
  return (model !== "curve" && model) || (modelAdvice(draft, profile)?.model ?? USUAL_MODEL);
}

/** The analyst's options and the model, with the advised limits for as long as the model is the advised one. */
const chosenOptions = (draft: Draft, profile: TableProfile): Options => ({
  ...draft.options,
  ...(!draft.options.model && modelAdvice(draft, profile)?.limits),
  model: modelOf(draft, profile),
});

/** What the fit will do. What the model does not take stays in the draft, for when the analyst goes back to another. */
export const resolutionOf = (draft: Draft, profile: TableProfile): Resolution =>
  resolve({ ...chosenOptions(draft, profile), ...errorOptionsOf(draft, profile) });

export const setModel =
  (model: ModelName, profile: TableProfile): Edit =>
  (draft) =>
    inTurn(withoutCurve(profile), setOptions({ ...modelAdvice(draft, profile)?.limits, model }))(draft);

export const followModelAdvice: Edit = (draft) => ({
  ...setOptions({ model: undefined, lower: undefined, upper: undefined })(draft),
  verdicts: draft.verdicts.filter(({ decision, isImplied }) => !(isImplied && decision.change.options?.model)),
});

/** To change one setting is to choose the model, with the rest as they stand. */
export const setSettings =
  (changes: Options, profile: TableProfile): Edit =>
  (draft) => ({
    ...draft,
    options: { ...chosenOptions(draft, profile), model: modelOf(decided(draft), profile), ...changes },
  });

/** What the outcome is counted per cannot also drive it. */
export const setExposure = (exposure: string | undefined, profile: TableProfile): Edit =>
  inTurn(removeDriver(exposure), setSettings({ exposure }, profile));

/** The outcome, if one of its two values has to be named as the event. */
export function eventColumn(draft: Draft, profile: TableProfile): ColumnProfile | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  if (outcome?.distinct !== 2 || draft.outcome?.kind !== "column") return undefined;
  const { name, estimator } = resolutionOf(draft, profile);
  const asksChance = estimator.outcome === "binary" || holdsLabels(outcome);
  return asksChance && accepts(name, "event") && draft.options.trials === undefined ? outcome : undefined;
}

export function eventOf(draft: Draft, profile: TableProfile): string | undefined {
  const outcome = eventColumn(draft, profile);
  return outcome && (draft.options.event ?? adviseEvent(outcome));
}

/** The outcome, if its levels are words that the model needs in order. */
export function wordedRating(draft: Draft, profile: TableProfile): ColumnProfile | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  return accepts(modelOf(draft, profile), "order") && !outcome?.numbers ? outcome : undefined;
}

/** What the model's own settings still lack. */
export function modelNeeds(draft: Draft, profile: TableProfile): string | undefined {
  const { name, settings, estimator } = resolutionOf(draft, profile);
  if ((settings.order?.length ?? 0) < (wordedRating(draft, profile)?.distinct ?? 0))
    return "Tick every level, from the lowest to the highest.";
  // Several equations supply each other's instruments.
  if (estimator.plan) return undefined;
  if (accepts(name, "endogenous") && !settings.endogenous)
    return "Tick the driver that is tangled up with the outcome.";
  return accepts(name, "instruments") && !settings.instruments ? "Tick an instrument." : undefined;
}
