import { columnsOf } from "../../core/formula/expression";
import type { ModelName } from "../../core/options/names";
import type { Options } from "../../core/options/options";
import { optionsWhere } from "../../core/options/select";
import { accepts, resolve } from "../../core/settings/resolve";
import {
  adviseErrors,
  adviseIdentifier,
  type ErrorAdvice,
  type ErrorOptions,
  isBetterUnlisted,
  naturalFirst,
} from "../defaults";
import { adviseEvent, adviseModel, type ModelAdvice } from "../model";
import { type ColumnProfile, findColumn, hasLevels, holdsLabels, type TableProfile } from "../profile";
import type { ReportRequest } from "../request";
import { columnsNamed, type Draft, driverNames, type Edit, outcomeName } from "./draft";
import { formulaOf } from "./formula";
import { baseOf, goalNeeds, goalOf, rolesOf } from "./goal";
import { isPlain, usesColumn } from "./terms";

export function modelAdvice(draft: Draft, profile: TableProfile): ModelAdvice | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  return outcome && adviseModel(outcome, draft.outcome?.kind !== "column");
}

export const modelOf = (draft: Draft, profile: TableProfile): ModelName =>
  draft.options.model ?? modelAdvice(draft, profile)?.model ?? "ols";

/** The analyst's options, with the advised limits for as long as the model is the advised one. */
export const settingsOf = (draft: Draft, profile: TableProfile): Options => ({
  ...draft.options,
  ...(!draft.options.model && modelAdvice(draft, profile)?.limits),
});

/** To change one setting is to choose the model, with the rest as they stand. */
export const setSettings =
  (changes: Options, profile: TableProfile): Edit =>
  (draft) => ({ ...draft, options: { ...settingsOf(draft, profile), model: modelOf(draft, profile), ...changes } });

/** The outcome, if one of its two values has to be named as the event. */
export function eventColumn(draft: Draft, profile: TableProfile): ColumnProfile | undefined {
  const outcome = findColumn(profile, outcomeName(draft));
  if (outcome?.distinct !== 2 || draft.outcome?.kind !== "column") return undefined;
  const model = modelOf(draft, profile);
  const asksChance = model === "logit" || model === "probit" || holdsLabels(outcome);
  return asksChance && accepts(model, "event") ? outcome : undefined;
}

export function eventOf(draft: Draft, profile: TableProfile): string | undefined {
  const outcome = eventColumn(draft, profile);
  return outcome && (draft.options.event ?? adviseEvent(outcome));
}

export const followsErrorAdvice = ({ hasOwnErrors, options }: Draft): boolean =>
  !hasOwnErrors && !options.se && !options.cluster;

/** The rows of one store are a series, and no longer a panel. */
export function errorAdvice({ options }: Draft, { structure }: TableProfile): ErrorAdvice {
  const isOneUnit = structure.kind === "panel" && options.where?.some(({ column }) => column === structure.unit);
  return adviseErrors(isOneUnit ? { ...structure, kind: "series" } : structure);
}

export function errorOptionsOf(draft: Draft, profile: TableProfile): ErrorOptions {
  const advised = followsErrorAdvice(draft) ? errorAdvice(draft, profile).options : {};
  const { se, cluster, lags, time, panel } = { ...advised, ...draft.options };
  return { se, cluster, lags, time, panel };
}

export const setErrors =
  (changes: ErrorOptions, profile: TableProfile): Edit =>
  (draft) => ({
    ...draft,
    hasOwnErrors: true,
    options: { ...draft.options, ...errorOptionsOf(draft, profile), ...changes },
  });

/** Only a category that stands alone, beside something else, and that the analyst is not asking about. */
export function canBeUnlisted(draft: Draft, profile: TableProfile, { name, kind }: ColumnProfile): boolean {
  const terms = draft.terms.filter((term) => usesColumn(term, name));
  const standsAlone = terms.length === 1 && terms[0].length === 1 && isPlain(terms[0][0], name);
  const isAskedAbout =
    rolesOf(draft).includes(name) ||
    draft.tests.some((test) =>
      ("variable" in test ? [test.variable] : "variables" in test ? test.variables : []).includes(name),
    );
  const isPossible = draft.terms.length > 1 && draft.intercept && accepts(modelOf(draft, profile), "absorb");
  return kind === "category" && standsAlone && !isAskedAbout && isPossible;
}

