import type { RCall } from "./guide";
import { rDesign } from "./r-recipes";

/** @param filtered R code for the rows to fit, from `Z` and from `G`: each row of Z less rho times the one before. */
export const rAutocorrelated = (call: RCall, filtered: string): string[] => [
  `${rDesign(call)}; b <- coef(start)`,
  "back <- before(1); first <- is.na(back)",
  `filter <- function(Z) { G <- Z - rho * Z[back, , drop = FALSE]; ${filtered} }`,
  "for (round in 1:500) {",
  "  e <- drop(y - X %*% b); rho <- sum((e * e[back])[!first]) / sum(e[back[!first]]^2)",
  "  m <- lm(filter(cbind(y)) ~ filter(X) - 1); b <- coef(m)",
  "}",
];
