import { Matrix } from "ml-matrix";
import {
  explainedVariation,
  gaussianLogLikelihood,
  informationCriteria,
  EXACT_FIT,
} from "../core/estimators/least-squares-fit";
import { containsTerm } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import type { Model } from "../core/model/model";
import { demean } from "../core/numeric/groups";
import { scaled, triangularFactor } from "../core/numeric/kernels";
import { dropDependent } from "../core/numeric/rank";
import { centredSumOfSquares, dot, mean, norm, sumOfSquares } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { searchModels } from "../core/selection/search";
import { quote } from "../core/text";
import { orMissing, type Value } from "../core/value";
import { plainLeastSquares } from "./plain-least-squares";

interface SelectionRow {
  /** The number of terms, a category being one. */
  size: number;
  terms: string[];
  r2: Value;
  adjustedR2: Value;
  cp: Value;
  aic: Value;
  bic: Value;
}

/** The outcome and the user's columns, less what every model keeps, reduced to as many rows as there are columns. */
function reducedColumns({ coding, equation, frame, formula }: Model) {
  const {
    y,
    span: { weights, absorbed },
  } = equation;
  const described = coding.columns.filter(({ term }) => term);
  const builder = new ColumnBuilder(frame);
  const whole = [y, ...described.map((column) => builder.unshifted(column))];
  const within = whole.map((values) => {
    if (absorbed) return demean(absorbed, absorbed.weights, values, weights).within;
    const centre = formula.intercept ? mean(values, weights) : 0;
    return values.map((value) => value - centre);
  });
  const factor = triangularFactor(scaled(within, weights?.map(Math.sqrt)));
  return {
    described,
    columns: whole.map((_, j) => Float64Array.from(factor.getColumn(j))),
    inputLengths: whole.map((values) => Math.sqrt(sumOfSquares(values, weights))),
  };
}

/** Without an intercept, which category keeps its base level would differ from one subset to the next. */
function checkCodingIsFixed({ formula, equation, coding }: Model): void {
  const category = coding.terms.find(({ factors }) => factors.length === 1 && factors[0].levels);
  if (formula.intercept || equation.absorbed || !category) return;
  const cause = `${quote(category.label)} takes the intercept's place, so models with and without it cannot be compared.`;
  refuse("option-conflict", cause, "Keep the intercept: beside a category, the fit is the same.");
}

/** The best model of each size, all on the rows of the full model. Cp = RSS/s² − n + 2k, with the full model's s². */
export function selectionTable(model: Model): SelectionRow[] {
  const full = plainLeastSquares(model, "Choosing terms by R² and Cp", "Compare a few models by AIC with OLS.COMPARE.");
  const { terms } = model.coding;
  if (terms.length === 0) refuse("no-terms", "The model has no term to choose.", "Add some predictors.");
  checkCodingIsFixed(model);
  const { described, columns, inputLengths } = reducedColumns(model);
  const lengths = columns.map((column, j) => (norm(column) > 1e-13 * inputLengths[j] ? norm(column) : Infinity));
  const products = new Matrix(columns.map((a, i) => columns.map((b, j) => dot(a, b) / (lengths[i] * lengths[j]))));
  const candidates = terms.map((term) => ({
    columns: described.flatMap((column, j) => (column.term === term ? [j + 1] : [])),
    needs: terms.flatMap((other, i) => (other !== term && containsTerm(term, other.factors) ? [i] : [])),
  }));

  const { y, weights } = full;
  const n = y.length;
  const alwaysKept = full.absorbed?.count ?? Number(model.formula.intercept);
  const total = {
    ss: alwaysKept ? centredSumOfSquares(y, weights) : sumOfSquares(y, weights),
    df: n - Math.sign(alwaysKept),
    isCentred: alwaysKept > 0,
  };
  return searchModels({ products, candidates }, model.options.method ?? "best").map((members) => {
    const picked = [...members.flatMap((member) => candidates[member].columns), 0];
    const reduction = dropDependent(
      triangularFactor(scaled(picked.map((j) => columns[j]))),
      n,
      (at) => inputLengths[picked[at]],
    );
    const rank = reduction.kept.length + alwaysKept;
    const rss = reduction.rss > reduction.outcomeSlack ** 2 ? reduction.rss : 0;
    const [r2, adjustedR2] = explainedVariation(rss, n - rank, total).map(({ value }) => value);
    const [, aic, bic] = informationCriteria(gaussianLogLikelihood(rss, n, weights), rank + 1, n).map(
      ({ value }) => value,
    );
    const cp = orMissing(rss / (full.rss / full.df) - n + 2 * rank, EXACT_FIT);
    return { size: members.length, terms: members.map((member) => terms[member].label), r2, adjustedR2, cp, aic, bic };
  });
}
