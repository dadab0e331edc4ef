// How spending works: each channel adds b × saturate(carry(x, rate), half). The data seldom pin the rate and the
// half-way point down, so they are drawn from a grid in proportion to their likelihood (Gibbs sampling), along with the
// errors' own carry-over. A contribution's range then holds the doubt about its shape as well as that about b.
import { involves } from "../core/formula/coding";
import { evaluate } from "../core/formula/evaluate";
import { call, column, type Expression } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { gram, scaled } from "../core/numeric/kernels";
import { factorise } from "../core/numeric/least-squares";
import { invertUpper } from "../core/numeric/triangular";
import { Uniforms } from "../core/numeric/uniforms";
import { dot, mean, sum, sumOfSquares } from "../core/numeric/vectors";
import { residualValues } from "./by-row";

const RATES = [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.85];
/** In multiples of the mean carried spending. The last is all but a straight line. */
const HALVES = [0.3, 0.6, 1.2, 2.5, 5, 10];
const ERROR_RATES = [0, 0.2, 0.4, 0.6, 0.75, 0.87, 0.95, 0.99];
const SWEEPS = { unused: 20, used: 200 };
/** Before the data, all channels together are taken to bring in 0, give or take this share of the outcome. */
const PRIOR_SHARE = 0.6;
const SEED = 20_260_101;
export const MOST_CHANNELS = 25;

export interface ChannelShape {
  rate: number;
  half: number;
}

export interface Spread {
  mean: number;
  deviation: number;
}

export interface SpendingPosterior {
  /** The middle of those that the data allow, and the contribution over all of them. */
  channels: (ChannelShape & Spread)[];
  total: Spread;
  df: number;
}

export const shapedChannel = (name: string, { rate, half }: ChannelShape): Expression =>
  call("saturate", rate > 0 ? call("carry", column(name), rate) : column(name), half);

/** The products of every candidate column and the outcome, freed of the errors' carry-over and of the other drivers. */
function productsUnder({ design, equation }: Model, rho: number, others: Float64Array[], columns: Float64Array[]) {
  const periods = design.periods();
  const follows = Array.from(periods, (period, at) => period === periods[at - 1] + 1);
  const first = Math.sqrt(1 - rho ** 2);
  const whitened = (values: Float64Array) =>
    values.map((value, at) => (follows[at] ? value - rho * values[at - 1] : first * value));
  const { span } = factorise({ y: equation.y, columns: others.map(whitened), absorbed: equation.absorbed });
  const products = gram(scaled(columns.map((values) => span.project(whitened(values)).residuals))).to2DArray();
  const starts = follows.filter((is) => !is).length;
  const logVolume = sum(span.inverseFactor.diag().map((entry) => Math.log(Math.abs(entry))));
  return { products, df: span.df, logBase: starts * Math.log(first) + logVolume };
}

type Products = ReturnType<typeof productsUnder>;

/** The Cholesky triangle of the picked columns' products, with a ridge, and of the outcome's, which come last. */
function triangleOf({ products }: Products, picked: number[], ridge: number): number[][] {
  const all = [...picked, products.length - 1];
  const triangle: number[][] = [];
  all.forEach((own, i) => {
    const row: number[] = [];
    for (let j = 0; j <= i; j++) {
      let value = products[own][all[j]] + (j === i && i < picked.length ? ridge : 0);
      for (let k = 0; k < j; k++) value -= row[k] * (triangle[j] ?? row)[k];
      row.push(j < i ? value / triangle[j][j] : Math.sqrt(Math.max(value, Number.MIN_VALUE)));
    }
    triangle.push(row);
  });
  return triangle;
}

function logLikelihood(under: Products, picked: number[], ridge: number): number {
  const diagonal = triangleOf(under, picked, ridge).map((row) => Math.log(row.at(-1)!));
  return under.logBase - under.df * diagonal.pop()! - sum(diagonal);
}

