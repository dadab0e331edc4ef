// Heckman's selection model: y = Xb + σe is seen only where Zg + u > 0, and the normal errors e and u have the
// correlation ρ. The parameters are b, g, ln σ and atanh ρ.
import type { Design } from "../design/design";
import type { Equation } from "../design/equation";
import { equationLabel } from "../design/formula-for";
import { checkEquations, withSelection } from "../design/system";
import { normalDensity } from "../numeric/distributions";
import { leastSquares } from "../numeric/least-squares";
import { upperTail } from "../numeric/normal-interval";
import { combine, difference, filled, sum, tabulate } from "../numeric/vectors";
import { attempt, refuse } from "../refusal";
import { quote } from "../text";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import { type Fit, LINEAR, type Response } from "./fit";
import type { Family, LikelihoodFit } from "./likelihood/family";
import { fitLikelihood } from "./likelihood/fit-likelihood";
import { NORMAL_LINK } from "./probit";
import {
  checkCorrelation,
  independence,
  labelsOf,
  refuseWholeCorrelation,
  reportedRho,
  rhoStatistic,
} from "./system/correlation";
import { probitOutcome } from "./system/probits";
import { systemFit, type WholeFit } from "./system/system-fit";
import { twoStepPrecision, type TwoSteps, twoSteps } from "./system/two-step";

const LARGEST_START = 0.85;
/** The likelihood may have a peak on each side of 0, so small tables, in which that happens, are also climbed from these. */
const OTHER_STARTS = { rows: 5000, correlations: [-0.7, 0.7] };
const CURE =
  "Give the second equation a predictor that the first leaves out, take the log of a skewed outcome, or add rows.";

/** A seen row adds the density of e = (y − Xb)/σ, and ln Φ(m), where m = Zg·cosh r + e·sinh r and r = atanh ρ. */
function termsOf(y: Float64Array, seen: Float64Array): Family["at"] {
  const zeros = () => new Float64Array(y.length);
  return ([main, index, [logSigma], [r]]) => {
    const [sigma, cosh, sinh] = [Math.exp(logSigma), Math.cosh(r), Math.sinh(r)];
    const logLikelihoods = zeros();
    const slopes = Array.from({ length: 4 }, zeros);
    const curvatures = slopes.map((_, first) => slopes.slice(first).map(zeros));
    const [byMain, byIndex, bySigma, byR] = slopes;
    const [[mm, mi, ms, mr], [ii, is, ir], [ss, sr], [rr]] = curvatures;
    for (let i = 0; i < y.length; i++) {
      const e = (y[i] - main[i]) / sigma;
      const m = seen[i] ? index[i] * cosh + e * sinh : -index[i];
      const { logChance, slope, curvature } = NORMAL_LINK.at(m);
      if (!seen[i]) {
        logLikelihoods[i] = logChance;
        byIndex[i] = -slope;
        ii[i] = curvature;
        continue;
      }
      const mByR = index[i] * sinh + e * cosh;
      // Minus the derivative by e, its own derivative by e, and by r.
      const pull = e - slope * sinh;
      const pullByE = 1 + curvature * sinh * sinh;
      const pullByR = curvature * mByR * sinh - slope * cosh;
      logLikelihoods[i] = logChance - (e * e + Math.log(2 * Math.PI)) / 2 - logSigma;
      byMain[i] = pull / sigma;
      byIndex[i] = slope * cosh;
      bySigma[i] = e * pull - 1;
      byR[i] = slope * mByR;
      mm[i] = pullByE / (sigma * sigma);
      mi[i] = (-curvature * cosh * sinh) / sigma;
      ms[i] = (pull + e * pullByE) / sigma;
      mr[i] = -pullByR / sigma;
      ii[i] = curvature * cosh * cosh;
      is[i] = -curvature * cosh * sinh * e;
      ir[i] = curvature * cosh * mByR - slope * sinh;
      ss[i] = e * (pull + e * pullByE);
      sr[i] = -e * pullByR;
      rr[i] = curvature * mByR * mByR - slope * m;
    }
    return { logLikelihoods, slopes, scales: [sigma], curvature: (a, b) => curvatures[a][b - a] };
  };
}

function byLikelihood(main: Equation, steps: TwoSteps): LikelihoodFit {
  const { selection, widen, rho } = steps;
  const climb = (start: number) =>
    fitLikelihood(selection, {
      indexCount: 2,
      readers: [{ equation: main, widen }, { equation: selection }],
      start: steps.with(start),
      extremes: [],
      at: termsOf(widen(main.y), selection.y),
      explainFailure: (parameters) => checkCorrelation([main, selection], parameters, CURE),
    });
  const first = climb(Math.min(Math.max(rho, -LARGEST_START), LARGEST_START));
  return (selection.y.length <= OTHER_STARTS.rows ? OTHER_STARTS.correlations : [])
    .flatMap((start) => attempt(() => climb(start)).value ?? [])
    .reduce((best, other) => (other.logLikelihood > best.logLikelihood + 1e-6 ? other : best), first);
}

