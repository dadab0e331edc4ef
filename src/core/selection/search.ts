// Searches for the model of each size that fits best. A model is a list of candidates' indices.
import type { Matrix } from "ml-matrix";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { counted } from "../text";
import { branchAndBound } from "./bounded";
import { regressOut, remainderOf } from "./sweep";

const MOST_FOR_BEST = 24;
const MOST_FOR_STEPS = 100;
/** Multiplications: some seconds' work. */
const MOST_WORK = 2e10;

interface Candidate {
  /** Its rows in the cross-product. */
  columns: number[];
  /** The candidates that must be in a model before it can be. */
  needs: number[];
}

interface Pool {
  /** Of the outcome, at index 0, and of the candidates' columns, all at unit length. */
  products: Matrix;
  candidates: Candidate[];
}

/** All that a search by steps needs. */
interface Field {
  candidates: Pick<Candidate, "needs">[];
  /** Above 0, and never higher for a model that holds another. */
  lossOf(model: number[]): number;
}

export type SearchMethod = NonNullable<Options["method"]>;
type Search = (field: Field) => number[][];

const isComplete = ({ candidates }: Field, model: number[]): boolean =>
  model.every((member) => candidates[member].needs.every((needed) => model.includes(needed)));

function remainderFor({ products }: Pool, columns: number[]) {
  const order = [0, ...columns];
  return remainderOf(order.length, (i, j) => products.get(order[i], order[j]));
}

function rssOf(pool: Pool, model: number[]): number {
  const columns = model.flatMap((member) => pool.candidates[member].columns);
  const remainder = remainderFor(pool, columns);
  regressOut(remainder, 1, columns.length + 1, remainder);
  return remainder[0];
}

function refuseSize(count: number, most: number, method: string, cure: string): never {
  const why = count > most ? `the limit is ${most}` : "their categories have too many levels for it";
  return refuse("limit", `method=${method} was given ${counted(count, "candidate term")}, and ${why}.`, cure);
}

/**
 * Tries every subset, depth first. Each step regresses one candidate out of those still undecided, so the average subset
 * costs a few multiplications. Wide candidates are decided first, where there are few branches.
 */
function best(pool: Pool): number[][] {
  const { candidates } = pool;
  const order = candidates.map((_, i) => i).sort((a, b) => candidates[a].columns.length - candidates[b].columns.length);
  const ends = order.map(
    (_, at) => 1 + order.slice(0, at + 1).reduce((total, i) => total + candidates[i].columns.length, 0),
  );
  const work = order.reduce(
    (total, i, at) => total + 2 ** (order.length - at - 2) * candidates[i].columns.length * ends[at] ** 2,
    0,
  );
  if (order.length > MOST_FOR_BEST || work > MOST_WORK)
    refuseSize(order.length, MOST_FOR_BEST, "best", "Use method=stepwise, or fewer terms.");

  const needs = candidates.map((candidate) => candidate.needs.reduce((mask, needed) => mask | (1 << needed), 0));
  const top = remainderFor(
    pool,
    order.flatMap((i) => candidates[i].columns),
  );
  const remainders = [top, ...order.map(() => top.slice())];
  const lowest = new Float64Array(order.length + 1).fill(Infinity);
  const winners = new Int32Array(order.length + 1);
  const extend = (size: number, undecided: number, chosen: number, needed: number): void => {
    if ((needed & ~chosen) === 0 && remainders[size][0] < lowest[size])
      [lowest[size], winners[size]] = [remainders[size][0], chosen];
    for (let at = undecided - 1; at >= 0; at--) {
      regressOut(remainders[size], at > 0 ? ends[at - 1] : 1, ends[at], remainders[size + 1]);
      extend(size + 1, at, chosen | (1 << order[at]), needed | needs[order[at]]);
    }
  };
  extend(0, order.length, 0, 0);
  return Array.from(winners.subarray(1), (mask) => candidates.flatMap((_, i) => (mask & (1 << i) ? [i] : [])));
}

function bestOf(field: Field, models: number[][]): { model: number[]; loss: number } {
  const scored = models
    .filter((model) => isComplete(field, model))
    .map((model) => ({ model, loss: field.lossOf(model) }));
  return scored.reduce((winner, next) => (next.loss < winner.loss ? next : winner));
}

const bestAddition = (field: Field, model: number[]) =>
  bestOf(
    field,
    field.candidates.flatMap((_, i) => (model.includes(i) ? [] : [[...model, i]])),
  );

const bestRemoval = (field: Field, model: number[]) =>
  bestOf(
    field,
    model.map((gone) => model.filter((i) => i !== gone)),
  );

const forward: Search = (field) => {
  let model: number[] = [];
  return field.candidates.map(() => ({ model } = bestAddition(field, model)).model);
};

const backward: Search = (field) => {
  const models = [field.candidates.map((_, i) => i)];
  while (models[0].length > 1) models.unshift(bestRemoval(field, models[0]).model);
  return models;
};

/** Forward, but after each step it removes terms for as long as that beats the best model found of the smaller size. */
const stepwise: Search = (field) => {
  const found: { model: number[]; loss: number }[] = [];
  const improves = (next: (typeof found)[number]) =>
    next.loss < (found[next.model.length - 1]?.loss ?? Infinity) * (1 - 1e-10);
  for (let size = 0; size < field.candidates.length;) {
    const added = bestAddition(field, found[size - 1]?.model ?? []);
    if (!found[size] || improves(added)) found[size] = added;
    for (size++; size > 1; size--) {
      const removed = bestRemoval(field, found[size - 1].model);
      if (!improves(removed)) break;
      found[size - 2] = removed;
    }
  }
  return found.map(({ model }) => model);
};

const STEPPING = { forward, backward, stepwise };

const sorted = (models: number[][]) => models.map((model) => model.toSorted((a, b) => a - b));

/** By the residual sum of squares. */
export function searchRegressions(pool: Pool, method: SearchMethod): number[][] {
  if (method === "best") return best(pool);
  const { candidates, products } = pool;
  const work = (candidates.length ** 2 * products.rows ** 3) / 50;
  if (candidates.length > MOST_FOR_STEPS || work > MOST_WORK)
    refuseSize(candidates.length, MOST_FOR_STEPS, method, "Use fewer terms.");
  return sorted(STEPPING[method]({ candidates, lossOf: (model) => rssOf(pool, model) }));
}

/** By any loss. It is asked for again and again, so it should remember. */
export const searchFits = (field: Field, method: SearchMethod): number[][] =>
  sorted(
    method === "best"
      ? branchAndBound(backward(field), field.lossOf, (model) => isComplete(field, model))
      : STEPPING[method](field),
  );
