// The wizard with no pane: a formula and options stand for the ticks and the choices, and no question is answered.
import type { Table } from "../core/data/table";
import { formulaFor } from "../core/design/formula-for";
import { MODEL_NAMES } from "../core/options/names";
import type { Options } from "../core/options/options";
import { givenOptions } from "../core/options/select";
import { anyName } from "../core/options/syntax";
import { Refusal, refuse } from "../core/refusal";
import { accepts, resolveOrRefuse } from "../core/settings/resolve";
import { listed, quote } from "../core/text";
import { asksIfCounts } from "./choices/cases";
import { codesQuestions } from "./choices/codes";
import { errorAdvice, followsErrorAdvice } from "./choices/errors";
import { asTicked, setFormula } from "./choices/formula";
import { eventColumn, eventOf, modelAdvice, modelOf } from "./choices/model";
import { needs, requestOf } from "./choices/request";
import { decide } from "./decisions";
import { decided, isTaken } from "./draft/decided";
import { type Draft, driverNames, EMPTY_DRAFT, setOptions, type WizardDecision } from "./draft/draft";
import { findColumn, profileTable, type TableProfile } from "./profile";
import type { ReportRequest } from "./request";
import { whySkipped } from "./skipped";

type Reason = [topic: string, why: string];

export interface Advice {
  request: ReportRequest;
  /** Each choice, question and skipped column. */
  reasons: Reason[];
}

const question = (asks: string, isYes: boolean): Reason => ["Question", `${asks} Taken as ${isYes ? "yes" : "no"}.`];

function reasonsFor(draft: Draft, profile: TableProfile, { skipped = [], options }: ReportRequest): Reason[] {
  const told = (one: WizardDecision): Reason =>
    one.asks ? question(one.asks, isTaken(draft, one)) : [isTaken(draft, one) ? "Decided" : "Offered", one.says];
  const model = !draft.options.model && modelAdvice(draft, profile)?.why;
  const errors = followsErrorAdvice(draft) && errorAdvice(draft, profile).why;
  const weights = findColumn(profile, options.weights);
  const reasons: (Reason | false | undefined)[] = [
    !!model && ["Model", model],
    ...draft.decisions.map(told),
    ...codesQuestions(draft, profile).map(({ asks, areLabels }) => question(asks, areLabels)),
    weights?.numbers?.isWhole && question(asksIfCounts(weights.name), false),
    !!errors && ["Standard errors", errors],
    ...skipped.map((column): Reason => [`Left out: ${column.name}`, whySkipped(column)]),
  ];
  return reasons.filter((reason) => !!reason);
}

/** Options that the advised model does not take, such as `exposure=`, choose the first model that does. */
function withModelFor(draft: Draft, profile: TableProfile): Draft {
  const takesAll = (model: (typeof MODEL_NAMES)[number]) =>
    givenOptions(draft.options).every((name) => accepts(model, name));
  const isOpen = !draft.options.model && !takesAll(modelOf(draft, profile));
  const chosen = isOpen ? setOptions({ model: MODEL_NAMES.find(takesAll) })(draft) : draft;
  resolveOrRefuse({ ...chosen.options, model: modelOf(chosen, profile) });
  return chosen;
}

/** What stops the wizard until it is answered is a refusal here. */
function checkAnswered(draft: Draft, profile: TableProfile): void {
  const doubt = driverNames(draft)
    .map((name) => findColumn(profile, name)?.problem)
    .find(Boolean);
  if (doubt) throw new Refusal(doubt);
  const outcome = eventColumn(draft, profile);
  if (!outcome || eventOf(draft, profile) !== undefined) return;
  const values = outcome.levels.map(({ name }) => name);
  refuse(
    "event",
    `The outcome ${quote(outcome.name)} is ${listed(values.map(quote), "or")}, and it is not clear which is the event to explain.`,
    `Add ${listed(
      values.map((value) => `event=${anyName.write(value)}`),
      "or",
    )} to the options.`,
  );
}

export function advise(table: Table, formula: string, { goal, ...options }: Options): Advice {
  // What any other function would refuse is refused in the same words.
  formulaFor(formula, table, options);
  const profile = profileTable(table);
  const typed = setFormula(formula, profile)({ ...EMPTY_DRAFT, options, isForPrediction: goal === "predict" });
  const own = withModelFor(asTicked(driverNames(typed), profile)({ ...typed, byHand: [] }), profile);
  checkAnswered(own, profile);
  const draft = decided({ ...own, decisions: decide(table, profile, own) });
  const request =
    requestOf(draft, profile) ?? refuse("incomplete", "There is no model to advise on.", needs(draft, profile) ?? "");
  return { request, reasons: reasonsFor(draft, profile, request) };
}
