import type { Table } from "../../core/data/table";
import { fitModel, type Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { requestOf } from "../choices/request";
import { decided } from "../draft/decided";
import type { Draft, WizardDecision } from "../draft/draft";
import type { TableProfile } from "../profile";
import type { ModelRequest } from "../request";

/** What a decision is made from. */
export interface Situation {
  table: Table;
  profile: TableProfile;
  /** What the analyst chose, which no decision may change. */
  own: Draft;
  /** That, with the earlier decisions, and the model that comes of it. */
  draft: Draft;
  request: ModelRequest;
}

/** It may fit models. One that is refused decides nothing, and the final fit tells the analyst why. */
export type Decider = (situation: Situation) => WizardDecision[];

/** The model if all of these were taken too. Undefined if it cannot be fitted. */
export function fitWith({ table, profile, draft }: Situation, decisions: WizardDecision[]): Model | undefined {
  const verdicts = decisions.map((decision) => ({ decision, isTaken: true }));
  const request = requestOf(decided({ ...draft, decisions, verdicts }), profile);
  return request && attempt(() => fitModel(table, request.formula, request.options)).value;
}
