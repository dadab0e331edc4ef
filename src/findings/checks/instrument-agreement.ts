import { type Check, diagnostic } from "./check";

export const instrumentAgreement: Check<{ found: "noSpare" } | { found: "agree" | "differ"; p: number }> = {
  id: "validity",
  run(analysis) {
    if (analysis.model.equation.instruments.length === 0) return undefined;
    const p = diagnostic(analysis.model, "Sargan")?.p;
    if (p === undefined) return { found: "noSpare", verdict: "look" };
    return analysis.isClear(p) ? { found: "differ", p, verdict: "problem" } : { found: "agree", p, verdict: "fine" };
  },
};
