import { call, column as plain, columnsOf, type Expression, type Formula } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import { optionsWhere } from "../../core/options/select";
import { accepts } from "../../core/settings/resolve";
import { fold } from "../../core/text";
import { type ColumnKind, holdsTicks } from "../kinds";
import { USUAL_MODEL } from "../model";
import { type ColumnProfile, findColumn, type TableProfile } from "../profile";
import type { DecisionNote, Goal, OwnTest, ReportRequest, SkippedColumn } from "../request";
import { type DraftTerm, formsOf, usesColumn, withForms, withTerms } from "./terms";

export interface KindChoice {
  name: string;
  kind: ColumnKind;
}

/** A column that the question is about. */
export interface Role {
  column: string;
  /** The level that the answer is measured from, such as the control group. */
  level?: string;
}

/** Something that the wizard does by itself, or offers to do. */
export interface WizardDecision extends DecisionNote {
  /** The business question that it answers with a yes. */
  asks?: string;
  /** It waits for the analyst's yes. */
  isOffer?: boolean;
  search?: ReportRequest["search"];
  change: {
    outcome?: Expression;
    /** All that stands for each of these columns. */
    forms?: { column: string; by: Expression[] }[];
    /** Terms to hold equal, beside those that are there. */
    adds?: Expression[];
    options?: Options;
  };
}

/** What the analyst has chosen so far. Whatever it leaves open follows the advice. */
export interface Draft {
  question: Goal["kind"];
  /** Under the names that the question gives them; `null` where the analyst says that there is none. */
  roles: Record<string, Role | null>;
  /** Where a question keeps the answers that name no column. */
  goal?: Goal;
  outcome?: Expression;
  terms: DraftTerm[];
  intercept: boolean;
  /** Of the first equation, where there are several. */
  name?: string;
  /** Those after the first, which only a model of several takes. */
  equations: (Pick<Formula, "outcome"> & Partial<Formula>)[];
  options: Options;
  /** The options say all that there is to say of standard errors and time order. */
  hasOwnErrors: boolean;
  /** The category that is held equal without being listed; `null` for none. */
  unlisted?: string | null;
  /** The column that names a row; `null` for none. */
  identifier?: string | null;
  kinds: KindChoice[];
  /** The columns that are ticked or not as the advice says, until the analyst ticks or clears one by hand. */
  delegated: string[];
  /** Those that the advice has left out. */
  skipped: SkippedColumn[];
  /** The wizard's, as they were last worked out. `decided` lays them over the rest. */
  decisions: WizardDecision[];
  /** Those that the analyst has undone or accepted. One that `isImplied` was undone by choosing something else. */
  verdicts: { decision: WizardDecision; isTaken: boolean; isImplied?: boolean }[];
  /** The columns whose place in the formula the analyst has picked or typed. */
  byHand: string[];
  /** Accuracy on new rows is all that counts. */
  isForPrediction?: boolean;
  /** Of a finished model, the decisions that hold a column equal, for as long as it stays. */
  held: DecisionNote[];
  /** The model is a finished one, so the wizard decides nothing. */
  isSettled?: boolean;
  /** The search that a finished model came from, for as long as its drivers stay. */
  search?: ReportRequest["search"];
  tests: OwnTest[];
  extras: ReportRequest["extras"];
}

export type Edit = (draft: Draft) => Draft;

export const EMPTY_DRAFT: Draft = {
  question: "drivers",
  roles: {},
  terms: [],
  intercept: true,
  equations: [],
  options: {},
  hasOwnErrors: false,
  kinds: [],
  delegated: [],
  skipped: [],
  decisions: [],
  verdicts: [],
  byHand: [],
  held: [],
  tests: [],
  extras: {},
};

export const isSameName = (a: string, b: string | undefined): boolean => b !== undefined && fold(a) === fold(b);

const without = (names: string[] | undefined, name: string): string[] =>
  (names ?? []).filter((other) => !isSameName(other, name));

export const outcomeName = ({ outcome }: Draft): string | undefined => outcome && columnsOf(outcome)[0];

/** The columns on the right of the formula, but for the outcome's own past. */
export function driverNames(draft: Draft): string[] {
  const outcome = outcomeName(draft);
  return [...new Set(draft.terms.flat().flatMap(columnsOf))].filter((name) => name !== outcome);
}

export const rolesOf = ({ roles }: Draft): string[] => Object.values(roles).flatMap((role) => role?.column ?? []);

export const testedColumns = (test: OwnTest): string[] => ("variable" in test ? [test.variable] : test.variables);

/** The table with each column of the kind that the analyst gave it. */
export const withKinds = (profile: TableProfile, kinds: KindChoice[]): TableProfile => ({
  ...profile,
  columns: profile.columns.map((column) => {
    const chosen = kinds.find(({ name }) => name === column.name);
    return chosen ? { ...column, kind: chosen.kind } : column;
  }),
});

export const columnsNamed = (profile: TableProfile, names: string[]): ColumnProfile[] =>
  names.flatMap((name) => findColumn(profile, name) ?? []);

export const change =
  (changes: Partial<Draft>): Edit =>
  (draft) => ({ ...draft, ...changes });

export const setOptions =
  (options: Options): Edit =>
  (draft) => ({ ...draft, options: { ...draft.options, ...options } });

