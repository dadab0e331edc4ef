// The wizard's own decisions. They need the table, so they are made in a worker: the pane's, or that of OLS.ADVISE.
import type { Table } from "../../core/data/table";
import { columnsOf } from "../../core/formula/expression";
import { curveIn } from "../../core/formula/unknowns";
import { attempt } from "../../core/refusal";
import { modelAdvice } from "../choices/model";
import { requestOf } from "../choices/request";
import { decided } from "../draft/decided";
import type { Draft, WizardDecision } from "../draft/draft";
import { USUAL_MODEL } from "../model";
import type { TableProfile } from "../profile";
import { choosesOwnModel } from "../questions";
import { blanks } from "./blanks";
import { cases } from "./cases";
import { chronologyOf } from "./chronology";
import { type Decider, fitWith } from "./decider";
import { panelDecisions } from "./panel";
import { byRowsUsed } from "./rows-used";
import { searched } from "./searched";
import { seriesDecisions } from "./series";
import { spendingShapes } from "./spending";
import { sums } from "./sums";

const overTime: Decider = (situation) => {
  const chronology = chronologyOf(situation);
  if (!chronology) return [];
  const { units } = chronology;
  const decisions = units ? panelDecisions(situation, chronology, units) : seriesDecisions(situation, chronology);
  return decisions.length > 0 && fitWith(situation, decisions) ? decisions : [];
};

/** Rates are taken to move in step point for point, so that the lift is the one that the four averages show. */
const inPoints: Decider = ({ own, draft, profile }) => {
  const isCompared = own.question === "change" && own.roles.group && own.roles.period;
  if (!isCompared || draft.options.model || modelAdvice(draft, profile)?.basis !== "twoValues") return [];
  const says = "The lift is measured in percentage points.";
  return [{ kind: "points", says, change: { options: { model: USUAL_MODEL } } }];
};

const shapes: Decider = (situation) => (situation.own.question === "spending" ? spendingShapes : searched)(situation);

/** Each sees the model as those before it left it. The search comes last, so that it judges by honest errors. */
const DECIDERS: Decider[] = [blanks, byRowsUsed, sums, cases, inPoints, overTime, shapes];

/** A change to what the analyst shaped or typed is only ever offered. */
function deferring({ byHand }: Draft, decision: WizardDecision): WizardDecision {
  const { outcome = [], adds = [], forms = [] } = decision.change;
  const touched = [...[outcome, adds].flat().flatMap(columnsOf), ...forms.map(({ column }) => column)];
  return touched.some((name) => byHand.includes(name)) ? { ...decision, isOffer: true } : decision;
}

/** What the wizard would change or offer. Nothing while the draft is incomplete, or once it is settled. */
export function decide(table: Table, profile: TableProfile, own: Draft): WizardDecision[] {
  if (own.isSettled || choosesOwnModel(own, profile)) return [];
  // The others choose a model or a scale, which a curve has settled.
  const deciders = curveIn(own.terms) ? [blanks] : DECIDERS;
  return deciders.reduce<WizardDecision[]>((decisions, decider) => {
    const draft = decided({ ...own, decisions });
    const request = requestOf(draft, profile);
    const made = request && attempt(() => decider({ table, profile, own, draft, request })).value;
    return [...decisions, ...(made ?? []).map((decision) => deferring(own, decision))];
  }, []);
}
