import { STRONG_F } from "../../core/estimators/instrument-checks";
import { exists } from "../../core/value";
import { diagnosticTable } from "../../tables/diagnostics";
import { numberText, pClause } from "../../words/figures";
import { type Check, diagnostic, fine } from "./check";

export const instrumentStrength: Check = {
  id: "instruments",
  title: "Strong instruments",
  run({ model, firstStages }) {
    if (model.equation.instruments.length === 0) return undefined;
    // The classical F, and the one with the model's own errors, which is the lower where rows move together.
    const classical = diagnosticTable(model).filter(({ name }) => name === "Weak instruments");
    const statistics = [...classical, ...firstStages().map(({ test }) => test)]
      .map(({ statistic }) => statistic)
      .filter(exists);
    if (statistics.length === 0) return undefined;
    const weakest = Math.min(...statistics);
    const figure = `(first-stage F ${numberText(weakest, 1)})`;
    if (weakest >= STRONG_F) return fine(`The instruments clearly move what they stand in for ${figure}.`);
    return {
      verdict: "problem",
      why: `The instruments barely move what they stand in for ${figure}, so the estimates may be biased and their intervals too narrow.`,
      advice: "Find a stronger instrument, or keep only the strongest.",
    };
  },
};

export const instrumentAgreement: Check = {
  id: "validity",
  title: "Valid instruments",
  run(analysis) {
    const { model, outcome } = analysis;
    if (model.equation.instruments.length === 0) return undefined;
    const assumption = `No test can rule out that they reach ${outcome.name} by some other route.`;
    const test = diagnostic(model, "Sargan");
    if (!test)
      return {
        verdict: "look",
        why: `There are no spare instruments to check against each other. ${assumption}`,
        advice: "Judge that from what you know of the subject.",
      };
    if (!analysis.isClear(test.p))
      return fine(`The instruments give much the same answer (Sargan test, ${pClause(test.p)}). ${assumption}`);
    return {
      verdict: "problem",
      why: `The instruments give different answers (Sargan test, ${pClause(test.p)}), so at least one may be linked to ${outcome.name} directly.`,
      advice: "Leave out the instrument that you doubt most.",
    };
  },
};
