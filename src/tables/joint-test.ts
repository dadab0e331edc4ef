import type { Term } from "../core/formula/coding";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTestOrReason } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { exists } from "../core/value";

/** That the model does as well without these terms. It must have standard errors. */
export function jointTest(model: Model, terms: readonly Term[]): Test {
  const tested = model.coefficients.filter(({ column }) => column?.term && terms.includes(column.term));
  return waldTestOrReason(model, restrictionsWithout(model, tested));
}

/** Its p-value, if there is one. */
export function jointP(model: Model, terms: readonly Term[]): number | undefined {
  const p = model.fit.precision && terms.length > 0 ? jointTest(model, terms).p : undefined;
  return exists(p) ? p : undefined;
}
