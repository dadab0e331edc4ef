import type { ModelChange, RemedyModel } from "../../advice/remedies";
import type { Cycle } from "../../tables/cycles";
import { nameOf } from "../names";

export const CYCLE_WORDS: Record<Cycle, string> = { month: "month of the year", weekday: "day of the week" };

const SWITCHES: Record<RemedyModel, string> = {
  quantile: "Use median regression",
  ridge: "Use ridge regression",
  fgls: "Weight rows by their spread (feasible GLS)",
  prais: "Model the carry-over (Prais-Winsten)",
  poisson: "Use a Poisson model",
  logit: "Use a logit model",
};

export function remedyLabel(change: ModelChange): string {
  switch (change.kind) {
    case "robustErrors":
      return "Use robust standard errors";
    case "neweyWest":
      return "Use Newey-West standard errors";
    case "inChanges":
      return "Explain changes, not levels";
    case "leaveOut":
      return `Leave out ${change.column}`;
    case "logDriver":
      return `Use the log of ${change.column}`;
    case "cluster":
      return `Cluster by ${change.column}`;
    case "absorb":
      return `Control for ${change.column} without listing it`;
    case "withinGroups":
      return `Control for ${change.column}, with ${change.isPanel ? "Newey-West" : "robust"} errors`;
    case "logOutcome":
      return `Explain ${nameOf(change.expression)} in percentages (log)`;
    case "unlogOutcome":
      return `Explain ${nameOf(change.expression)} without the log`;
    case "addCurve":
      return `Add a curve in ${nameOf(change.expression)}`;
    case "addCycle":
      return `Add the ${CYCLE_WORDS[change.cycle]}`;
    case "switchModel":
      return SWITCHES[change.model];
  }
}
