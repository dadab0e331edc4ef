import { statistic } from "../tables/statistics";
import { type Guide, indexItself } from "./guide";
import { rDesign } from "./r-recipes";

export const ridgeGuide: Guide = {
  label: "Overlapping drivers (ridge)",
  use: "Steadier predictions when drivers move together. It gives no margins of error.",
  title: () => "Steadied for overlap (ridge regression)",
  whatIf: indexItself,
  r: (call) => [
    rDesign(call),
    "# As MASS::lm.ridge, which takes no weights.",
    `w <- rep_len(${call.weight}, nrow(X)); w <- w / mean(w); lambda <- ${statistic(call.model, "lambda")}`,
    `spread <- colMeans(w * sweep(X, 2, ${call.model.formula.intercept ? "colMeans(X * w)" : 0})^2)`,
    "m <- list(coefficients = drop(solve(crossprod(X, X * w) + diag(lambda * spread, ncol(X)), crossprod(X, y * w))))",
  ],
};
