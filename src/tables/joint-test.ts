import type { Term } from "../core/formula/coding";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTestOrReason } from "../core/inference/wald";
import type { Model } from "../core/model/model";

/** That the model does as well without these terms. It must have standard errors. */
export function jointTest(model: Model, terms: readonly Term[]): Test {
  const tested = model.coefficients.filter(({ column }) => column?.term && terms.includes(column.term));
  return waldTestOrReason(model, restrictionsWithout(model, tested));
}
