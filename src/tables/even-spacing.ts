import { levelName } from "../core/formula/coding";
import { call, column, columnsOf } from "../core/formula/expression";
import type { Test } from "../core/inference/wald";
import { fitModel, type Model } from "../core/model/model";
import { bracketed } from "../core/options/quoting";
import { refuse } from "../core/refusal";
import { hypothesisTest } from "./tests";

/** With a coefficient for each level: that each step is the same per unit of the scale. Text levels count 1, 2, 3… */
export function evenSpacing(model: Model, name: string): Test {
  const others = model.formula.terms.filter((term) => !term.flatMap(columnsOf).includes(name));
  const scale = call("cat", column(name));
  const free = fitModel(model.table, { ...model.formula, terms: [...others, [scale]] }, model.options);
  const factor = free.coding.factors.find(({ expression }) => expression === scale)!;
  const { levels = [] } = factor;
  if (levels.length < 3)
    refuse("too-few-levels", `${name} has fewer than three values, so there are no steps to compare.`, "");
  const scores = levels.every((level) => Number.isFinite(Number(level))) ? levels.map(Number) : [...levels.keys()];
  const equations = free.fit.indices.map(({ label }) => {
    const prefix = label === undefined ? "" : `${label} / `;
    const terms = levels.map((_, level) => prefix + levelName(factor, level));
    const at = (level: number): string =>
      free.coefficients.some(({ name }) => name === terms[level]) ? bracketed(terms[level]) : "0";
    return scores
      .slice(1)
      .map((score, level) => `(${at(level + 1)} - ${at(level)})/${score - scores[level]}`)
      .join(" = ");
  });
  return hypothesisTest(free, equations.join("; "));
}
