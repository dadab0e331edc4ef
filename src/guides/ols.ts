import { type Guide, indexItself } from "./guide";

export const olsGuide: Guide = {
  label: "An amount (linear regression)",
  use: "How far the outcome moves, on average, with each driver.",
  title: ({ outcome }) =>
    outcome.isBinary ? "Yes/no by a straight line (linear probability model)" : "Linear regression (OLS)",
  whatIf: indexItself,
  r: ({ data }) => [`m <- lm(${data})`],
};
