import type { Term } from "../core/formula/coding";
import { type Expression, partsOf, sourceOf } from "../core/formula/expression";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTestOrReason } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { exists } from "../core/value";

const isIn = (terms: readonly Term[], variable: Expression): boolean =>
  terms.some(({ factors }) =>
    factors.some(({ expression }) => partsOf(expression).map(sourceOf).includes(sourceOf(variable))),
  );

/**
 * That the model does as well without these terms. It must have standard errors.
 * @param only The one variable that is in question: a curve's terms may be shared with others.
 */
export function jointTest(model: Model, terms: readonly Term[], only?: Expression): Test {
  const others = model.coding.terms.filter((term) => !terms.includes(term));
  const flat = model.fit.flatIn?.((variable) =>
    only ? sourceOf(variable) === sourceOf(only) : isIn(terms, variable) && !isIn(others, variable),
  );
  if (flat?.length) return waldTestOrReason(model, flat);
  const tested = model.coefficients.filter(({ column }) => column?.term && terms.includes(column.term));
  return waldTestOrReason(model, restrictionsWithout(model, tested));
}

/** Its p-value, if there is one. */
export function jointP(model: Model, terms: readonly Term[], only?: Expression): number | undefined {
  const p = model.fit.precision && terms.length > 0 ? jointTest(model, terms, only).p : undefined;
  return exists(p) ? p : undefined;
}
