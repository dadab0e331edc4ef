// Censoring: a row at a limit tells only that its latent outcome lies there or beyond.
import { indicesWhere } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, listed, quote } from "../text";
import type { Limits } from "./fit";
import { assumesLimit, fitLimited, type LimitedEstimator, limitedTraits, limitsOf } from "./likelihood/limited";
import { checkHasError, checkOutcome } from "./refusals";

function limitNotes(y: Float64Array, { lower, upper }: Limits, label: string): string[] {
  const count = (test: (value: number) => boolean) => indicesWhere(y.length, (i) => test(y[i])).length;
  const piles = [
    ...(lower > -Infinity
      ? [
          `${counted(
            count((value) => value <= lower),
            "row",
          )} at its lower limit of ${lower}`,
        ]
      : []),
    ...(upper < Infinity
      ? [
          `${counted(
            count((value) => value >= upper),
            "row",
          )} at its upper limit of ${upper}`,
        ]
      : []),
  ];
  const beyond = count((value) => value < lower || value > upper);
  return [`${quote(label)} has ${listed(piles)}${beyond > 0 ? `, counting ${beyond} beyond a limit` : ""}.`];
}

/** The least share of the rows, and the least number, that make a pile. */
const PILE = { share: 0.05, rows: 3 };

/** A limit that no row reaches is a slip, if the rows pile up at an end of their range that is no limit. */
function checkPiles(y: Float64Array, { lower, upper }: Limits, label: string): void {
  const sorted = y.toSorted();
  const ends = [
    { option: "lower", limit: lower, inwards: sorted, isReached: sorted[0] <= lower },
    { option: "upper", limit: upper, inwards: sorted.toReversed(), isReached: sorted.at(-1)! >= upper },
  ].filter(({ isReached }) => !isReached);
  const idle = ends.find(({ limit }) => Number.isFinite(limit));
  if (!idle) return;
  for (const { option, inwards } of ends) {
    const [end] = inwards;
    const rows = inwards.lastIndexOf(end) + 1;
    const atNextValue = inwards.lastIndexOf(inwards[rows]) + 1 - rows;
    if (rows < Math.max(PILE.rows, PILE.share * y.length) || rows <= atNextValue) continue;
    refuse(
      "option-value",
      `No row of ${quote(label)} is at the ${idle.option} limit of ${idle.limit}, but ${counted(rows, "row")} are at ${end}.`,
      `If that is the limit, give ${option}=${end} in its place. If there is none, use model=ols.`,
      { fixes: [{ label: `The limit is ${end}`, options: { [idle.option]: undefined, [option]: end } }] },
    );
  }
}

export const tobit: LimitedEstimator = {
  title: "Tobit regression",
  ...limitedTraits("censored"),
  measure: "mixed",
  fit({ equations: [equation] }, settings) {
    const { y, outcome } = equation;
    const limits = limitsOf(settings);
    const { lower, upper } = limits;
    if (assumesLimit(settings)) {
      checkOutcome(
        equation,
        (value) => value < 0,
        "Tobit takes 0 as the lower limit",
        "Give the real limit as lower= or upper=.",
      );
    }
    const side = (row: number) => (y[row] <= lower ? -1 : y[row] >= upper ? 1 : 0);
    const censored = indicesWhere(y.length, (row) => side(row) !== 0).length;
    if (censored === y.length || outcome.isBinary) {
      const cause = `${quote(outcome.label)} has no spread of values between its limits, which Tobit needs.`;
      refuse("outcome-kind", cause, "Check lower= and upper=. For a yes/no outcome, use model=logit.");
    }
    checkPiles(y, limits, outcome.label);
    checkHasError(equation, "Tobit");
    const fit = fitLimited(equation, {
      limits,
      extremes: [{ side, describe: (sign) => `is at its limit of ${sign > 0 ? upper : lower}` }],
      addRow(terms, row) {
        if (y[row] <= lower) terms.addInterval(row, -Infinity, lower, 1);
        else if (y[row] >= upper) terms.addInterval(row, upper, Infinity, 1);
        else terms.addDensity(row, y[row]);
      },
    });
    return {
      ...fit,
      statistics: () => [
        ...fit.statistics(),
        { name: "censored", label: "Rows at a limit", unit: "count", value: censored },
      ],
      notes: [...limitNotes(y, limits, outcome.label), ...(fit.notes ?? [])],
    };
  },
};
