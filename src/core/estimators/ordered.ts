// A rating: P(y ≤ j) = logistic(cut j − Xb). It is fitted with an intercept and the first cut at 0, so that its columns
// are those of any other model, and reported the usual way round.
import type { Equation } from "../design/equation";
import { groupSums } from "../numeric/groups";
import { addMultiple, centredSumOfSquares, difference, filled, mean, sum } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, quote } from "../text";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import type { Reported, Response } from "./fit";
import { constantIndex, type Family } from "./likelihood/family";
import { fitLikelihood, pseudoR2 } from "./likelihood/fit-likelihood";
import { USE_LEAST_SQUARES } from "./refusals";
import { shareCorrect } from "./share-correct";

/** An outcome with more levels is a quantity. */
const MOST_LEVELS = 30;

/** A start that is surer than this could lie far in the tails. */
const MOST_STRETCH = 2;

const logistic = (z: number): number => 1 / (1 + Math.exp(-z));

/** The cut below a level. `inputs` are the index and then the cuts that are parameters, so cut 1 would be input 0. */
const cutBelow = (level: number, inputs: ArrayLike<number>): number =>
  level === 0 ? -Infinity : level === 1 ? 0 : (inputs[level - 1] ?? Infinity);

/** The cuts that give each level its share of the rows. */
function nullModel(equation: Equation, count: number): Float64Array {
  const { y, weights } = equation;
  const sizes = groupSums({ codes: Int32Array.from(y), count }, weights ?? filled(y.length, 1));
  const [first, ...others] = sizes
    .subarray(1)
    .map((_, at) => Math.log(sum(sizes.subarray(0, at + 1)) / sum(sizes.subarray(at + 1))));
  return Float64Array.from([...constantIndex(equation, -first), ...others.map((cut) => cut - first)]);
}

/** As if a logistic quantity lay behind the levels, of which the predictors explain as much as of their ranks. */
function startOf(equation: Equation, withoutSlopes: Float64Array): Float64Array {
  const { y, weights } = equation;
  const { coefficients, rss } = equation.leastSquares();
  const total = centredSumOfSquares(y, weights);
  const stretch = Math.min(Math.sqrt(total / rss), MOST_STRETCH);
  const slope = (stretch * Math.PI) / Math.sqrt((3 * total) / y.length);
  const start = withoutSlopes.map((value) => value * stretch);
  const own = start.subarray(0, coefficients.length);
  addMultiple(own, slope, coefficients);
  addMultiple(own, -slope, constantIndex(equation, mean(y, weights)));
  return start;
}

/** Between cuts a and b, less the index, the chance is F(−a)·F(b)·(1 − e^(a − b)), which has no cancellation. */
function familyOf(equation: Equation, levels: string[], start: Float64Array): Family {
  const { y } = equation;
  const top = levels.length - 1;
  const zeros = () => new Float64Array(y.length);
  // The derivative by each input; and minus the second by it and the index, by it twice, and by it and the cut before.
  // A row always fills the same few entries, so each evaluation writes over the last.
  const [slopes, withIndex, twice, withLast] = [0, 1, 2, 3].map(() => Array.from({ length: top }, zeros));
  const logLikelihoods = zeros();
  return {
    indexCount: 1,
    start,
    extremes: [
      {
        side: (row) => Number(y[row] === top) - Number(y[row] === 0),
        describe: (side) => `is ${quote(levels[side > 0 ? top : 0])}`,
      },
    ],
    at(indices) {
      const [[index], inputs] = [indices, indices.map(([value]) => value)];
      const cuts = Float64Array.from({ length: top + 2 }, (_, level) => cutBelow(level, inputs));
      const widths = cuts.subarray(1).map((cut, level) => -Math.expm1(cuts[level] - cut));
      for (let i = 0; i < y.length; i++) {
        const level = y[i];
        const past = logistic(index[i] - cuts[level]);
        const within = logistic(cuts[level + 1] - index[i]);
        const lowerDensity = past * (1 - past);
        const upperDensity = within * (1 - within);
        const squeeze = 1 / widths[level] - 1;
        const bend = squeeze * (1 + squeeze);
        logLikelihoods[i] = Math.log(past * within * widths[level]);
        slopes[0][i] = within - past;
        withIndex[0][i] = lowerDensity + upperDensity;
        if (level > 1) {
          slopes[level - 1][i] = past - 1 - squeeze;
          withIndex[level - 1][i] = -lowerDensity;
          twice[level - 1][i] = lowerDensity + bend;
        }
        if (level > 0 && level < top) {
          slopes[level][i] = 1 - within + squeeze;
          withIndex[level][i] = -upperDensity;
          twice[level][i] = upperDensity + bend;
          withLast[level][i] = -bend;
        }
      }
      return { logLikelihoods, slopes, curvature: (a, b) => (a === 0 ? withIndex : [twice, withLast][b - a])?.[b] };
    },
  };
}