export const inTurn =
  (...edits: Edit[]): Edit =>
  (draft) =>
    edits.reduce((edited, edit) => edit(edited), draft);

export const setBase =
  (column: string, value: string | undefined): Edit =>
  (draft) => {
    const others = (draft.options.base ?? []).filter((base) => !isSameName(base.column, column));
    return setOptions({ base: value === undefined ? others : [...others, { column, value }] })(draft);
  };

/** Makes `forms` all that stands for a column, in its interactions too. */
export const setForms =
  (name: string, forms: Expression[]): Edit =>
  (draft) => ({ ...draft, terms: withForms(draft.terms, name, forms) });

export const firstForm = ({ name, kind }: ColumnProfile): Expression =>
  kind === "date" ? call("trend", plain(name)) : plain(name);

/** Whether the column is in the model is no longer the advice's to say, or to explain. */
const takeOver =
  (...names: string[]): Edit =>
  (draft) => {
    const taken = new Set(names.map(fold));
    const stays = (name = "") => !taken.has(fold(name));
    return {
      ...draft,
      delegated: draft.delegated.filter(stays),
      byHand: draft.byHand.filter(stays),
      search: undefined,
      held: draft.held.filter(({ holds }) => stays(holds)),
      skipped: draft.skipped.filter(({ name }) => stays(name)),
    };
  };

export const addDrivers =
  (columns: ColumnProfile[]): Edit =>
  (draft) => {
    const drivers = new Set(driverNames(draft));
    const added = columns.filter(({ name }) => !drivers.has(name));
    if (added.length === 0) return draft;
    const terms = withTerms(draft.terms, added.map(firstForm));
    return { ...takeOver(...added.map(({ name }) => name))(draft), terms };
  };

export const addDriver = (column: ColumnProfile): Edit => addDrivers([column]);

/** Takes a column out of the model, with all that depended on its being there. */
export const removeDriver =
  (name: string | undefined): Edit =>
  (draft) => {
    if (name === undefined) return draft;
    const { roles, terms, options } = draft;
    return {
      ...takeOver(name)(draft),
      decisions: draft.decisions.filter(({ subject }) => subject !== name),
      verdicts: draft.verdicts.filter(({ decision }) => decision.subject !== name),
      roles: Object.fromEntries(Object.entries(roles).filter(([, role]) => role?.column !== name)),
      terms: terms.filter((term) => !usesColumn(term, name)),
      options: { ...options, endogenous: without(options.endogenous, name) },
    };
  };

/** Keeps only what the usual model takes too, such as weights. */
const forgetModel: Edit = (draft) => ({
  ...draft,
  options: optionsWhere({ ...draft.options, model: undefined, event: undefined }, (name) => accepts(USUAL_MODEL, name)),
});

/** For a model that is begun afresh. */
export const forgetDecisions: Edit = change({ decisions: [], verdicts: [], byHand: [], isSettled: undefined });

/** The model and its settings were for the last outcome, so they go with it. */
export const setOutcome =
  (name: string): Edit =>
  (draft) =>
    name === outcomeName(draft)
      ? draft
      : inTurn(
          removeDriver(outcomeName(draft)),
          removeDriver(name),
          change({ outcome: plain(name), name: undefined, equations: [] }),
          forgetModel,
          forgetDecisions,
        )(draft);

/** The outcome's own past follows it, so that a log is explained by the last log. */
export const reshapeOutcome =
  (name: string, outcome: Expression, hasPast?: boolean): Edit =>
  (draft) =>
    inTurn(
      change({ outcome }),
      // Limits are in the outcome's units, so a model that has them is chosen afresh.
      ...(hasPast === undefined && (draft.options.lower ?? draft.options.upper) !== undefined ? [forgetModel] : []),
      setForms(name, (hasPast ?? formsOf(draft.terms, name).length > 0) ? [call("lag", outcome, 1)] : []),
    )(draft);

/** Keeps only the rows with one value of a column: its first, until another is named. */
export const keepRows = (column: ColumnProfile | undefined, value = column?.levels[0].name): Edit =>
  setOptions({ where: column && value !== undefined ? [{ column: column.name, value }] : undefined });

export const setKind =
  (column: ColumnProfile, kind: ColumnKind): Edit =>
  (draft) => {
    const { name } = column;
    const { categories = [], numbers = [], yesno = [] } = draft.options;
    const isListed = (names: string[]) => names.some((other) => isSameName(other, name));
    // A column that was read as labels by request may hold plain numbers. Any other text has to be told to be numbers.
    const isText = isListed(numbers) || (!column.numbers && !isListed(categories));
    const reshape = kind === "identifier" ? removeDriver(name) : setForms(name, [firstForm({ ...column, kind })]);
    return inTurn(
      change({ kinds: [...draft.kinds.filter((choice) => choice.name !== name), { name, kind }] }),
      setOptions({
        categories: kind === "category" ? categories : without(categories, name),
        numbers: [...without(numbers, name), ...(kind === "number" && isText ? [name] : [])],
        yesno: kind === "yesNo" && holdsTicks(column) ? [...without(yesno, name), name] : yesno,
      }),
      ...(kind === column.kind ? [] : [setBase(name, undefined)]),
      ...(kind !== column.kind && driverNames(draft).includes(name) ? [reshape] : []),
    )(draft);
  };
