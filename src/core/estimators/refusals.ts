import type { Equation } from "../design/equation";
import type { LeastSquares } from "../numeric/least-squares";
import { indicesWhere } from "../numeric/vectors";
import { type Fix, refuse } from "../refusal";
import { counted, quote } from "../text";

export const USE_LEAST_SQUARES: Fix = { label: "Use least squares instead", options: { model: "ols" } };

export function refuseNoConvergence({ outcome }: Equation, why: string, cure: string): never {
  refuse("no-convergence", `The fit of ${quote(outcome.label)} did not converge: ${why}.`, cure);
}

/** Refuses the first value of the outcome that the model cannot have produced. `rule` says which it can. */
export function checkOutcome(
  { y, outcome, locate }: Equation,
  isWrong: (value: number) => boolean,
  rule: string,
  cure: string,
): void {
  const wrong = indicesWhere(y.length, (i) => isWrong(y[i]));
  if (wrong.length === 0) return;
  const { rowNumber, place } = locate(wrong[0]);
  const more = wrong.length > 1 ? ` (and ${counted(wrong.length - 1, "more row")} like it)` : "";
  refuse("outcome-kind", `${quote(outcome.label)} is ${y[wrong[0]]} in row ${rowNumber}${more}, but ${rule}.`, cure, {
    place,
  });
}

export function refuseExactFit({ outcome }: Equation, title: string): never {
  const cause = `The predictors give ${quote(outcome.label)} exactly, so there is no error for ${title} to model.`;
  refuse("exact-fit", cause, "Use model=ols, or fewer predictors.", { fixes: [USE_LEAST_SQUARES] });
}

/** For a model that needs the error's spread before it can start. */
export function checkHasError(equation: Equation, title: string): void {
  if (equation.leastSquares().isExact) refuseExactFit(equation, title);
}

/** The equation's columns have full rank, but a reweighted or filtered copy of them may not. */
export function withFullRank(solution: LeastSquares, { described }: Equation, how: string): LeastSquares {
  if (solution.dependencies.length === 0) return solution;
  const { name, parts } = described[solution.dependencies[0].column];
  return refuse(
    "lost-term",
    `${quote(name)} cannot be told apart from the other terms ${how}.`,
    "Leave it out, or use model=ols.",
    { columns: parts.flatMap(({ factor }) => factor.variables) },
  );
}
