import type { ModelChange, RemedyModel } from "../../advice/remedies";
import type { Model } from "../../core/model/model";
import { listed } from "../../core/text";
import type { TriedRemedy } from "../../findings/checks/trial";
import type { Cycle } from "../../tables/cycles";
import { shareText } from "../figures";
import { nameIn } from "../names";

export const CYCLE_WORDS: Record<Cycle, string> = { month: "month of the year", weekday: "day of the week" };

const SWITCHES: Record<RemedyModel, string> = {
  quantile: "Use median regression, which resists outliers",
  arma: "Allow for the carry-over",
  poisson: "Keep percentages without the log (Poisson)",
  logit: "Use a logit model",
};

/** A smaller change in the error than this is not worth a figure. */
const SAME_ERROR = 0.01;

export function remedyLabel(model: Model, change: ModelChange): string {
  switch (change.kind) {
    case "robustErrors":
      return "Use robust standard errors";
    case "neweyWest":
      return "Use Newey-West standard errors";
    case "keepBlanks":
      return "Keep the rows with blanks";
    case "mergeRare":
      return "Merge the rare categories into “Other”";
    case "withoutRows":
      return `Compare without ${change.count > 1 ? "those rows" : "that row"}`;
    case "leaveOut":
      return `Leave out ${nameIn(model, change.expression)}`;
    case "logDrivers":
      return `Use the log of ${listed(change.columns, "and", 3)}`;
    case "logBoth":
      return "Use logs on both sides";
    case "cluster":
      return `Cluster by ${change.column}`;
    case "withinGroups":
      return `Compare each ${change.column} with itself`;
    case "logOutcome":
      return `Explain ${nameIn(model, change.expression)} in percentages (log)`;
    case "unlogOutcome":
      return `Explain ${nameIn(model, change.expression)} as it stands`;
    case "addCurve":
      return `Add a curve in ${nameIn(model, change.expression)}`;
    case "addCycle":
      return `Add the ${CYCLE_WORDS[change.cycle]}`;
    case "switchModel":
      return SWITCHES[change.model];
    case "overTime":
      return `Allow for ${listed(["the carry-over", ...change.added.map((part) => `the ${part}`)])}`;
  }
}

/** `Add a curve in Age: errors on unseen rows would be 44% smaller.` */
export function remedySentence(model: Model, { change, ratio }: TriedRemedy): string {
  if (ratio === undefined) return `${remedyLabel(model, change)}.`;
  const size = Math.abs(ratio - 1);
  const effect = size < SAME_ERROR ? "the same" : `${shareText(size)} ${ratio < 1 ? "smaller" : "larger"}`;
  return `${remedyLabel(model, change)}: errors on unseen rows would be ${ratio !== 1 && size < SAME_ERROR ? "about " : ""}${effect}.`;
}
