// Censoring: a row at a limit tells only that its latent outcome lies there or beyond.
import { indicesWhere } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import { assumesLimit, fitLimited, type LimitedEstimator, limitedTraits, limitsOf } from "./likelihood/limited";
import { checkPiles, limitNotes } from "./piles";
import { checkHasError, checkOutcome } from "./refusals";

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
