import type { Table } from "../../core/data/table";
import type { WizardDecision, Draft } from "../draft/draft";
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
  /** Accuracy on new rows is all that counts. */
  isForPrediction: boolean;
}

/** It may fit models. One that is refused decides nothing, and the final fit tells the analyst why. */
export type Decider = (situation: Situation) => WizardDecision[];
