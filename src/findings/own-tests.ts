import type { OwnTest } from "../advice/request";
import { spelling } from "../core/design/formula-for";
import { levelName } from "../core/formula/coding";
import { call, column, columnsOf } from "../core/formula/expression";
import { fitModel, type Model } from "../core/model/model";
import { bracketed } from "../core/options/quoting";
import { refuse } from "../core/refusal";
import { listed } from "../core/text";
import { chowTest } from "../tables/chow";
import { hypothesisTest, type Test } from "../tables/tests";

/** A test, and what it means if it is clear and if it is not. */
export interface Question {
  label: string;
  test: Test;
  answers: [clear: string, unclear: string];
}

/** With a coefficient for each level: that each step is the same per unit of the scale. Text levels count 1, 2, 3… */
function evenSpacing(model: Model, name: string): Test {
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

export function ownTest(model: Model, own: OwnTest): Question {
  switch (own.kind) {
    case "joint":
      return {
        label: `Do ${listed(own.variables)} add anything together?`,
        test: hypothesisTest(model, own.variables.map(bracketed).join("; ")),
        answers: ["Clear evidence that they do", "No clear evidence that they do"],
      };
    case "equal":
      return {
        label: `Do ${listed(own.terms)} have the same coefficient?`,
        test: hypothesisTest(model, own.terms.map(bracketed).join(" = ")),
        answers: ["Clear evidence that they differ", "No clear evidence that they differ"],
      };
    case "groups":
      return {
        label: `Does one model fit every ${own.variable}? (Chow test)`,
        test: chowTest(model, own.variable),
        answers: ["Clear evidence that the groups differ", "No clear evidence that the groups differ"],
      };
    case "evenlySpaced":
      return {
        label: `Is each step of ${own.variable} worth the same?`,
        test: evenSpacing(model, spelling(model.table, own.variable)),
        answers: ["Clear evidence that the steps differ", "No clear evidence that the steps differ"],
      };
  }
}
