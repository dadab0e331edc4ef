import type { Test } from "../core/inference/wald";
import { instrumentTerms } from "../core/design/formula-for";
import { writtenTerm } from "../core/formula/coding";
import { fitModel, type Model } from "../core/model/model";
import { type CoefficientRow, coefficientTable } from "./coefficients";
import { jointTest } from "./joint-test";

export interface FirstStage {
  /** The endogenous term. */
  term: string;
  /** The instruments' rows. */
  rows: CoefficientRow[];
  /** That the instruments add nothing. */
  test: Test;
}

/** Each endogenous number on the instruments and the other predictors, with the model's own rows and standard errors. */
export function firstStageTable({ table, formula, options, equation, coding, sample }: Model): FirstStage[] {
  const endogenous = new Set(equation.described.filter((_, j) => equation.endogenous[j]).map(({ term }) => term));
  const exogenous = coding.terms.filter((term) => !endogenous.has(term)).map(writtenTerm);
  const terms = [...exogenous, ...instrumentTerms(table, options)];
  const plain = { ...options, model: undefined, endogenous: undefined, instruments: undefined, event: undefined };
  return coding.terms
    .filter((term) => endogenous.has(term) && term.factors.length === 1 && (term.factors[0].levels?.length ?? 2) === 2)
    .map(({ label, factors: [{ expression, levels, base = 0, variables }] }) => {
      const bases = options.base?.filter(({ column }) => !variables.includes(column));
      const own = { ...plain, base: bases, event: levels?.[1 - base] };
      const stage = fitModel(table, { ...formula, outcome: expression, terms }, own, { allowed: sample.rows });
      const instruments = stage.coding.terms.slice(exogenous.length);
      const rows = coefficientTable(stage).filter(({ column }) => column?.term && instruments.includes(column.term));
      return { term: label, rows, test: jointTest(stage, instruments) };
    });
}
