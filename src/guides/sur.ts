import type { Guide } from "./guide";
import { BY_EQUATION, rAcrossEquations } from "./system";

export const surGuide: Guide = {
  label: "Several outcomes at once (seemingly unrelated)",
  use: "Each has its own equation, and what moves one unexpectedly may move the others too.",
  title: () => "Several outcomes together (seemingly unrelated regression)",
  ...BY_EQUATION,
  r: rAcrossEquations,
};
