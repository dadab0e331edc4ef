// Two yes/no outcomes, each a probit, whose normal errors have the correlation ρ. The last parameter is atanh ρ.
import type { Design } from "../design/design";
import type { Equation } from "../design/equation";
import { equationLabel } from "../design/formula-for";
import { checkEquations, onCommonRows } from "../design/system";
import { columnsOf, currentColumnsOf } from "../formula/expression";
import { bivariateNormal } from "../numeric/bivariate-normal";
import { normalCdf, normalDensity } from "../numeric/distributions";
import { sum } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import type { Fit, Response } from "./fit";
import { binaryExtremes, binaryStart } from "./likelihood/binary";
import type { Family } from "./likelihood/family";
import { fitLikelihood } from "./likelihood/fit-likelihood";
import { checkNotSeparated } from "./likelihood/separation";
import { NORMAL_LINK } from "./probit";
import { checkCorrelation, independence, labelsOf, reportedRho, rhoStatistic } from "./system/correlation";
import { probitAlone, probitOutcome } from "./system/probits";
import { systemFit } from "./system/system-fit";

const CURE =
  "One outcome may follow from the other, as when a pair of answers never occurs. Fit each with model=probit.";

/** P(X < h, Y < k) at ρ = tanh r, with its derivatives by h and k, and the density, which is its derivative by ρ. */
function cornerAt(r: number) {
  const [rho, spread] = [Math.tanh(r), 1 / Math.cosh(r)];
  const chanceOf = bivariateNormal(rho);
  return (h: number, k: number) => {
    const [atH, givenH] = [normalDensity(h), (k - rho * h) / spread];
    return {
      chance: chanceOf(h, k),
      byH: atH * normalCdf(givenH),
      byK: normalDensity(k) * normalCdf((h - rho * k) / spread),
      density: (atH * normalDensity(givenH)) / spread,
    };
  };
}

/** A row's chance is a corner's, with the signs of the indices and of ρ turned for each "no". */
function termsOf([{ y: first }, { y: second }]: Equation[]): Family["at"] {
  const zeros = () => new Float64Array(first.length);
  return ([a, b, [r]]) => {
    const [alike, unlike] = [cornerAt(r), cornerAt(-r)];
    const [correlation, left] = [Math.tanh(r), Math.cosh(r) ** -2];
    const logLikelihoods = zeros();
    const slopes = Array.from({ length: 3 }, zeros);
    const curvatures = slopes.map((_, at) => slopes.slice(at).map(zeros));
    const [[aa, ab, ar], [bb, br], [rr]] = curvatures;
    for (let i = 0; i < first.length; i++) {
      const p = 2 * first[i] - 1;
      const q = 2 * second[i] - 1;
      const h = p * a[i];
      const k = q * b[i];
      const rho = p * q * correlation;
      const { chance, byH, byK, density } = p === q ? alike(h, k) : unlike(h, k);
      const u = byH / chance;
      const v = byK / chance;
      const f = density / chance;
      logLikelihoods[i] = Math.log(chance);
      slopes[0][i] = p * u;
      slopes[1][i] = q * v;
      slopes[2][i] = p * q * f * left;
      aa[i] = u * (h + u) + rho * f;
      bb[i] = v * (k + v) + rho * f;
      ab[i] = p * q * (u * v - f);
      ar[i] = q * f * (h - rho * k + u * left);
      br[i] = p * f * (k - rho * h + v * left);
      rr[i] = f * (left * (f * left + rho - h * k) + rho * (h * h - 2 * rho * h * k + k * k));
    }
    return { logLikelihoods, slopes, curvature: (one, other) => curvatures[one][other - one] };
  };
}

function bothResponse(): Response {
  let known = { r: 0, corner: cornerAt(0) };
  return {
    bounds: [0, 1],
    at([a, b, r], slopes) {
      if (r !== known.r) known = { r, corner: cornerAt(r) };
      const { chance, byH, byK, density } = known.corner(a, b);
      slopes.set([byH, byK, density / Math.cosh(r) ** 2]);
      return chance;
    },
  };
}

const drives = ({ outcome }: Equation, { formula }: Equation): boolean =>
  formula.terms
    .flat()
    .some((factor) => currentColumnsOf(factor).some((name) => columnsOf(outcome.expression).includes(name)));

function checkOutcomes(equations: Equation[]): void {
  const share = equations.find(({ outcome }) => outcome.isShare);
  if (share) {
    const cause = `${quote(share.outcome.label)} is a share, but a bivariate probit needs a yes or no in each row.`;
    refuse("outcome-kind", cause, "Fit it alone with model=probit.");
  }
  if (drives(equations[0], equations[1]) && drives(equations[1], equations[0])) {
    const cause = `${labelsOf(equations)} are each a predictor of the other, so neither equation is identified.`;
    refuse("not-identified", cause, "Keep only the direction in which one comes before the other.");
  }
}

function fitBiprobit(design: Design): Fit {
  const { equations } = design;
  const [first, second] = equations;
  checkOutcomes(equations);
  for (const equation of equations) checkNotSeparated(equation, binaryExtremes(equation));
  const fit = fitLikelihood(first, {
    indexCount: 2,
    readers: equations.map((equation) => ({ equation })),
    start: Float64Array.of(...equations.flatMap((equation) => [...binaryStart(equation, NORMAL_LINK)]), 0),
    extremes: [],
    at: termsOf(equations),
    explainFailure(parameters) {
      // Alone, an equation refuses any mix of predictors that separates it.
      equations.forEach(probitAlone);
      checkCorrelation(equations, parameters, CURE);
    },
  });
  const { parameters, df, precision, indexValues, logLikelihood } = fit;
  const rho = reportedRho(parameters.at(-1)!);
  const name = equations.map(({ formula }) => equationLabel(formula)).join(" and ");
  return systemFit(design, {
    parameters,
    ancillary: [rho],
    df,
    precision,
    outcomes: equations.map((equation, at) => probitOutcome(equation, indexValues[at])),
    joint: drives(first, second) || drives(second, first) ? undefined : { name, response: bothResponse() },
    diagnostics: () => [
      independence(2 * (logLikelihood - sum(equations.map((equation) => probitAlone(equation).logLikelihood)))),
    ],
    statistics: () => [...fit.statistics(), rhoStatistic(rho.value)],
  });
}

export const biprobit: Estimator = {
  title: "Bivariate probit",
  ...BY_LIKELIHOOD,
  outcome: "binary",
  link: "other",
  measure: "chance",
  allowsFor: [],
  options: ["weights"],
  errors: { gives: [] },
  plan(request) {
    checkEquations(request, "Renewed ~ Price + Age; Upgraded ~ Price + Usage", 2);
    return onCommonRows(request);
  },
  fit: fitBiprobit,
};
