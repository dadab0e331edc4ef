import type { Expression, Formula } from "../core/formula/expression";
import { fitModel, type Model } from "../core/model/model";
import { centredSumOfSquares } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { residualValues } from "./by-row";
import { jointP } from "./joint-test";

export interface AddedTerm {
  /** Of the unexplained variation. Per degree of freedom, since eleven months explain much of a short series by chance. */
  share: number;
  /** That the term does not matter: 1 where that cannot be tested. */
  p(): number;
}

export const withTerm = (formula: Formula, term: Expression): Formula => ({
  ...formula,
  terms: [...formula.terms, [term]],
});

/** What one more term brings to a model. Nothing if the model cannot be fitted with it. */
export function addedTerm(model: Model, term: Expression, options = model.options): AddedTerm | undefined {
  const wider = attempt(() => fitModel(model.table, withTerm(model.formula, term), options)).value;
  if (!wider) return undefined;
  const [before, after] = [model, wider].map((one) => centredSumOfSquares(residualValues(one)) / one.fit.df);
  return {
    share: 1 - after / before,
    p: () =>
      attempt(() =>
        jointP(
          wider,
          wider.coding.terms.filter(({ factors }) => factors.some(({ expression }) => expression === term)),
        ),
      ).value ?? 1,
  };
}
