// Seemingly unrelated regression: several outcomes in the same rows, whose errors may be correlated.
import type { Equation } from "../design/equation";
import { currentColumnsOf } from "../formula/expression";
import { checkEquations, onCommonRows } from "../design/system";
import { quote } from "../text";
import type { Estimator } from "./estimator";
import { leastSquaresFit } from "./least-squares-fit";
import { BY_GLS, fitTogether } from "./system/gls";

/** An outcome carries its equation's error, and so is no fair predictor where errors are correlated. */
function tangledNotes(equations: Equation[]): string[] {
  const read = equations.flatMap(({ formula }) => formula.terms.flat().flatMap(currentColumnsOf));
  return equations
    .map(({ formula }) => currentColumnsOf(formula.outcome))
    .filter((columns) => columns.length === 1 && read.includes(columns[0]))
    .map(
      ([name]) =>
        `${quote(name)} is both an outcome and a predictor, which can bias these estimates. model=3sls allows for that.`,
    );
}

export const sur: Estimator = {
  title: "Seemingly unrelated regression",
  ...BY_GLS,
  options: ["weights"],
  plan(request) {
    checkEquations(request, "Tea ~ Price + Income; Coffee ~ Price + Age");
    return onCommonRows(request);
  },
  fit: (design) =>
    fitTogether(
      design,
      design.equations.map((equation) => leastSquaresFit(equation.leastSquares())),
      tangledNotes(design.equations),
    ),
};
