// The correlation between the errors of equations. A likelihood has it as its last parameter, atanh ρ.
import type { Equation } from "../../design/equation";
import { equationLabel } from "../../design/formula-for";
import { chiSquareTail } from "../../numeric/distributions";
import { type Fix, refuse } from "../../refusal";
import { listed, quote } from "../../text";
import { type Diagnostic, VERDICT_LEVEL } from "../diagnostic";
import type { Statistic } from "../fit";

/** A climb that finds no peak past this correlation is on its way to 1. */
const NEARLY_WHOLE = 0.99;

export const reportedRho = (parameter: number) => ({
  name: "Rho",
  value: Math.tanh(parameter),
  slope: Math.cosh(parameter) ** -2,
});

export const rhoStatistic = (value: number): Statistic => ({
  name: "rho",
  label: "Correlation of the errors (rho)",
  value,
});

export const labelsOf = (equations: Equation[]): string =>
  listed(equations.map(({ formula }) => quote(equationLabel(formula))));

export function refuseWholeCorrelation(equations: Equation[], sign: number, cure: string, fixes?: Fix[]): never {
  const cause = `The correlation (rho) between the errors of ${labelsOf(equations)} runs to ${sign > 0 ? "+1" : "−1"}, so these data cannot tell the two apart.`;
  refuse("whole-correlation", cause, cure, { fixes });
}

/** For `Family.explainFailure`. */
export const checkCorrelation = (equations: Equation[], parameters: Float64Array, cure: string): void => {
  const rho = Math.tanh(parameters.at(-1)!);
  if (Math.abs(rho) > NEARLY_WHOLE) refuseWholeCorrelation(equations, rho, cure);
};

/** A chi-square test that no two equations' errors are correlated. */
export function independence(statistic: number, df1 = 1): Diagnostic {
  const p = chiSquareTail(statistic, df1);
  const verdict =
    p < VERDICT_LEVEL
      ? "The equations' errors are correlated, so it matters that they are fitted together."
      : "No clear evidence that the equations' errors are correlated.";
  return { name: "Independent equations", statistic: Math.max(statistic, 0), df1, p, verdict };
}
