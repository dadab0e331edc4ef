// The model as an R formula whose columns are of full rank.
import { instrumentTerms, isEndogenous } from "../../core/design/formula-for";
import { withValues } from "../../core/estimators/curves/anatomy";
import { type Factor, writtenTerm } from "../../core/formula/coding";
import { type Expression, looksBack } from "../../core/formula/expression";
import { curveIn, inputsOf } from "../../core/formula/unknowns";
import type { Model } from "../../core/model/model";
import { lines, rText, rVector } from "../../guides/r-syntax";
import type { RColumns } from "./r-columns";

function instrumentSide({ coding, options, table }: Model): Expression[][] {
  const exogenous = coding.terms
    .map(writtenTerm)
    .filter((term) => !term.some((factor) => isEndogenous(factor, table, options.endogenous)));
  return [...exogenous, ...instrumentTerms(table, options)];
}

/** Which level's column is dropped depends on their order. R spells numbers and bins its own way, but sorts them as we do. */
function inOurOrder({ expression, levels, base = 0 }: Factor, columns: RColumns): string[] {
  if (!levels || levels.length < 3) return [];
  const category = `d$${columns.term(expression)}`;
  const ordered = rVector([levels[base], ...levels.toSpliced(base, 1)].map(rText));
  return [`ours <- ${ordered}; if (all(${category} %in% ours)) ${category} <- factor(${category}, ours)`];
}

/** Of R's fitting functions only lm can be trusted to drop a column, so the script does that before any of them. */
const keepingColumns = (predictors: string, instruments?: string): string[] =>
  lines(
    "# Leave out each column that can be worked out from those before it.",
    `X <- model.matrix(~ ${predictors}, d); dropped <- is.na(lm.fit(X, numeric(nrow(X)))$coefficients)`,
    "d$.kept. <- X[, !dropped, drop = FALSE]",
    instruments &&
      `Z <- model.matrix(~ ${instruments}, d); d$.instruments <- Z[, !colnames(Z) %in% names(which(dropped)), drop = FALSE]`,
  );

/** Defines `shape(b)`: the curve in the rows used. It is worked out in all rows, since it may look back to the others. */
function curveCode({ coefficients }: Model, curve: Expression, columns: RColumns): string {
  const estimates = new Map(coefficients.map(({ name, estimate }) => [name, Number(estimate)] as const).reverse());
  for (const input of inputsOf(curve)) columns.term(withValues(input, estimates));
  const code = columns.code(curve, "d$");
  columns.derived.add("d$.row <- seq_len(nrow(d)); whole <- d");
  const lags = looksBack(curve) ? " environment(before) <- environment();" : "";
  return `shape <- function(b) { used <- d$.row; d <- whole;${lags} rep_len(${code}, nrow(d))[used] }`;
}

/** `preparation` runs last before the fit, when `d` holds only the rows used. */
export function rFormula(model: Model, columns: RColumns): { formula: string; preparation: string[] } {
  const { formula, options, equation, coding } = model;
  const [curve, ordinary] = [curveIn(formula.terms), (coding.ordinary ?? coding).terms.map(writtenTerm)];
  const hasIntercept = formula.intercept && (!curve || ordinary.length > 0 || equation.absorbed);
  const sum = (terms: Expression[][]): string =>
    lines(
      equation.absorbed && `factor(${columns.option(equation.absorbed.name)})`,
      columns.sum(terms),
      !hasIntercept && "0",
    ).join(" + ") || "1";
  const outcome = columns.outcome();
  const predictors = sum(ordinary);
  const instruments = equation.instruments.length > 0 ? sum(instrumentSide(model)) : undefined;
  const offset = options.exposure ? ` + offset(log(${columns.option(options.exposure)}))` : "";
  const written = (...sides: (string | undefined)[]): string => `${outcome} ~ ${lines(...sides).join(" | ")}${offset}`;
  const loneLevels = coding.factors
    .filter(({ levels }) => levels?.length === 1)
    .map(({ expression }) => `attr(d$${columns.term(expression)}, "contrasts") <- matrix(1)  # it has only one level`);
  const shape = curve ? [curveCode(model, curve, columns)] : [];
  if (equation.span.dependencies.length === 0)
    return { formula: written(predictors, instruments), preparation: [...loneLevels, ...shape] };
  return {
    formula: written("0 + .kept.", instruments && "0 + .instruments"),
    preparation: [
      ...loneLevels,
      ...coding.factors.flatMap((factor) => inOurOrder(factor, columns)),
      ...keepingColumns(predictors, instruments),
      ...shape,
    ],
  };
}
