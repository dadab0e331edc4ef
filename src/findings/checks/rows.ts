import { leaveOut } from "../../advice/remedies";
import { frequenciesOf, hasClasses } from "../../core/model/traits";
import { sum } from "../../core/numeric/vectors";
import { counted, wholeNumber } from "../../core/text";
import { named, shareText } from "../../words/figures";
import type { Analysis } from "../analysis";
import { type Check, fine } from "./check";

const ROWS_PER_COEFFICIENT = { enough: 10, tooFew: 3 };
/** With this many rows to spare the estimates stand, however many coefficients there are. */
const AMPLE_DF = 100;

/** A yes/no model learns only as much as its rarer outcome can teach. */
function rarestClass({ model, outcome }: Analysis): { count: number; name: string } {
  const counts = outcome.classes.map(() => 0);
  const frequencies = frequenciesOf(model);
  model.equation.y.forEach((value, row) => (counts[value] += frequencies?.[row] ?? 1));
  const count = Math.min(...counts);
  return { count: Math.round(count), name: named(outcome.classes[counts.indexOf(count)]) };
}

export const enoughRows: Check = {
  id: "rows",
  title: "Enough rows",
  run(analysis) {
    const { fit, equation } = analysis.model;
    const slopes = equation.described.filter(({ term }) => term).length;
    const rare = analysis.outcome.isChance ? rarestClass(analysis) : undefined;
    const each = (rare?.count ?? fit.n - (equation.absorbed?.count ?? 0)) / Math.max(slopes, 1);
    const among = rare ? `, of which ${wholeNumber(rare.count)} are ${rare.name},` : "";
    const groups = equation.absorbed ? ` within ${counted(equation.absorbed.count, "group")}` : "";
    const besides = slopes < equation.described.length ? " besides the intercept" : "";
    const perLevel = hasClasses(analysis.model) ? " in each comparison" : "";
    const rows = Math.round(sum(frequenciesOf(analysis.model) ?? [fit.n]));
    const why = `${counted(rows, "row")}${among} for ${counted(slopes, "coefficient")}${besides}${perLevel}${groups}.`;
    if (each >= ROWS_PER_COEFFICIENT.enough || (!rare && fit.df >= AMPLE_DF)) return fine(why);
    return {
      verdict: each < ROWS_PER_COEFFICIENT.tooFew || fit.df < ROWS_PER_COEFFICIENT.tooFew ? "problem" : "look",
      why: `${why} With fewer than ${ROWS_PER_COEFFICIENT.enough} for each, the model may be fitting noise.`,
      advice: "Add rows, or keep only the drivers that you have most reason to expect.",
    };
  },
};

const MANY_LEFT_OUT = 0.2;

export const rowsLeftOut: Check = {
  id: "missing",
  title: "Rows with gaps",
  run({ model, blankRows, wantsForecast }) {
    const toForecast = wantsForecast() ? blankRows().length : 0;
    const gaps = model.sample.leftOut.filter(({ reason }) => / is (missing|not defined|an error value)$/.test(reason));
    const count = sum(gaps.map(({ rows }) => rows.length)) - toForecast;
    const share = count / (count + model.fit.n);
    if (share < MANY_LEFT_OUT) return undefined;
    const [worst] = gaps.toSorted((a, b) => b.rows.length - a.rows.length);
    const culprit = model.coding.factors
      .flatMap(({ variables }) => variables)
      .find((name) => worst.reason === `${name} is missing`);
    return {
      verdict: "look",
      why: `${shareText(share)} of the rows are left out, most often because ${worst.reason}. The rest may not be like them.`,
      advice:
        culprit === undefined
          ? "Fill the gaps, or take the results to hold only for rows like those used."
          : `Fill the gaps, or see whether the answer holds without ${culprit}.`,
      remedies: [culprit !== undefined && leaveOut(model, culprit)],
    };
  },
};
