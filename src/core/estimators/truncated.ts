// Truncation: rows beyond a limit never reached the data, so each density is divided by the chance of being seen.
import { indicesWhere } from "../numeric/vectors";
import { assumesLimit, fitLimited, type LimitedEstimator, limitedTraits, limitsOf } from "./likelihood/limited";
import { checkHasError, checkOutcome } from "./refusals";

/** Rounding puts a few values on a limit. More than this share there is a pile, which is censoring. */
const MOST_AT_LIMIT = 0.05;

export const truncated: LimitedEstimator = {
  title: "Truncated regression",
  ...limitedTraits("latent"),
  measure: "density",
  fit({ equations: [equation] }, settings) {
    const { y } = equation;
    const limits = limitsOf(settings);
    const { lower, upper } = limits;
    const isAtLimit = (value: number) => value === lower || value === upper;
    const isPile =
      assumesLimit(settings) || indicesWhere(y.length, (i) => isAtLimit(y[i])).length > MOST_AT_LIMIT * y.length;
    const bounds = [...(lower > -Infinity ? [`above ${lower}`] : []), ...(upper < Infinity ? [`below ${upper}`] : [])];
    checkOutcome(
      equation,
      (value) => value < lower || value > upper || (isPile && isAtLimit(value)),
      `a truncated outcome lies ${bounds.join(" and ")}`,
      "Check lower= and upper=, or leave those rows out. For a pile of values at a limit, use model=tobit.",
    );
    checkHasError(equation, "truncated regression");
    return fitLimited(equation, {
      limits,

      extremes: [],
      addRow(terms, row) {
        terms.addDensity(row, y[row]);
        terms.addInterval(row, lower, upper, -1);
      },
    });
  },
};
