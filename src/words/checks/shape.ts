// Whether the model has the shape of the data.
import { columnsOf } from "../../core/formula/expression";
import { listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { possibleChances } from "../../findings/checks/chances";
import { curvature } from "../../findings/checks/curvature";
import { seasons } from "../../findings/checks/seasons";
import { totals } from "../../findings/checks/totals";
import { shareText } from "../figures";
import { isOfCalendar, nameIn, nameOf } from "../names";
import { OutcomeWords } from "../outcome";
import { CYCLE_WORDS } from "./remedies";
import { worded } from "./worded";

const accountsFor = (share: number): string => `That accounts for ${shareText(share)} of what is left unexplained.`;

export const curvatureLine = worded(curvature, "Missed curves", {
  straight: () => ({ why: "There is no sign of a bend that the model misses." }),
  bend: ({ base, share }, { model }) => ({
    why: `The link with ${isOfCalendar(model, base) ? nameIn(model, base) : listed(columnsOf(base))} bends in a way that the model misses. ${accountsFor(share)}`,
    otherwise: "Try it in bands, which can follow any shape.",
  }),
  otherCurve: ({ share }) => ({
    why: `The data bend in a way that this curve misses (RESET test). ${accountsFor(share)}`,
    otherwise: "Try another curve before you rely on its figures.",
  }),
  bendOverall: ({ share }) => ({
    why: `The model errs one way for middling predictions and the other way at the ends (RESET test). ${accountsFor(share)}`,
    otherwise: "Try an interaction between the strongest drivers.",
  }),
});

export const seasonsLine = worded(seasons, "Missed seasons", {
  cycle: ({ cycle, share }) => ({
    why: `The errors follow the ${CYCLE_WORDS[cycle]}. ${accountsFor(share)}`,
    otherwise: "Look for a driver that follows the calendar, such as holidays.",
  }),
});

function sums({ predicted, actual }: { predicted: number; actual: number }, analysis: Analysis): string {
  const { units, name } = new OutcomeWords(analysis.model, analysis.predicted);
  return `Predictions of ${name} add up to ${units.difference(predicted, actual)}, for an actual ${units.difference(actual)}.`;
}

const NOT_FOR_TOTALS = "Use the percentages, but do not add up the predictions.";

export const totalsLine = worded(totals, "Totals", {
  agree: (finding, analysis) => ({ why: sums(finding, analysis) }),
  differ: (finding, analysis) => ({ why: sums(finding, analysis), otherwise: NOT_FOR_TOTALS }),
  biased: ({ isLowEnd, off }, { predicted }) => ({
    why: `Turned back from logs, the ${isLowEnd ? "lowest" : "highest"} predictions of ${nameOf(predicted)} are ${shareText(Math.abs(off))} too ${off < 0 ? "low" : "high"} on average.`,
    otherwise: NOT_FOR_TOTALS,
  }),
});

export const chancesLine = worded(possibleChances, "Chances from 0 to 100%", {
  possible: ({ share }) => ({
    why: share > 0 ? "Almost every predicted chance is a possible one." : "Every predicted chance is a possible one.",
  }),
  impossible: ({ share }) => ({
    why: `For ${shareText(share)} of the rows the straight line gives a chance below 0 or above 100%.`,
    otherwise: "Use the average effects, but not the predictions.",
  }),
});
