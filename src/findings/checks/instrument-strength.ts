import { STRONG_F } from "../../core/estimators/instrument-checks";
import { exists } from "../../core/value";
import { diagnosticTable } from "../../tables/diagnostics";
import type { Check } from "./check";

export const instrumentStrength: Check<{ found: "strong" | "weak"; f: number }> = {
  id: "instruments",
  run({ model, firstStages }) {
    if (model.equation.instruments.length === 0) return undefined;
    // The classical F, and the one with the model's own errors, which is the lower where rows move together.
    const classical = diagnosticTable(model).filter(({ name }) => name === "Weak instruments");
    const statistics = [...classical, ...firstStages().map(({ test }) => test)]
      .map(({ statistic }) => statistic)
      .filter(exists);
    if (statistics.length === 0) return undefined;
    const f = Math.min(...statistics);
    return f >= STRONG_F ? { found: "strong", f, verdict: "fine" } : { found: "weak", f, verdict: "problem" };
  },
};
