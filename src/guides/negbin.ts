import { expOfIndex, type Guide } from "./guide";
import { R_NEWTON, rGlm, rOwnModel, rUnlogged } from "./r-recipes";

export const negbinGuide: Guide = {
  label: "A count that varies widely (negative binomial)",
  use: "For counts where most rows have few and some have very many, such as days absent.",
  title: () => "Counts that vary widely (negative binomial)",
  index: "the log of the expected count",
  whatIf: expOfIndex,
  r(call) {
    if (!call.model.fit.ancillary) return ["# Alpha is 0, so the model is Poisson.", rGlm("poisson", call)];
    return [
      `fit <- MASS::glm.nb(${call.data}); X <- model.matrix(fit); y <- fit$y; known <- fit$linear.predictors - drop(X %*% coef(fit))`,
      "# Standard errors from the observed information, with log(Alpha) as the last parameter.",
      "scores <- function(p) {",
      "  mu <- exp(known + drop(X %*% head(p, -1))); size <- exp(-p[[length(p)]]); gap <- (y - mu) / (1 + mu / size)",
      `  cbind(X * gap, gap - size * (digamma(y + size) - digamma(size) - log1p(mu / size))) * ${call.weight}`,
      "}",
      "b <- c(coef(fit), -log(fit$theta))",
      ...R_NEWTON,
      ...rUnlogged("Alpha"),
      ...rOwnModel(),
    ];
  },
};
