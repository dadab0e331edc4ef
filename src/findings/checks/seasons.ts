import { call, column } from "../../core/formula/expression";
import { fitModel, type Model } from "../../core/model/model";
import { centredSumOfSquares, gather, range } from "../../core/numeric/vectors";
import { attempt } from "../../core/refusal";
import { residualValues } from "../../tables/by-row";
import { cautiousP } from "../../tables/cautious";
import { shareText } from "../../words/figures";
import { type Check, CHECK_LEVEL, type Finding, hasResidualTests } from "./check";
import { addTerm, remedy } from "../../advice/remedies";

/** A cycle has to come round nearly twice before it can be told from one-off events. */
const CYCLES = [
  { part: "month", words: "month of the year", leastDays: 690 },
  { part: "weekday", words: "day of the week", leastDays: 13 },
] as const;

/** The share of the unexplained variation that a cycle must account for. */
const CYCLE = { look: 0.1, problem: 0.5 };

function missedCycle(model: Model, time: string, { part, words }: (typeof CYCLES)[number]): Finding | undefined {
  const formula = addTerm(model, call(part, column(time)));
  const wider = fitModel(model.table, formula, model.options);
  // Per degree of freedom, since eleven more terms explain much of a short series by chance.
  const [before, after] = [model, wider].map((one) => centredSumOfSquares(residualValues(one)) / one.fit.df);
  const share = 1 - after / before;
  const isClear = () => (cautiousP(wider, wider.coding.terms.slice(-1)) ?? 1) * CYCLES.length < CHECK_LEVEL;
  if (!(share >= CYCLE.look && isClear())) return undefined;
  return {
    verdict: share >= CYCLE.problem ? "problem" : "look",
    why: `The errors follow the ${words}. That accounts for ${shareText(share)} of what is left unexplained.`,
    advice: `Add the ${words} as a driver.`,
    remedies: [remedy(`Add the ${words}`, formula, model.options)],
  };
}

/** Each cycle costs a fit, which a large table is spared. */
const MOST_ROWS = 50_000;

export const seasons: Check = {
  id: "seasons",
  title: "Missed seasons",
  run({ model }) {
    const { table, options, sample } = model;
    const { time } = options;
    if (time === undefined || !hasResidualTests(model) || sample.rows.length > MOST_ROWS) return undefined;
    const dates = attempt(() => table.dates(table.indexOf(time))).value;
    if (dates?.holds !== "dates") return undefined;
    const { min, max } = range(gather(dates.values, sample.rows));
    return CYCLES.filter(({ leastDays }) => max - min >= leastDays)
      .map((cycle) => attempt(() => missedCycle(model, time, cycle)).value)
      .find(Boolean);
  },
};
