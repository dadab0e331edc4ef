import type { Guide } from "./guide";
import { limitedWhatIf, rLimits } from "./limited";
import { rOwnModel, rUnlogged } from "./r-recipes";

export const tobitGuide: Guide = {
  label: "An amount with a limit (Tobit)",
  use: "For an outcome that piles up at a floor or a cap, such as spending at 0.",
  isEveryday: true,
  title: () => "Outcome that piles up at a limit (Tobit)",
  index: "what the outcome would be if there were no limit",
  whatIf: limitedWhatIf,
  r({ model, data, weight }) {
    const [lower, upper] = rLimits(model);
    return [
      `fit <- AER::tobit(${data}, left = ${lower}, right = ${upper}, rel.tolerance = 1e-12, x = TRUE)`,
      'b <- c(coef(fit), log(fit$scale)); B <- vcov(fit); D <- residuals(fit, type = "matrix")',
      `S <- cbind(fit$x * D[, "dg"], D[, "ds"]) * ${weight}`,
      ...rUnlogged("Sigma"),
      ...rOwnModel(),
    ];
  },
};
