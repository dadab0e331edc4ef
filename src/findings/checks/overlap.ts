import { leaveOut, switchModel } from "../../advice/remedies";
import { variablesOf } from "../../core/inference/terms";
import type { Model } from "../../core/model/model";
import { exists } from "../../core/value";
import { overlapTable } from "../../tables/overlap";
import { type Check, type CheckFinding, possible } from "./check";

const HIGH_VIF = 10;

type Found =
  | { found: "modelAllows" }
  | { found: "distinct"; vif?: number }
  | { found: "redundant"; columns: string[]; absorbed?: string }
  | { found: "overlapping"; terms: string[]; vif: number; affected: number };

/** Variables with nothing of their own. What absorbed groups take up is lost by design, if an interaction still uses it. */
function redundancy(model: Model): CheckFinding<Found> | undefined {
  const isLost = (name: string): boolean =>
    model.coefficients.every(
      ({ column, estimate }) =>
        !exists(estimate) || !column?.term?.factors.some(({ variables }) => variables.includes(name)),
    );
  const columns = variablesOf(model).filter(isLost);
  if (columns.length === 0) return undefined;
  const remedies = possible(...columns.slice(0, 2).map((name) => leaveOut(model, name)));
  return { found: "redundant", columns, absorbed: model.equation.absorbed?.name, verdict: "look", remedies };
}

export const overlap: Check<Found> = {
  id: "overlap",
  run({ model, drivers }) {
    if (model.estimator.allowsFor.includes("overlap")) return { found: "modelAllows", verdict: "fine" };
    // The levels of one category overlap with each other when the base is rare, which is no fault of the data.
    const all = overlapTable(model).filter(({ partner }) => partner);
    const [worst] = all
      .filter(({ column }) => (column.term!.factors[0].levels?.length ?? 2) === 2)
      .sort((a, b) => b.vif - a.vif);
    if (!worst || worst.vif < HIGH_VIF)
      return (
        redundancy(model) ?? (all.length > 0 ? { found: "distinct", vif: worst?.vif, verdict: "fine" } : undefined)
      );
    const pair = [worst.column, worst.partner!].map(({ term }) => term!);
    const isBlurred = drivers().some(
      ({ terms, evidence }) => evidence === "none" && pair.some((term) => terms.includes(term)),
    );
    return {
      found: "overlapping",
      terms: pair.map(({ label }) => label),
      vif: worst.vif,
      affected: all.filter(({ vif }) => vif >= HIGH_VIF).length,
      verdict: isBlurred ? "problem" : "look",
      remedies: possible(
        ...pair.map(({ factors }) => leaveOut(model, factors[0].variables[0])),
        model.fit.leastSquares && !model.outcome.isBinary && switchModel(model, "ridge"),
      ),
    };
  },
};
