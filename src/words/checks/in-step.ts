import { counted } from "../../core/text";
import { inStep } from "../../findings/checks/in-step";
import { pClause } from "../figures";
import { worded } from "./worded";

export const inStepLine = worded(inStep, "In step beforehand", {
  inStep: ({ periods }) => ({
    why: `There is no clear sign that the groups were drifting apart in the ${counted(periods, "period")} before the change.`,
  }),
  drifting: ({ periods, p, isGaining }) => ({
    why: `In the ${counted(periods, "period")} before the change, those who got it were already ${isGaining ? "gaining on" : "falling behind"} the others (${pClause(p)}). If that went on, it is part of the figure.`,
    advice: "Keep only controls that moved as they did.",
  }),
});
