// The wizard with no pane: a formula and options stand for the ticks and the choices, and no question is answered.
import type { Table } from "../core/data/table";
import { formulaFor } from "../core/design/formula-for";
import type { Options } from "../core/options/options";
import { refuse } from "../core/refusal";
import { resolveOrRefuse } from "../core/settings/resolve";
import { errorAdvice, followsErrorAdvice } from "./choices/errors";
import { setFormula } from "./choices/formula";
import { modelAdvice } from "./choices/model";
import { needs, requestOf } from "./choices/request";
import { decide } from "./decisions";
import { decided, isTaken } from "./draft/decided";
import { type Draft, EMPTY_DRAFT } from "./draft/draft";
import { profileTable, type TableProfile } from "./profile";
import type { ReportRequest } from "./request";
import { skippedByReason } from "./skipped";

export interface Advice {
  request: ReportRequest;
  /** Each choice, question and skipped column, and the reason. */
  reasons: [topic: string, why: string][];
}

function reasonsFor(draft: Draft, profile: TableProfile, { skipped = [] }: ReportRequest): Advice["reasons"] {
  const model = draft.options.model ? undefined : modelAdvice(draft, profile)?.why;
  const reasons = [
    ["Model", model],
    ...draft.decisions.map((one) => [isTaken(draft, one) ? "Decided" : "Offered", one.says]),
    ["Standard errors", followsErrorAdvice(draft) ? errorAdvice(draft, profile).why : undefined],
    ...skipped.flatMap((column) => skippedByReason([column]).map(({ why }) => [`Left out: ${column.name}`, why])),
  ];
  return reasons.filter((reason): reason is [string, string] => reason[1] !== undefined);
}

export function advise(table: Table, formula: string, { goal, ...options }: Options): Advice {
  // What any other function would refuse is refused in the same words.
  formulaFor(formula, table, options);
  resolveOrRefuse(options);
  const profile = profileTable(table);
  const own = setFormula(formula, profile)({ ...EMPTY_DRAFT, options });
  const draft = decided({ ...own, decisions: decide(table, profile, own, goal === "predict") });
  const request =
    requestOf(draft, profile) ?? refuse("incomplete", "There is no model to advise on.", needs(draft, profile) ?? "");
  return { request, reasons: reasonsFor(draft, profile, request) };
}
