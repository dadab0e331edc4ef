// Several categories: the log-odds of each against the base is an index of its own.
import type { Equation } from "../design/equation";
import { remembered } from "../lazy";
import { groupSums } from "../numeric/groups";
import { filled, tabulate } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, quote } from "../text";
import { BY_LIKELIHOOD, type Estimator } from "./estimator";
import { linearIndices, type Response, type Statistic } from "./fit";
import { constantIndex, type Family } from "./likelihood/family";
import { fitLikelihood, pseudoR2 } from "./likelihood/fit-likelihood";
import { shareCorrect } from "./share-correct";

/** The work grows with the square of the levels, and nobody reads more comparisons than this. */
const MOST_LEVELS = 50;

/** Writes each level's probability, the base's first, and returns ln Σ exp(index). The base's index is 0. */
function softmax(indices: ArrayLike<number>, chances: Float64Array): number {
  let largest = 0;
  for (let j = 0; j < indices.length; j++) largest = Math.max(largest, indices[j]);
  let total = (chances[0] = Math.exp(-largest));
  for (let j = 0; j < indices.length; j++) total += chances[j + 1] = Math.exp(indices[j] - largest);
  for (let level = 0; level < chances.length; level++) chances[level] /= total;
  return largest + Math.log(total);
}

/** Each level's probability in each row, the base's first, and each row's ln Σ exp(index). */
function chancesAt(indices: readonly Float64Array[]) {
  const height = indices[0].length;
  const chances = [0, ...indices].map(() => new Float64Array(height));
  const [rowIndices, rowChances] = [new Float64Array(indices.length), new Float64Array(chances.length)];
  const logTotals = tabulate(height, (i) => {
    for (let j = 0; j < indices.length; j++) rowIndices[j] = indices[j][i];
    const logTotal = softmax(rowIndices, rowChances);
    for (let level = 0; level < chances.length; level++) chances[level][i] = rowChances[level];
    return logTotal;
  });
  return { chances, logTotals };
}

const knownChances = new WeakMap<readonly Float64Array[], Float64Array[]>();

function familyOf(equation: Equation, levels: string[]): Family {
  const { y, weights } = equation;
  const [baseSize, ...sizes] = groupSums(
    { codes: Int32Array.from(y), count: levels.length },
    weights ?? filled(y.length, 1),
  );
  return {
    indexCount: sizes.length,
    start: Float64Array.from(sizes.flatMap((size) => [...constantIndex(equation, Math.log(size / baseSize))])),
    extremes: levels.map((level, code) => ({
      side: (row) => (y[row] === code ? 1 : -1),
      describe: (side) => `is ${side > 0 ? "" : "other than "}${quote(level)}`,
    })),
    at(indices) {
      const {
        chances: [, ...chances],
        logTotals,
      } = chancesAt(indices);
      return {
        logLikelihoods: logTotals.map((logTotal, i) => (y[i] === 0 ? 0 : indices[y[i] - 1][i]) - logTotal),
        slopes: chances.map((chance, j) => tabulate(y.length, (i) => Number(y[i] === j + 1) - chance[i])),
        curvature: (a, b) => tabulate(y.length, (i) => chances[a][i] * (Number(a === b) - chances[b][i])),
      };
    },
  };
}

function responseOf(label: string, level: number, levels: string[]): Response {
  const chances = new Float64Array(levels.length);
  return {
    label,
    bounds: [0, 1],
    at(indices, slopes) {
      softmax(indices, chances);
      for (let j = 0; j < slopes.length; j++) slopes[j] = chances[level] * (Number(level === j + 1) - chances[j + 1]);
      return chances[level];
    },
    over(indices, slopes) {
      const all = remembered(knownChances, indices, () => chancesAt(indices).chances);
      const own = all[level];
      slopes.forEach((slope, j) => {
        const [other, isOwn] = [all[j + 1], Number(level === j + 1)];
        for (let i = 0; i < own.length; i++) slope[i] = own[i] * (isOwn - other[i]);
      });
      return own;
    },
  };
}

function shareLikeliest({ y, weights }: Equation, indices: Float64Array[]): Statistic {
  const isLikeliest = (i: number) => {
    const own = y[i] === 0 ? 0 : indices[y[i] - 1][i];
    return own >= 0 && indices.every((index) => index[i] <= own);
  };
  return shareCorrect(y.length, isLikeliest, weights);
}

export const multinomial: Estimator = {
  title: "Multinomial logit",
  ...BY_LIKELIHOOD,
  outcome: "category",
  link: "other",
  measure: "chance",
  allowsFor: [],
  options: ["weights"],
  errors: { gives: [] },
  fit({ equations: [equation] }) {
    const { y, outcome } = equation;
    const levels = outcome.levels!;
    if (levels.length > Math.min(MOST_LEVELS, Math.max(2, y.length / 2))) {
      const cause = `${quote(outcome.label)} has ${counted(levels.length, "different value")} in ${counted(y.length, "row")}, too many to be a choice among categories.`;
      refuse(
        "outcome-kind",
        cause,
        `Merge them into ${MOST_LEVELS} at most, each with several rows. For a quantity, use model=ols.`,
      );
    }
    const family = familyOf(equation, levels);
    const fit = fitLikelihood(equation, family);
    const { parameters, n, df, precision } = fit;
    return {
      parameters,
      n,
      df,
      precision,
      indices: linearIndices(equation.columns.length, levels.slice(1)),
      isExact: false,
      responses: levels.map(responseOf),
      statistics: () => [
        ...fit.statistics(),
        pseudoR2(equation, family, fit),
        shareLikeliest(equation, fit.indexValues),
      ],
      notes: [`Each level of ${quote(outcome.label)} is compared with ${quote(levels[0])}.`],
    };
  },
};
