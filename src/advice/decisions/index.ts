// The wizard's own decisions. They need the table, so they are made in a worker: the pane's, or that of OLS.ADVISE.
import type { Table } from "../../core/data/table";
import { attempt } from "../../core/refusal";
import { requestOf } from "../choices/request";
import { decided } from "../draft/decided";
import type { WizardDecision, Draft } from "../draft/draft";
import type { TableProfile } from "../profile";
import type { Decider } from "./decider";
import { panelDecisions } from "./panel";
import { searched } from "./searched";
import { seriesDecisions } from "./series";
import { timelineOf } from "./timeline";

const overTime: Decider = (situation) => {
  const timeline = timelineOf(situation);
  if (!timeline) return [];
  return timeline.units ? panelDecisions(situation, timeline, timeline.units) : seriesDecisions(situation, timeline);
};

/** Each sees the model as those before it left it. */
const DECIDERS: Decider[] = [overTime, searched];

/** What the wizard would change or offer. Nothing while the draft is incomplete, or once it is settled. */
export function decide(table: Table, profile: TableProfile, own: Draft, isForPrediction = false): WizardDecision[] {
  if (own.isSettled) return [];
  return DECIDERS.reduce<WizardDecision[]>((decisions, decider) => {
    const draft = decided({ ...own, decisions });
    const request = requestOf(draft, profile);
    const made = request && attempt(() => decider({ table, profile, own, draft, request, isForPrediction })).value;
    return [...decisions, ...(made ?? [])];
  }, []);
}
