import type { Guide } from "./guide";
import { rGlm } from "./r-recipes";

export const poissonGuide: Guide = {
  label: "A count (Poisson)",
  use: "How many to expect, such as claims or calls.",
  title: () => "Count model (Poisson)",
  index: "the log of the expected count",
  whatIf: () => [([index]) => `EXP(${index})`],
  r: (call) => [rGlm("poisson", call)],
};