function drawn(logWeights: number[], random: Uniforms): number {
  const most = Math.max(...logWeights);
  const weights = logWeights.map((weight) => Math.exp(weight - most));
  let left = random.uniform() * sum(weights);
  return Math.max(
    0,
    weights.findIndex((weight) => (left -= weight) <= 0),
  );
}

const twoDigits = (value: number): number => Number(value.toPrecision(2));

/** The model holds the channels in any form. Only its other drivers, its rows and its outcome count. */
export function spendingPosterior(model: Model, channels: string[]): SpendingPosterior {
  const { equation, frame, scope } = model;
  const isInTime = scope.ordering.times !== undefined || model.fit.carryOver !== undefined;
  const means = channels.map((name) => mean(evaluate(column(name), frame)));
  const grid = (isInTime ? RATES : [0]).flatMap((rate) => HALVES.map((multiple) => ({ rate, multiple })));
  const shapeOf = (channel: number, rate: number, multiple: number) => ({
    rate,
    half: twoDigits((multiple * means[channel]) / (1 - rate)),
  });
  // Each column adds up to 1, so that its coefficient is the channel's contribution.
  const candidates = channels.flatMap((name, channel) =>
    grid.map(({ rate, multiple }) => {
      const shape = shapeOf(channel, rate, multiple);
      const [own, afterGap] = [shape, { ...shape, rate: 0 }].map((one) => evaluate(shapedChannel(name, one), frame));
      const values = own.map((value, at) => (Number.isNaN(value) ? afterGap[at] : value));
      const total = sum(values);
      return values.map((value) => value / total);
    }),
  );
  const others = equation.columns.filter((_, j) => !channels.some((name) => involves(equation.described[j], name)));
  const accounts = (isInTime && !equation.absorbed ? ERROR_RATES : [0]).map((rho) =>
    productsUnder(model, rho, others, [...candidates, equation.y]),
  );
  const priorVariance = (PRIOR_SHARE * sum(equation.y.map(Math.abs))) ** 2 / channels.length;

  const random = new Uniforms(SEED);
  const picked = channels.map((_, channel) => channel * grid.length + (grid.length >> 1));
  const sums = [...channels, "total"].map(() => ({ first: 0, second: 0, rate: 0, logMultiple: 0 }));
  let ridge = sumOfSquares(residualValues(model)) / model.fit.df / priorVariance;
  for (let sweep = -SWEEPS.unused; sweep < SWEEPS.used; sweep++) {
    const under =
      accounts[
        drawn(
          accounts.map((one) => logLikelihood(one, picked, ridge)),
          random,
        )
      ];
    channels.forEach((_, channel) => {
      const first = channel * grid.length;
      picked[channel] =
        first +
        drawn(
          grid.map((_, at) => logLikelihood(under, picked.with(channel, first + at), ridge)),
          random,
        );
    });
    const triangle = triangleOf(under, picked, ridge);
    const effects = triangle.pop()!;
    const variance = effects.pop()! ** 2 / under.df;
    ridge = variance / priorVariance;
    if (sweep < 0) continue;
    const root = invertUpper(triangle).to2DArray();
    [...root, channels.map((_, j) => sum(root.map((row) => row[j])))].forEach((row, at) => {
      const [estimate, own] = [dot(row, effects), sums[at]];
      const { rate, multiple } = grid[(picked[at] ?? 0) % grid.length];
      own.first += estimate / SWEEPS.used;
      own.second += (estimate ** 2 + variance * dot(row, row)) / SWEEPS.used;
      own.rate += rate / SWEEPS.used;
      own.logMultiple += Math.log(multiple) / SWEEPS.used;
    });
  }
  const spreadOf = ({ first, second }: (typeof sums)[number]): Spread => ({
    mean: first,
    deviation: Math.sqrt(Math.max(second - first ** 2, 0)),
  });
  return {
    channels: channels.map((_, at) => ({
      ...shapeOf(at, Math.round(20 * sums[at].rate) / 20, Math.exp(sums[at].logMultiple)),
      ...spreadOf(sums[at]),
    })),
    total: spreadOf(sums.at(-1)!),
    df: accounts[0].df - channels.length,
  };
}
