// Whether the standard errors hold.
import { counted, wholeNumber } from "../../core/text";
import { CLUSTERS_NEEDED, enoughClusters } from "../../findings/checks/clusters";
import { evenSpread, type Funnel } from "../../findings/checks/spread";
import { type Lingering, carryOverInTime } from "../../findings/checks/time";
import { named, numberText } from "../figures";
import { columnHeading } from "../names";
import { worded } from "./worded";

const ALLOWED_FOR = "The standard errors allow for that.";

const countsVary = (times: number): string =>
  `The counts vary ${numberText(times, 1)} times as much as a Poisson model expects.`;

function uneven(funnel: Funnel | undefined): string {
  if (!funnel) return "Errors are larger in some kinds of row than in others.";
  const [wide, narrow] = funnel.wideEnd === "high" ? ["high", "low"] : ["low", "high"];
  return `Errors are ${numberText(funnel.ratio, 1)} times as large for ${wide} predictions as for ${narrow} ones.`;
}

export const spreadLine = worded(evenSpread, "Even spread of errors", {
  modelAllows: () => ({ why: "Rows are weighted by the spread of their errors." }),
  countsAsExpected: () => ({ why: "The counts vary no more than a Poisson model expects." }),
  countsAllowedFor: ({ overdispersion }) => ({ why: `${countsVary(overdispersion)} ${ALLOWED_FOR}` }),
  countsIgnored: ({ overdispersion }) => ({
    why: `${countsVary(overdispersion)} Classical intervals are too narrow.`,
  }),
  even: () => ({ why: "There is no clear sign of larger errors in one part of the data than in another." }),
  allowedFor: ({ funnel }) => ({ why: `${uneven(funnel)} ${ALLOWED_FOR}` }),
  ignored: ({ funnel }) => ({
    why: `${uneven(funnel)} Classical standard errors assume that they are not, so the intervals may mislead.`,
  }),
  severe: ({ funnel }) => ({
    why: `${uneven(funnel)} The margins of error allow for that, but it is a sign that the drivers act in percentages.`,
  }),
});

const carries = ({ correlation }: Lingering): string =>
  `Each error tends to ${correlation > 0 ? "resemble" : "reverse"} the one before it (correlation ${numberText(correlation, 2)}).`;

function unmet(carried: Lingering, ofErrors: string) {
  const drift = carried.isDrifting ? " Series that merely drift over time can look related when they are not." : "";
  return {
    why: `${carries(carried)} ${ofErrors}${drift}`,
    otherwise: "Do not lean on a result that is only just clear.",
  };
}

export const timeLine = worded(carryOverInTime, "Carry-over in time", {
  modelAllows: () => ({ why: "The model allows for errors that carry over from one period to the next." }),
  none: () => ({ why: "There is no clear sign that one period's error carries over much into the next." }),
  allowedFor: (carried) => ({ why: `${carries(carried)} ${ALLOWED_FOR}` }),
  partlyAllowedFor: (carried) => unmet(carried, "Newey-West errors allow for only part of so strong a carry-over."),
  ignored: (carried) => unmet(carried, "The standard errors do not allow for that."),
});

const restOn = ({ count, column }: { count: number; column: string }): string =>
  `The standard errors rest on ${counted(count, "group")} of ${column}.`;

export const clustersLine = worded(enoughClusters, "Enough groups", {
  unclustered: (finding) => ({
    why: `Rows of the same ${finding.column} may move together. These standard errors treat them as independent, so the intervals may be too narrow.`,
    otherwise: "Compare with the intervals of a linear regression with clustered errors.",
  }),
  enough: (groups) => ({ why: restOn(groups) }),
  few: (groups) => ({
    why: `${restOn(groups)} With fewer than ${CLUSTERS_NEEDED.enough}, intervals tend to be too narrow.`,
    advice: "Do not lean on a result that is only just clear.",
  }),
  widened: (groups) => ({
    why: `${restOn(groups)} The intervals are widened to allow for so few, so a real effect may not show as clear.`,
    advice: "Do not read an unclear result as no effect.",
  }),
  thin: ({ thin, ...groups }, { model }) => ({
    why: `${restOn(groups)} Only ${wholeNumber(thin.count)} of them lie on one side of ${named(columnHeading(model, thin.column))}, which is too few to measure its uncertainty well.`,
    advice: "Treat that result as a hint until more groups are on each side.",
  }),
});
