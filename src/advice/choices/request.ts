import { columnsOf } from "../../core/formula/expression";
import { hasBaseClass } from "../../core/model/traits";
import type { Options } from "../../core/options/options";
import { namedColumns, optionsWhere } from "../../core/options/select";
import { adviseIdentifier, naturalFirst } from "../defaults";
import { decisionNotes, searchBehind } from "../draft/decided";
import { type Draft, outcomeName, rolesOf } from "../draft/draft";
import { isPlain, usesColumn } from "../draft/terms";
import { USUAL_MODEL } from "../model";
import { type ColumnProfile, findColumn, hasLevels, type TableProfile } from "../profile";
import { wizardQuestion } from "../questions";
import { baseOf, roleLevel } from "../questions/roles";
import type { ReportRequest } from "../request";
import { factorsIn, furtherEquations, takesSeveral } from "./equations";
import { formulaOf } from "./formula";
import { eventColumn, eventOf, modelNeeds, resolutionOf } from "./model";
import { openDoubts, skippedOf } from "./suitable";
import { unlistedOf } from "./unlisted";

export const identifierOf = (draft: Draft, profile: TableProfile): string | undefined =>
  draft.identifier === undefined ? adviseIdentifier(profile) : findColumn(profile, draft.identifier ?? undefined)?.name;

/** What the analyst has yet to say before there is a model. */
export function needs(draft: Draft, profile: TableProfile): string | undefined {
  if (!draft.outcome) return "Choose what you want to explain.";
  const [doubt] = openDoubts(draft);
  if (doubt !== undefined) return `Answer the question about ${doubt}, or leave it out.`;
  if (wizardQuestion(draft).looksAhead) return undefined;
  if (eventColumn(draft, profile) && eventOf(draft, profile) === undefined) return "Say which value is the event.";
  const [unanswered] = wizardQuestion(draft)
    .fields(draft, profile)
    .flatMap((field) =>
      field.kind === "note" ? [] : ((field.value === undefined ? field.missing : field.fault) ?? []),
    );
  if (unanswered ?? draft.terms.length === 0) return unanswered ?? "Tick what might drive it.";
  const lacksSecond = takesSeveral(draft, profile) && furtherEquations(draft, profile).length === 0;
  return lacksSecond ? "Choose the other outcome, under the kind of model." : modelNeeds(draft, profile);
}

/** The columns that enter the model as categories, the outcome among them. */
function categoriesOf(draft: Draft, profile: TableProfile): ColumnProfile[] {
  const factors = factorsIn(draft, profile);
  return profile.columns.filter(
    (column) =>
      factors.some((factor) => isPlain(factor, column.name)) &&
      (hasLevels(column) || (rolesOf(draft).includes(column.name) && column.kind !== "number")),
  );
}

/** Which numeric columns are labels, and the base of each category where it does not go without saying. */
function coding(draft: Draft, profile: TableProfile, unlisted: string | undefined): Options {
  const categories = categoriesOf(draft, profile);
  const hasBase = ({ name }: ColumnProfile) =>
    name === outcomeName(draft) ? hasBaseClass(resolutionOf(draft, profile).estimator) : name !== unlisted;
  const bases = categories.filter(hasBase).flatMap((column) => {
    const value = baseOf(draft, column);
    const goesWithoutSaying = value === naturalFirst(column) && value === (roleLevel(draft, column) ?? value);
    return value === undefined || goesWithoutSaying ? [] : [{ column: column.name, value }];
  });
  const labels = categories.filter(({ numbers }) => numbers).map(({ name }) => name);
  return { categories: [...new Set([...(draft.options.categories ?? []), ...labels])], base: bases };
}

/** The analyst's choices, with the advice wherever they made none. Undefined while the draft `needs` something. It must be `decided`. */
export function requestOf(draft: Draft, profile: TableProfile): ReportRequest | undefined {
  const goal = wizardQuestion(draft).goal(draft, profile);
  if (!goal || needs(draft, profile)) return undefined;
  const own = wizardQuestion(draft).options?.(draft, profile);
  const absorb = own ? undefined : unlistedOf(draft, profile);
  const terms = draft.terms.filter((term) => absorb === undefined || !usesColumn(term, absorb));
  const skipped = skippedOf(draft);
  const decisions = decisionNotes(draft);
  const search = searchBehind(draft);
  const { name, taken } = resolutionOf(draft, profile);
  return {
    formula: formulaOf({ ...draft, terms }, profile),
    options: optionsWhere(
      own
        ? { ...own, categories: coding(draft, profile, absorb).categories }
        : {
            ...taken,
            ...coding(draft, profile, absorb),
            model: name === USUAL_MODEL ? undefined : name,
            // A column of more values may still have just two among the rows used, and then a button names the event.
            event: findColumn(profile, outcomeName(draft))?.distinct === 2 ? eventOf(draft, profile) : taken.event,
            absorb: absorb === undefined ? taken.absorb : [absorb],
          },
    ),
    goal,
    tests: draft.tests,
    identifier: identifierOf(draft, profile),
    ...(skipped.length > 0 && { skipped }),
    ...(decisions.length > 0 && { decisions }),
    ...(search && { search }),
    extras: draft.extras,
  };
}

/** Every column that a report on the draft reads. */
export function columnsRead(
  draft: Draft,
  profile: TableProfile,
  { options, identifier, extras }: ReportRequest,
): string[] {
  const inFormula = factorsIn(draft, profile).flatMap(columnsOf);
  const named = namedColumns(options).map(({ column }) => column);
  return [...new Set([...inFormula, ...named, identifier, extras.byGroup])].filter((name) => name !== undefined);
}
