import { ERROR_KINDS } from "../core/covariance/kinds";
import { type Guide, indexItself } from "./guide";
import { lines } from "./r-syntax";

export const ivGuide: Guide = {
  label: "A tangled driver (instruments)",
  use: "For a driver that the outcome moves in turn, as demand moves price (two-stage least squares).",
  title: () => "Instrumental variables (two-stage least squares)",
  whatIf: indexItself,
  r: ({ model, data, weight }) =>
    lines(
      `m <- AER::ivreg(${data})`,
      ERROR_KINDS[model.errors.kind].needs === "leverage" && [
        "# The leverage that AER gives allows neither for weights nor for an instrument that repeats others.",
        `h <- rowSums(model.matrix(m, "regressors") %*% m$cov.unscaled * model.matrix(m, "projected")) * ${weight}`,
        'class(m) <- c("own", class(m)); hatvalues.own <- function(model, ...) h',
      ],
    ),
};
