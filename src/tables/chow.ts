import { containsTerm } from "../core/formula/coding";
import { call, column, type Formula } from "../core/formula/expression";
import { isCategorical } from "../core/formula/labels";
import { readersOf } from "../core/formula/source";
import { checkNoCurve } from "../core/formula/unknowns";
import { restrictionsWithout } from "../core/inference/hypothesis";
import { type Test, waldTest } from "../core/inference/wald";
import { spelling } from "../core/design/formula-for";
import { fitModel, type Model } from "../core/model/model";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { modelWithin } from "./within-groups";

/** That every level of a column shares the intercept and slopes, or the slopes alone. */
export function chowTest(
  { table, formula, options: given }: Pick<Model, "table" | "options"> & { formula: string | Formula },
  typed: string,
  slopesOnly = false,
): Test {
  const group = spelling(table, typed);
  const factor = call("cat", column(group));
  const { formula: pooled, options } = modelWithin(table, formula, given, group);
  checkNoCurve(pooled, "Chow's test", "Fit the curve to each group with OLS.BYGROUP.");
  const readers = readersOf(table, options.categories);
  // A category that keeps all its levels holds the intercept.
  const intercept =
    pooled.intercept || pooled.terms.some((term) => term.length === 1 && isCategorical(term[0], readers));
  const terms = [...pooled.terms, ...(intercept ? [[factor]] : []), ...pooled.terms.map((term) => [factor, ...term])];
  // The groups' intercepts can be tested only if they are listed.
  const absorb = options.absorb?.filter((name) => slopesOnly || spelling(table, name) !== group);
  const full = fitModel(
    table,
    { ...pooled, terms, intercept },
    { ...options, absorb: absorb?.length ? absorb : undefined },
  );
  const own = full.coding.factors.find(({ expression }) => expression === factor);
  if (!own || own.levels!.length < 2) {
    refuse(
      "one-group",
      `${quote(group)} has one value in the rows used, so there are no groups to compare.`,
      "Name a column with two or more.",
    );
  }
  const tested = full.coefficients.filter(
    (c) => containsTerm(c.column?.term, [own]) && (!slopesOnly || c.column!.parts.length > 1),
  );
  return waldTest(full, restrictionsWithout(full, tested));
}
