import { expOfIndex, type Guide } from "./guide";
import { rGlm } from "./r-recipes";

export const poissonGuide: Guide = {
  label: "A count (Poisson)",
  use: "How many to expect, such as claims or calls. It also suits an amount that is often 0.",
  isEveryday: true,
  title: ({ equation }) =>
    equation.y.every(Number.isInteger) ? "Count model (Poisson)" : "Amounts from 0 up (Poisson)",
  index: "the log of the expected value",
  whatIf: expOfIndex,
  r: (call) => [rGlm("poisson", call)],
};
