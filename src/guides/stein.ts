import { type Guide, indexItself } from "./guide";

export const steinGuide: Guide = {
  label: "Many weak drivers (Stein rule)",
  use: "Shrinks every slope by the same share, for steadier predictions. It gives no margins of error.",
  title: () => "Shrunk towards the average (Stein rule)",
  whatIf: indexItself,
  r: ({ model, data, weight }) => {
    const hasConstant = model.equation.span.constant() !== undefined;
    return [
      `m <- lm(${data}); y <- m$model[[1]]; w <- rep_len(${weight}, length(y)); centre <- ${hasConstant ? "weighted.mean(y, w)" : 0}`,
      `rss <- deviance(m); kept <- max(0, 1 - (m$rank - ${2 + Number(hasConstant)}) / (df.residual(m) + 2) * rss / (sum(w * (y - centre)^2) - rss))`,
      "m <- lm.fit(model.matrix(m), centre + kept * (fitted(m) - centre))",
    ];
  },
};
