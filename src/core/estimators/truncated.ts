// Truncation: rows beyond a limit never reached the data, so each density is divided by the chance of being seen.
import { indicesWhere } from "../numeric/vectors";
import type { Estimator } from "./estimator";
import { fitLimited, LIMITED, limitsOf } from "./likelihood/limited";
import { checkHasError, checkOutcome } from "./refusals";

/** Rounding puts a few values on a limit. More than this share there is a pile, which is censoring. */
const MOST_AT_LIMIT = 0.05;

export const truncated: Estimator = {
  name: "truncated",
  title: "Truncated regression",
  ...LIMITED,
  fit(design, options) {
    const { y } = design;
    const limits = limitsOf(options);
    const { lower, upper, isAssumed } = limits;
    const isAtLimit = (value: number) => value === lower || value === upper;
    const isPile = isAssumed || indicesWhere(y.length, (i) => isAtLimit(y[i])).length > MOST_AT_LIMIT * y.length;
    const bounds = [...(lower > -Infinity ? [`above ${lower}`] : []), ...(upper < Infinity ? [`below ${upper}`] : [])];
    checkOutcome(
      design,
      (value) => value < lower || value > upper || (isPile && isAtLimit(value)),
      `a truncated outcome lies ${bounds.join(" and ")}`,
      "Check lower= and upper=, or leave those rows out. For a pile of values at a limit, use model=tobit.",
    );
    checkHasError(design, "truncated regression");
    return fitLimited(design, {
      limits,
      effect: options.effect ?? "latent",
      extremes: [],
      addRow(terms, row) {
        terms.addDensity(row, y[row]);
        terms.addInterval(row, lower, upper, -1);
      },
    });
  },
};
