import type { Guide } from "./guide";
import { BY_EQUATION, rAcrossEquations } from "./system";

export const threeStageGuide: Guide = {
  label: "Equations that settle each other (three stages)",
  use: "For outcomes and drivers that move each other, as demand and supply settle price and quantity.",
  title: () => "Simultaneous equations (three-stage least squares)",
  ...BY_EQUATION,
  r: rAcrossEquations,
};
