import type { Model } from "../core/model/model";
import type { ModelName } from "../core/options/names";

/** How a report speaks of a model. */
interface Language {
  /** Everyday words first, then the statistical name. */
  title: string;
  /** What e to the power of a coefficient is. Rate ratios are also how the sentences put it. */
  ratio?: "Odds ratio" | "Rate ratio";
  /** What a coefficient is a change in, if not in the outcome as it is written. */
  index?: string;
  /** What its default standard errors are, if not the classical ones of least squares or of a likelihood. */
  errors?: string;
  /** Faults that the method itself deals with, by the check that would find them. */
  handles?: Partial<Record<"overlap" | "spread" | "time" | "influence", string>>;
}

const CARRY_OVER = { time: "The model allows for errors that carry over from one period to the next." };

const LANGUAGES: Record<ModelName, Language> = {
  ols: { title: "Linear regression (OLS)" },
  logit: { title: "Yes/no model (logit)", ratio: "Odds ratio", index: "the log of the odds" },
  probit: { title: "Yes/no model (probit)", index: "a score on the normal curve" },
  multinomial: {
    title: "Choice among categories (multinomial logit)",
    index: "the log of the odds of one category against the base category",
  },
  poisson: { title: "Count model (Poisson)", ratio: "Rate ratio", index: "the log of the expected count" },
  tobit: {
    title: "Outcome that piles up at a limit (Tobit)",
    index: "what the outcome would be if there were no limit",
  },
  truncated: {
    title: "Rows past a limit are absent (truncated regression)",
    index: "the outcome over all rows, the absent ones included",
  },
  iv: { title: "Instrumental variables (two-stage least squares)" },
  quantile: {
    title: "Quantile regression",
    errors: "Hendricks-Koenker, which allow for an uneven spread",
    handles: { influence: "This method gives an extreme outcome no more weight than an ordinary one." },
  },
  ridge: {
    title: "Steadied for overlap (ridge regression)",
    handles: { overlap: "Ridge regression steadies overlapping drivers, by pulling their coefficients towards 0." },
  },
  fgls: {
    title: "Weighted for uneven spread (feasible GLS)",
    handles: { spread: "Rows are weighted by the spread of their errors." },
  },
  cochrane: { title: "Errors that carry over (Cochrane-Orcutt)", handles: CARRY_OVER },
  prais: { title: "Errors that carry over (Prais-Winsten)", handles: CARRY_OVER },
};

export function languageOf({ settings, outcome }: Model): Language {
  const language = LANGUAGES[settings.model];
  if (settings.model === "quantile" && settings.quantile === 0.5) {
    return { ...language, title: "Median regression (least absolute deviations)" };
  }
  return settings.model === "ols" && outcome.isBinary
    ? { title: "Yes/no by a straight line (linear probability model)" }
    : language;
}

/** `Robust (HC3)` */
export function errorsLabel(model: Model): string {
  if (!model.fit.precision) return "None for this model";
  const { kind, description } = model.covariance();
  return (kind === "classical" && languageOf(model).errors) || description;
}
