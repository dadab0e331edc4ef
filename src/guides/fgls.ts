import { type Guide, indexItself } from "./guide";

export const fglsGuide: Guide = {
  label: "Uneven spread (feasible GLS)",
  use: "Gives less weight to the rows that are harder to predict.",
  title: () => "Weighted for uneven spread (feasible GLS)",
  whatIf: indexItself,
  r: ({ formula, data, weight }) => [
    `start <- lm(${data}); squares <- ${weight} * resid(start)^2`,
    "# A row that is fitted exactly gets the usual spread.",
    "known <- squares > 1e-22 * mean(squares); logs <- ifelse(known, log(squares), mean(log(squares[known])))",
    `d$.weight <- ${weight} / exp(fitted(lm(logs ~ model.matrix(start))))`,
    `m <- lm(${formula}, data = d, weights = .weight)`,
  ],
};
