import {
  explainedVariation,
  gaussianLogLikelihood,
  informationCriteria,
  EXACT_FIT,
} from "../core/estimators/least-squares-fit";
import { containsTerm, writtenTerm } from "../core/formula/coding";
import { ColumnBuilder } from "../core/formula/design-matrix";
import { sourceOf } from "../core/formula/expression";
import { remembered } from "../core/lazy";
import type { Model } from "../core/model/model";
import { scaled, triangularFactor } from "../core/numeric/kernels";
import { dropDependent } from "../core/numeric/rank";
import { centredSumOfSquares, sumOfSquares } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { type SearchMethod, searchFits, searchRegressions } from "../core/selection/search";
import { quote } from "../core/text";
import { orMissing, type Value } from "../core/value";
import { plainLeastSquares } from "./plain-least-squares";
import { reducedColumns } from "./reduced-columns";
import { statistic } from "./statistics";
import { devianceScale, logLikelihoodOf, refitCost, subModel } from "./sub-model";

/** In microseconds, as `refitCost` guesses them. */
const REFITTING_TIME = 2e7;
/** Each term multiplies the fits of a branch and bound by about this. */
const BRANCHING = 1.55;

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

/** Without an intercept, which category keeps its base level would differ from one subset to the next. */
function checkCodingIsFixed({ formula, equation, coding }: Model): void {
  const category = coding.terms.find(({ factors }) => factors.length === 1 && factors[0].levels);
  if (formula.intercept || equation.absorbed || !category) return;
  const cause = `${quote(category.label)} takes the intercept's place, so models with and without it cannot be compared.`;
  refuse("option-conflict", cause, "Keep the intercept: beside a category, the fit is the same.");
}

/** The terms as they were written, each with those that it needs. A blank's indicator goes wherever its number does. */
function candidatesOf({ coding, formula }: Model) {
  const written = new Set(formula.terms.flat().map(sourceOf));
  const terms = coding.terms.filter((term) => writtenTerm(term).every((factor) => written.has(sourceOf(factor))));
  const indicators = coding.terms.filter((term) => !terms.includes(term));
  return terms.map((term) => ({
    term,
    needs: terms.flatMap((other, i) => (other !== term && containsTerm(term, other.factors) ? [i] : [])),
    indicators: indicators.filter(({ factors: [{ variables }] }) =>
      term.factors.some((factor) => factor.variables.includes(variables[0])),
    ),
  }));
}

/** Cp = RSS/s² − n + 2k, with the full model's s². */
function regressionRows(model: Model, method: SearchMethod): SelectionRow[] {
  const full = plainLeastSquares(model, "Choosing terms by R² and Cp", "Compare a few models with OLS.COMPARE.");
  const described = model.coding.columns.filter(({ term }) => term);
  const builder = new ColumnBuilder(model.frame);
  const { columns, inputLengths, products } = reducedColumns(
    [full.y, ...described.map((column) => builder.unshifted(column))],
    full.weights,
    full.absorbed ?? (model.formula.intercept ? "mean" : "nothing"),
  );
  const candidates = candidatesOf(model).map(({ term, needs, indicators }) => ({
    label: term.label,
    needs,
    columns: described.flatMap((column, j) => ([term, ...indicators].includes(column.term!) ? [j + 1] : [])),
  }));

  const { y, weights } = full;
  const n = y.length;
  const alwaysKept = full.absorbed?.count ?? Number(model.formula.intercept);
  const total = {
    ss: alwaysKept ? centredSumOfSquares(y, weights) : sumOfSquares(y, weights),
    df: n - Math.sign(alwaysKept),
    isCentred: alwaysKept > 0,
  };
  return searchRegressions({ products, candidates }, method).map((members) => {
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
    return {
      size: members.length,
      terms: members.map((member) => candidates[member].label),
      r2,
      adjustedR2,
      cp,
      aic,
      bic,
    };
  });
}

function likelihoodRows(model: Model, method: SearchMethod): SelectionRow[] {
  const candidates = candidatesOf(model);
  const highest = logLikelihoodOf(model);
  const mostFits = REFITTING_TIME / refitCost(model);
  const refuseSize = (): never =>
    refuse(
      "limit",
      `method=${method} would have to fit too many models to choose among ${candidates.length} terms on these rows.`,
      method === "best" ? "Use method=stepwise, or fewer terms." : "Use fewer terms.",
    );
  const count = candidates.length;
  if (count ** 2 / 2 + (method === "best" ? BRANCHING ** count : 0) > mostFits) refuseSize();
  const fitWith = (members: number[]) =>
    subModel(
      model,
      members.map((member) => writtenTerm(candidates[member].term)),
    );
  const losses = new Map<string, number>();
  const lossOf = (members: number[]) =>
    remembered(losses, members.toSorted().join(), () =>
      losses.size > mostFits ? refuseSize() : 1 + highest - logLikelihoodOf(fitWith(members.toSorted((a, b) => a - b))),
    );
  const none = { reason: "This belongs to least squares. Choose by AIC or BIC." };
  const explainedBy = devianceScale(model);
  return searchFits({ candidates, lossOf }, method).map((members) => {
    const chosen = fitWith(members);
    const [aic, bic] = ["aic", "bic"].map((name) => statistic(chosen, name)!);
    const terms = members.map((member) => candidates[member].term.label);
    return { size: members.length, terms, r2: explainedBy?.(chosen) ?? none, adjustedR2: none, cp: none, aic, bic };
  });
}

/** The best model of each size, all on the rows of the full model. For a likelihood, R² is the deviance explained. */
export function selectionTable(model: Model): SelectionRow[] {
  const { method = "best" } = model.options;
  if (model.coding.terms.length === 0) refuse("no-terms", "The model has no term to choose.", "Add some predictors.");
  if (model.coding.terms[0].isUnlisted) {
    refuse("option-conflict", "Terms cannot be chosen beside two absorbed columns.", "Absorb one, and list the other.");
  }
  checkCodingIsFixed(model);
  return Number.isNaN(logLikelihoodOf(model)) ? regressionRows(model, method) : likelihoodRows(model, method);
}
