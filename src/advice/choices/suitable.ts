// "Tick all that suit". The columns stay with the advice, which looks again whenever the question or the data changes.
import { namedColumns } from "../../core/options/select";
import { whyUnsuited } from "../defaults";
import { takenDecisions, undoneDecisions } from "../draft/decided";
import {
  addDriver,
  addDrivers,
  change,
  columnsNamed,
  type Draft,
  driverNames,
  type Edit,
  forgetDecisions,
  inTurn,
  isSameName,
  outcomeName,
  removeDriver,
  rolesOf,
  type WizardDecision,
} from "../draft/draft";
import type { ColumnProfile, TableProfile } from "../profile";
import { wizardQuestion } from "../questions";
import type { SkippedColumn } from "../request";
import { namesArms } from "./cases";
import { repeatFinder } from "./repeats";

/** The outcome, the question's columns, and those that size the rows or serve as instruments. */
export function hasOtherUse(draft: Draft): (name: string) => boolean {
  const named = namedColumns(draft.options).filter(({ size, names }) => size || names === "terms");
  const used = [
    outcomeName(draft),
    ...rolesOf(draft),
    ...(draft.options.absorb ?? []),
    ...named.map(({ column }) => column),
  ];
  return (name) => used.some((other) => isSameName(name, other));
}

/** Those of the columns that do not suit the draft's question, each with its reason. */
function unsuited(columns: ColumnProfile[], draft: Draft, profile: TableProfile): SkippedColumn[] {
  const allowances = {
    isForPrediction: draft.isForPrediction ?? wizardQuestion(draft).looksAhead ?? false,
    keepsBlanks: !wizardQuestion(draft).looksAhead && !undoneDecisions(draft).some(({ kind }) => kind === "keepBlanks"),
  };
  const repeated = repeatFinder(draft, profile);
  return columns.flatMap((column): SkippedColumn[] => {
    const { name } = column;
    const reason = namesArms(column, draft, profile) ? undefined : whyUnsuited(column, profile, allowances);
    if (reason) return [{ name, reason }];
    const of = repeated(column);
    return of ? [{ name, reason: "repeats", of }] : [];
  });
}

const unanswered = ({ name }: SkippedColumn): SkippedColumn => ({ name, reason: "unanswered" });

/** Ticks the delegated columns that suit, and lists the others. A driver in doubt keeps its shape: the fit will ask. */
export const followAdvice =
  (profile: TableProfile): Edit =>
  (given) => {
    const draft = wizardQuestion(given).begin?.(given, profile) ?? given;
    const { delegated } = draft;
    if (delegated.length === 0) return draft;
    const [isUsed, drivers] = [hasOtherUse(draft), new Set(driverNames(draft))];
    const columns = columnsNamed(profile, delegated).filter(
      ({ name, problem }) => !isUsed(name) && !(problem && drivers.has(name)),
    );
    const isWaived = ({ name, reason }: SkippedColumn) =>
      reason === "doubt" && draft.skipped.some((last) => last.name === name && last.reason === "unanswered");
    const skipped = unsuited(columns, draft, profile).map((column) => (isWaived(column) ? unanswered(column) : column));
    const unsuitable = new Set(skipped.map(({ name }) => name));
    const edits = [
      ...[...unsuitable].filter((name) => drivers.has(name)).map(removeDriver),
      addDrivers(columns.filter(({ name }) => !unsuitable.has(name))),
    ];
    const settled = draft.skipped.filter(({ name }) => !delegated.includes(name));
    return inTurn(...edits, change({ delegated, skipped: [...skipped, ...settled] }))(draft);
  };

/** What the analyst has ticked stays ticked. */
export const tickSuitable =
  (profile: TableProfile, among = profile.columns): Edit =>
  (draft) => {
    const decided = new Set([...driverNames(draft), ...draft.delegated]);
    const added = among.map(({ name }) => name).filter((name) => !decided.has(name));
    return followAdvice(profile)({ ...draft, delegated: [...draft.delegated, ...added] });
  };

const isShortlist = ({ kind }: WizardDecision): boolean => kind === "shortlist";

/** A tick puts one column back on the shortlist, and leaves the rest of it standing. */
const shortlisted =
  (name: string): Edit =>
  (draft) => ({
    ...draft,
    delegated: draft.delegated.filter((other) => other !== name),
    decisions: draft.decisions.map((one) =>
      isShortlist(one) ? { ...one, change: { forms: one.change.forms?.filter(({ column }) => column !== name) } } : one,
    ),
    verdicts: draft.verdicts.flatMap((verdict) =>
      isShortlist(verdict.decision) && verdict.isImplied ? { decision: verdict.decision, isTaken: true } : verdict,
    ),
  });

/** How a column in doubt enters the model is known only once it can be read. */
export const tickDriver = (column: ColumnProfile, profile: TableProfile): Edit =>
  column.problem
    ? inTurn(removeDriver(column.name), tickSuitable(profile, [column]))
    : inTurn(addDriver(column), shortlisted(column.name));

export const leaveUnanswered =
  (name: string): Edit =>
  (draft) => ({
    ...draft,
    skipped: draft.skipped.map((column) => (column.name === name ? unanswered(column) : column)),
  });

export const clearDrivers = (drivers: string[]): Edit =>
  inTurn(...drivers.map(removeDriver), change({ delegated: [], skipped: [] }), forgetDecisions);

/** What was left out and has found no use since. */
export function skippedOf(draft: Draft): SkippedColumn[] {
  const [isUsed, drivers] = [hasOtherUse(draft), driverNames(draft)];
  const cut = takenDecisions(draft)
    .filter(isShortlist)
    .flatMap(({ change: { forms = [] } }) => forms);
  const weak = cut.map(({ column }): SkippedColumn => ({ name: column, reason: "weak" }));
  return [...draft.skipped, ...weak].filter(({ name }) => !isUsed(name) && !drivers.includes(name));
}

/** The columns that wait for an answer before they can be ticked. */
export const openDoubts = (draft: Draft): string[] =>
  skippedOf(draft).flatMap(({ name, reason }) => (reason === "doubt" ? name : []));
