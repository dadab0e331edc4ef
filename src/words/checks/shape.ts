// Whether the model has the shape of the data.
import { backFromLogs } from "../../findings/checks/back-from-logs";
import { possibleChances } from "../../findings/checks/chances";
import { curvature } from "../../findings/checks/curvature";
import { seasons } from "../../findings/checks/seasons";
import { shareText } from "../figures";
import { nameOf } from "../names";
import { CYCLE_WORDS } from "./remedies";
import { hasRemedy, worded } from "./worded";

const accountsFor = (share: number): string => `That accounts for ${shareText(share)} of what is left unexplained.`;

export const curvatureLine = worded(curvature, "Missed curves", {
  straight: () => ({ why: "There is no sign of a bend that the model misses." }),
  bend: ({ base, exponent, share }) => ({
    why: `The link with ${nameOf(base)} bends in a way that the model misses. ${accountsFor(share)}`,
    advice: `Add a curve in ${nameOf(base)} (its ${exponent === 2 ? "square" : "cube"}).`,
  }),
  bendOverall: (finding, { outcome }) => ({
    why: `The model errs one way for middling predictions and the other way at the ends (RESET test). ${accountsFor(finding.share)}`,
    advice: hasRemedy(finding, "logOutcome")
      ? `Explain ${nameOf(outcome.expression)} in percentages, by taking its log, or add an interaction.`
      : "Add an interaction between the strongest drivers, or take the log of one.",
  }),
});

export const seasonsLine = worded(seasons, "Missed seasons", {
  cycle: ({ cycle, share }) => ({
    why: `The errors follow the ${CYCLE_WORDS[cycle]}. ${accountsFor(share)}`,
    advice: `Add the ${CYCLE_WORDS[cycle]} as a driver.`,
  }),
});

export const logsLine = worded(backFromLogs, "Back from logs", {
  unbiased: (_, { outcome }) => ({
    why: `Predictions of ${nameOf(outcome.expression)} in its own units run neither too high nor too low.`,
  }),
  biased: ({ isLowEnd, off, isCount }, { outcome }) => ({
    why: `Turned back from logs, the ${isLowEnd ? "lowest" : "highest"} predictions of ${nameOf(outcome.expression)} are ${shareText(Math.abs(off))} too ${off < 0 ? "low" : "high"} on average. The percentages describe typical rows, not totals.`,
    advice: isCount
      ? "For predictions and totals use a Poisson model, which also gives percentages but needs no log."
      : `For predictions and totals explain ${nameOf(outcome.expression)} itself, without the log.`,
  }),
});

export const chancesLine = worded(possibleChances, "Chances from 0 to 100%", {
  possible: ({ share }) => ({
    why: share > 0 ? "Almost every predicted chance is a possible one." : "Every predicted chance is a possible one.",
  }),
  impossible: ({ share }) => ({
    why: `For ${shareText(share)} of the rows the straight line gives a chance below 0 or above 100%.`,
    advice: "Use a logit model, above all for predictions.",
  }),
});
