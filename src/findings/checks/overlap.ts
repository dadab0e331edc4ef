import { variablesOf } from "../../core/inference/terms";
import { counted, listed } from "../../core/text";
import { exists } from "../../core/value";
import { overlapTable } from "../../tables/overlap";
import type { Analysis } from "../analysis";
import { numberText } from "../../words/figures";
import { type Check, type Finding, fine } from "./check";
import { leaveOut, switchModel } from "../../advice/remedies";

const HIGH_VIF = 10;

/** Variables with nothing of their own. What absorbed groups take up is lost by design, if an interaction still uses it. */
function redundancy({ model }: Analysis): Finding | undefined {
  const { coefficients, equation } = model;
  const isLost = (name: string): boolean =>
    coefficients.every(
      ({ column, estimate }) =>
        !exists(estimate) || !column?.term?.factors.some(({ variables }) => variables.includes(name)),
    );
  const lost = variablesOf(model).filter(isLost);
  if (lost.length === 0) return undefined;
  const others = equation.absorbed ? `${equation.absorbed.name} and the other drivers` : "the other drivers";
  return {
    verdict: "look",
    why: `${listed(lost)} ${lost.length > 1 ? "add" : "adds"} nothing to ${others}, which may be standing in for ${lost.length > 1 ? "them" : "it"}.`,
    advice: "Of columns that say the same thing, keep the one that you care about.",
    remedies: lost.slice(0, 2).map((name) => leaveOut(model, name)),
  };
}

export const overlap: Check = {
  id: "overlap",
  title: "Overlap among drivers",
  run(analysis) {
    const { model } = analysis;
    if (model.estimator.allowsFor.includes("overlap"))
      return fine("Ridge regression steadies overlapping drivers, by pulling their coefficients towards 0.");
    // The levels of one category overlap with each other when the base is rare, which is no fault of the data.
    const all = overlapTable(model).filter(({ partner }) => partner);
    const [worst] = all
      .filter(({ column }) => (column.term!.factors[0].levels?.length ?? 2) === 2)
      .sort((a, b) => b.vif - a.vif);
    if (!worst || worst.vif < HIGH_VIF) {
      const highest = worst ? ` (highest VIF ${numberText(worst.vif, 1)})` : "";
      return (
        redundancy(analysis) ??
        (all.length > 0 ? fine(`Each driver has enough variation of its own${highest}.`) : undefined)
      );
    }
    const pair = [worst.column, worst.partner!].map(({ term }) => term!);
    const affected = all.filter(({ vif }) => vif >= HIGH_VIF).length;
    const isBlurred = analysis
      .drivers()
      .some(({ terms, evidence }) => evidence === "none" && pair.some((term) => terms.includes(term)));
    const more = affected > 2 ? ` In all, ${counted(affected, "term")} overlap heavily.` : "";
    return {
      verdict: isBlurred ? "problem" : "look",
      why:
        `${pair[0].label} moves closely with ${pair[1].label} (VIF ${numberText(worst.vif, 0)}), which makes its interval ` +
        `${numberText(Math.sqrt(worst.vif), 1)} times as wide. Predictions are not harmed.${more}`,
      advice: "Leave one of them out, or steady the estimates with ridge regression.",
      remedies: [
        ...pair.map(({ factors }) => leaveOut(model, factors[0].variables[0])),
        model.fit.leastSquares && !model.outcome.isBinary && switchModel(model, "ridge", "Use ridge regression"),
      ],
    };
  },
};