const responseOf = (label: string, level: number): Response => ({
  label,
  bounds: [0, 1],
  at(inputs, slopes) {
    const [lower, upper] = [cutBelow(level, inputs), cutBelow(level + 1, inputs)];
    const [past, within] = [logistic(inputs[0] - lower), logistic(upper - inputs[0])];
    slopes.fill(0)[0] = past * (1 - past) - within * (1 - within);
    if (level > 1) slopes[level - 1] = -past * (1 - past);
    if (level > 0 && level < slopes.length) slopes[level] = within * (1 - within);
    return -past * within * Math.expm1(lower - upper);
  },
});

/** Takes the intercept out of the index and off every cut. The first cut is then minus the intercept. */
function withCuts([intercept, ...rows]: Reported[], levels: string[]): Reported[] {
  const terms = rows.filter(({ column }) => column);
  const first = { estimate: 0, gradient: new Float64Array(intercept.gradient.length) };
  const cuts = [first, ...rows.slice(terms.length)].map(({ estimate, gradient }, at) => ({
    name: `Cut: ${levels[at]} | ${levels[at + 1]}`,
    estimate: Number(estimate) - Number(intercept.estimate),
    gradient: difference(gradient, intercept.gradient),
  }));
  const moved = ([at, weight]: [number, number]): [number, number][] =>
    at > 0 ? [[at - 1, weight]] : cuts.map((_, cut) => [terms.length + cut, -weight]);
  return [...terms.map((row) => ({ ...row, alias: row.alias && new Map([...row.alias].flatMap(moved)) })), ...cuts];
}

function checkRating({ y, outcome, formula }: Equation, levels: string[]): void {
  const has = `${quote(outcome.label)} has ${counted(levels.length, "different value")} in ${counted(y.length, "row")}`;
  if (levels.length === 2) {
    refuse("outcome-kind", `${has}, so it is a yes or no.`, "Use model=logit.", {
      fixes: [{ label: "Explain it as a yes or no", options: { model: "logit", event: levels[1], order: undefined } }],
    });
  }
  if (levels.length > Math.min(MOST_LEVELS, y.length / 2)) {
    const cure = `Merge them into ${MOST_LEVELS} at most, each with several rows. For a quantity, use model=ols.`;
    refuse("outcome-kind", `${has}, too many to be a rating.`, cure, { fixes: [USE_LEAST_SQUARES] });
  }
  if (!formula.intercept)
    refuse(
      "option-model",
      "A rating's cuts take the place of the intercept, so there is none to leave out.",
      "Remove - 1 or intercept=no.",
    );
}

export const ordered: Estimator = {
  title: "Ordered logit",
  ...BY_LIKELIHOOD,
  outcome: "category",
  isRanked: true,
  link: "other",
  measure: "chance",
  allowsFor: [],
  options: ["weights", "order"],
  errors: { gives: [] },
  fit({ equations: [equation] }) {
    const { y, outcome, columns, weights } = equation;
    const levels = outcome.levels!;
    checkRating(equation, levels);
    const withoutSlopes = nullModel(equation, levels.length);
    const fit = fitLikelihood(equation, familyOf(equation, levels, startOf(equation, withoutSlopes)));
    const { parameters, indices, n, df, precision } = fit;
    const responses = levels.map(responseOf);
    const inputs = parameters.slice(columns.length - 1);
    const unused = inputs.slice();
    const isLikeliest = (row: number) => {
      inputs[0] = fit.indexValues[0][row];
      const own = responses[y[row]].at(inputs, unused);
      return responses.every(({ at }) => at(inputs, unused) <= own);
    };
    return {
      parameters,
      indices,
      n,
      df,
      precision,
      isExact: false,
      ancillary: Array.from(parameters.subarray(columns.length), (value) => ({ name: "Cut", value, slope: 1 })),
      restate: (rows) => withCuts(rows, levels),
      responses,
      statistics: () => [
        ...fit.statistics(),
        pseudoR2(equation, familyOf(equation, levels, withoutSlopes), fit),
        shareCorrect(n, isLikeliest, weights),
      ],
      notes: [
        `${quote(outcome.label)} runs from ${quote(levels[0])} up to ${quote(levels.at(-1)!)}. A positive coefficient moves it up.`,
      ],
    };
  },
};
