import type { ModelName } from "../../../core/options/names";

/** Each model in everyday words, with the statistical name beside them. */
export const MODELS: Record<ModelName, { label: string; use: string }> = {
  ols: { label: "An amount (linear regression)", use: "How far the outcome moves, on average, with each driver." },
  logit: { label: "A yes or no (logit)", use: "The chance of an event, such as a customer leaving." },
  probit: { label: "A yes or no (probit)", use: "The chance of an event. It seldom differs much from logit." },
  multinomial: {
    label: "One of several (multinomial logit)",
    use: "The chance of each category, such as the plan chosen.",
  },
  poisson: { label: "A count (Poisson)", use: "How many to expect, such as claims or calls." },
  tobit: {
    label: "An amount with a limit (Tobit)",
    use: "For an outcome that piles up at a floor or a cap, such as spending at 0.",
  },
  truncated: {
    label: "Rows past a limit absent (truncated)",
    use: "For a table that holds only the cases above or below a cut-off.",
  },
  iv: {
    label: "A tangled driver (instruments)",
    use: "For a driver that the outcome moves in turn, as demand moves price (two-stage least squares).",
  },
  quantile: {
    label: "The typical case (median, quantile)",
    use: "The middle of the outcome, or another percentile. Outliers hardly sway it.",
  },
  ridge: {
    label: "Overlapping drivers (ridge)",
    use: "Steadier predictions when drivers move together. It gives no margins of error.",
  },
  fgls: { label: "Uneven spread (feasible GLS)", use: "Gives less weight to the rows that are harder to predict." },
  prais: {
    label: "Carry-over in time (Prais-Winsten)",
    use: "For a series in which one period's surprise lingers into the next.",
  },
  cochrane: { label: "Carry-over in time (Cochrane-Orcutt)", use: "As Prais-Winsten, but without the first period." },
};