/** The likelihood-ratio test against least squares beside a probit. */
function selectionTest({ y, columns }: Equation, { weights, probit }: TwoSteps, { logLikelihood }: LikelihoodFit) {
  const n = sum(weights ?? filled(y.length, 1));
  const { rss } = leastSquares({ y, columns, weights });
  return independence(2 * (logLikelihood - probit.logLikelihood) + n * (Math.log((2 * Math.PI * rss) / n) + 1));
}

/** Without selection the second step's own errors hold, so the square of the hazard's t is the test. */
const hazardTest = ({ second: { effects, rss, df } }: TwoSteps) => independence(effects.at(-1)! ** 2 / (rss / df));

/** The mean among the rows that are seen: Xb + ρσλ(Zg). */
const IF_SEEN: Response = {
  at([main, index, logSigma, r], slopes) {
    const [sigma, rho, { hazard }] = [Math.exp(logSigma), Math.tanh(r), upperTail(-index)];
    const shift = rho * sigma * hazard;
    slopes.set([1, -shift * (hazard + index), shift, (1 - rho * rho) * sigma * hazard]);
    return main + shift;
  },
};

/** Evenly spaced values, weighted as the normal distribution is. The seen rows' residuals are no fair sample. */
function normalErrors(sigma: number): Fit["errorSample"] {
  const z = tabulate(61, (at) => (at - 30) / 3);
  return { values: z.map((value) => value * sigma), counts: z.map(normalDensity) };
}

function fitHeckman(design: Design, isInTwoSteps: boolean): Fit {
  const [main, selection] = design.equations;
  if (main.outcome.isBinary) {
    const cause = `A selection model needs an amount in its first equation, but ${quote(main.outcome.label)} is a yes or no.`;
    refuse("outcome-kind", cause, "Write the amount's equation first. For two yes/no outcomes, use model=biprobit.");
  }
  const steps = twoSteps(main, selection);
  if (isInTwoSteps && Math.abs(steps.rho) >= 1) {
    const fix = { label: "Use maximum likelihood", options: { twostep: undefined } };
    refuseWholeCorrelation(design.equations, steps.rho, `Try maximum likelihood, without method=twostep. ${CURE}`, [
      fix,
    ]);
  }
  const likeliest = isInTwoSteps ? undefined : byLikelihood(main, steps);
  const parameters = likeliest?.parameters ?? steps.with(steps.rho);
  const [sigma, rho] = [Math.exp(parameters.at(-2)!), reportedRho(parameters.at(-1)!)];
  const own = main.coding.factors.flatMap(({ variables }) => variables);
  const hasOwnCause = selection.described.some(({ parts }) =>
    parts.some(({ factor }) => factor.variables.some((name) => !own.includes(name))),
  );
  const outcomes: WholeFit["outcomes"] = [
    {
      positions: steps.positions,
      responses: [LINEAR],
      residuals: difference(main.y, combine(main.columns, parameters, main.y.length)),
      outcomeVariance: sigma ** 2,
      errorSample: normalErrors(sigma),
      statistics: () => [],
    },
    probitOutcome(selection, combine(selection.columns, parameters.subarray(main.columns.length), selection.y.length)),
  ];
  return systemFit(design, {
    parameters,
    ancillary: [{ name: "Sigma", value: sigma, slope: sigma }, rho],
    df: selection.y.length - parameters.length,
    precision: likeliest?.precision ?? twoStepPrecision(steps),
    outcomes,
    joint: { name: `${equationLabel(main.formula)} if seen`, response: IF_SEEN },
    diagnostics: () => [likeliest ? selectionTest(main, steps, likeliest) : hazardTest(steps)],
    statistics: () => [
      ...(likeliest?.statistics() ?? []),
      { name: "seen", label: "Rows seen", unit: "count", value: main.y.length },
      { name: "sigma", label: "Sigma (spread of the error)", value: sigma },
      rhoStatistic(rho.value),
      { name: "lambda", label: "Lambda (rho × sigma)", value: rho.value * sigma },
    ],
    notes: hasOwnCause
      ? []
      : [
          `Every predictor of ${labelsOf([selection])} is also one of ${labelsOf([main])}, so the correction rests only on the errors being bell-shaped, and can mislead.`,
        ],
  });
}

export const heckman: Estimator = {
  title: "Heckman's selection model",
  ...BY_LIKELIHOOD,
  outcome: "number",
  link: "identity",
  measure: "mixed",
  allowsFor: [],
  options: ["weights", "twostep"],
  errors: { gives: [] },
  plan(request) {
    checkEquations(request, "Spend ~ Income; Bought ~ Income + Distance", 2);
    return withSelection(request);
  },
  fit: (design, { twostep = false }) => fitHeckman(design, twostep),
};
