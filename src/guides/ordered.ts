import type { Guide, ResponseFormula } from "./guide";
import { R_NEWTON, rOwnModel } from "./r-recipes";
import { rText, rVector } from "./r-syntax";

/** The chance of a level is that of reaching it less that of passing it. The fit's first cut is 0. */
const chanceOf =
  (level: number): ResponseFormula =>
  ([index, ...others]) => {
    const reaching = ["1", ...["0", ...others].map((cut) => `1/(1+EXP(MIN(${cut}-${index},700)))`), "0"];
    return `(${reaching[level]}-${reaching[level + 1]})`;
  };

export const orderedGuide: Guide = {
  label: "It is a rating (ordered logit)",
  use: "For levels that run from low to high, such as one to five stars.",
  isEveryday: true,
  title: () => "Rating (ordered logit)",
  index: "the log of the odds of a higher rating",
  whatIf: ({ fit }) => fit.responses.map((_, level) => chanceOf(level)),
  r: ({ model, formula, weight }) => [
    `frame <- model.frame(${formula}, d); X <- model.matrix(terms(frame), frame)[, -1, drop = FALSE]; w <- rep_len(${weight}, nrow(X))`,
    model.options.order ? `y <- factor(frame[[1]], ${rVector(model.outcome.levels!.map(rText))})` : "y <- frame[[1]]",
    "# As MASS::polr, to more digits. The parameters are the slopes and then the cuts.",
    "cuts <- seq_len(nlevels(y) - 1); j <- as.integer(y); k <- ncol(X)",
    "scores <- function(p) {",
    "  at <- c(-Inf, p[k + cuts], Inf); index <- drop(X %*% p[seq_len(k)]); low <- at[j] - index; high <- at[j + 1] - index",
    '  by_cut <- outer(j, cuts, "==") * dlogis(high) - outer(j - 1, cuts, "==") * dlogis(low)',
    "  cbind(-X * rowSums(by_cut), by_cut) * w / (plogis(high) - plogis(low))",
    "}",
    "fit <- if (k > 0) MASS::polr(y ~ scale(X), weights = w) else MASS::polr(y ~ 1, weights = w)",
    "slopes <- setNames(coef(fit) / apply(X, 2, sd), colnames(X)); b <- c(slopes, fit$zeta + sum(slopes * colMeans(X)))",
    ...R_NEWTON,
    ...rOwnModel(),
  ],
};
