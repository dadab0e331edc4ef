import type { Analysis } from "../../findings/analysis";
import { instrumentAgreement } from "../../findings/checks/instrument-agreement";
import { instrumentStrength } from "../../findings/checks/instrument-strength";
import { numberText, pClause } from "../figures";
import { nameOf } from "../names";
import { worded } from "./worded";

const fText = (f: number, { model }: Analysis): string =>
  `${model.equation.endogenous.filter(Boolean).length > 1 ? "lowest conditional" : "first-stage"} F ${numberText(f, 1)}`;

export const strengthLine = worded(instrumentStrength, "Strong instruments", {
  strong: ({ f }, analysis) => ({
    why: `The instruments clearly move what they stand in for (${fText(f, analysis)}).`,
  }),
  weak: ({ f }, analysis) => ({
    why: `The instruments barely move what they stand in for (${fText(f, analysis)}), so the estimates may be biased and their intervals too narrow.`,
    advice: "Find a stronger instrument, or keep only the strongest.",
  }),
});

const untestable = ({ outcome }: Analysis): string =>
  `No test can rule out that they reach ${nameOf(outcome.expression)} by some other route.`;

export const agreementLine = worded(instrumentAgreement, "Valid instruments", {
  noSpare: (_, analysis) => ({
    why: `There are no spare instruments to check against each other. ${untestable(analysis)}`,
    advice: "Judge that from what you know of the subject.",
  }),
  agree: ({ p }, analysis) => ({
    why: `The instruments give much the same answer (Sargan test, ${pClause(p)}). ${untestable(analysis)}`,
  }),
  differ: ({ p }, { outcome }) => ({
    why: `The instruments give different answers (Sargan test, ${pClause(p)}), so at least one may be linked to ${nameOf(outcome.expression)} directly.`,
    advice: "Leave out the instrument that you doubt most.",
  }),
});