export function unlistedOf(draft: Draft, profile: TableProfile): string | undefined {
  const wanted = columnsNamed(profile, driverNames(draft)).filter((column) =>
    draft.unlisted === undefined ? isBetterUnlisted(column, profile.structure) : column.name === draft.unlisted,
  );
  return wanted.sort((a, b) => b.distinct - a.distinct).find((column) => canBeUnlisted(draft, profile, column))?.name;
}

export const identifierOf = (draft: Draft, profile: TableProfile): string | undefined =>
  draft.identifier === undefined ? adviseIdentifier(profile) : findColumn(profile, draft.identifier ?? undefined)?.name;

/** What the analyst has yet to say before there is a model. */
export function needs(draft: Draft, profile: TableProfile): string | undefined {
  if (!draft.outcome) return "Choose what you want to explain.";
  if (eventColumn(draft, profile) && eventOf(draft, profile) === undefined) return "Say which value is the event.";
  return (
    goalNeeds(draft, profile) ??
    (draft.terms.length === 0 ? "Tick what might drive it." : undefined) ??
    modelNeeds(draft)
  );
}

function modelNeeds({ options: { model, endogenous = [], instruments = [] } }: Draft): string | undefined {
  if (model !== "iv") return undefined;
  if (endogenous.length === 0) return "Tick the driver that is tangled up with the outcome.";
  return instruments.length === 0 ? "Tick an instrument." : undefined;
}

/** The columns that enter the model as categories, the outcome among them. */
function categoriesOf(draft: Draft, profile: TableProfile): ColumnProfile[] {
  const factors = [draft.outcome ?? [], ...draft.terms].flat();
  return profile.columns.filter(
    (column) =>
      factors.some((factor) => isPlain(factor, column.name)) &&
      (hasLevels(column) || rolesOf(draft).includes(column.name)),
  );
}

/** Which numeric columns are labels, and the base of each category where it does not go without saying. */
function coding(draft: Draft, profile: TableProfile, unlisted: string | undefined): Options {
  const categories = categoriesOf(draft, profile);
  const hasBase = ({ name }: ColumnProfile) =>
    name === outcomeName(draft) ? !accepts(modelOf(draft, profile), "event") : name !== unlisted;
  const bases = categories.filter(hasBase).flatMap((column) => {
    const value = baseOf(draft, column);
    return value === undefined || value === naturalFirst(column) ? [] : [{ column: column.name, value }];
  });
  const labels = categories.filter(({ numbers }) => numbers).map(({ name }) => name);
  return { categories: [...new Set([...(draft.options.categories ?? []), ...labels])], base: bases };
}

/** What the model does not take stays among the analyst's choices, for when they go back to another. */
const takenBy = (model: ModelName, options: Options): Options =>
  optionsWhere({ ...resolve({ ...options, model }).taken, model: model === "ols" ? undefined : model });

/** The analyst's choices, with the advice wherever they made none. Undefined while the draft `needs` something. */
export function requestOf(draft: Draft, profile: TableProfile): ReportRequest | undefined {
  if (needs(draft, profile)) return undefined;
  const absorb = unlistedOf(draft, profile);
  const terms = draft.terms.filter((term) => absorb === undefined || !usesColumn(term, absorb));
  return {
    formula: formulaOf({ ...draft, terms }),
    options: takenBy(modelOf(draft, profile), {
      ...settingsOf(draft, profile),
      ...errorOptionsOf(draft, profile),
      ...coding(draft, profile, absorb),
      // A column of more values may still have just two among the rows used, and then a button names the event.
      event: findColumn(profile, outcomeName(draft))?.distinct === 2 ? eventOf(draft, profile) : draft.options.event,
      absorb,
    }),
    goal: goalOf(draft, profile),
    tests: draft.tests,
    identifier: identifierOf(draft, profile),
    extras: draft.extras,
  };
}

/** Every column that a report on the draft reads. */
export function columnsRead(draft: Draft, { options, identifier, extras }: ReportRequest): string[] {
  const { cluster, time, panel, weights, exposure, instruments, where = [] } = options;
  const inFormula = [draft.outcome ?? [], ...draft.terms].flat().flatMap(columnsOf);
  const named = [cluster, time, panel, weights, exposure, instruments, identifier, extras.byGroup].flat();
  return [...new Set([...inFormula, ...named, ...where.map(({ column }) => column)])].filter(
    (name) => name !== undefined,
  );
}
