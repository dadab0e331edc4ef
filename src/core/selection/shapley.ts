// A variable's Shapley value is its gain on joining the others, averaged over every order in which they can come in.
// Here the gains are kept apart by how many came before: `gains[variable][size]`.
import type { Matrix } from "ml-matrix";
import { Uniforms } from "../numeric/uniforms";
import { sum } from "../numeric/vectors";
import { explainedBy, regressOut, remainderOf } from "./sweep";

const MOST_FOR_EXACT = 18;
const SEED = 20_161;
const FEWEST_ORDERS = 12;
const MOST_ORDERS = 2000;

export type Gains = Float64Array[];

/** A regression's R² as its variables come in. */
export interface Game {
  /** Of the outcome, at index 0, and of the columns, all at unit length. */
  products: Matrix;
  /** For each column in turn, the variables that must all be in before it is. */
  needs: number[][];
  count: number;
}

const noGains = (count: number): Gains => Array.from({ length: count }, () => new Float64Array(count));

/** @param values The worth of every set of the variables, by its bits. */
export function gainsFrom(values: Float64Array, count: number): Gains {
  const gains = noGains(count);
  const sizes = new Uint8Array(values.length);
  for (let set = 1; set < values.length; set++) sizes[set] = sizes[set >> 1] + (set & 1);
  gains.forEach((own, variable) => {
    const bit = 1 << variable;
    for (let set = 0; set < values.length; set++) if (!(set & bit)) own[sizes[set]] += values[set | bit] - values[set];
    for (let size = 0, sets = 1; size < count; sets = (sets * (count - 1 - size)) / ++size) own[size] /= sets;
  });
  return gains;
}

/** The columns in the order in which `regressOut` takes them as the variables come in: the first from the end. */
function arranged({ products, needs }: Game, order: number[]) {
  const stepOf = needs.map((variables) => Math.max(...variables.map((variable) => order.indexOf(variable))));
  const columns = [...needs.keys()].sort((a, b) => stepOf[b] - stepOf[a]);
  const at = [0, ...columns.map((j) => j + 1)];
  return {
    /** By place in the remainder. */
    needs: [[], ...columns.map((j) => needs[j])],
    /** Those that come in at a step lie from the next step's end up to its own. */
    ends: [...order.keys(), order.length].map((step) => 1 + stepOf.filter((own) => own >= step).length),
    remainder: remainderOf(at.length, (i, j) => products.get(at[i], at[j])),
  };
}

/** Every set, depth first. Undefined if that is more than `work` multiplications. */
function exactGains(game: Game, work: number): Gains | undefined {
  const { count } = game;
  const widths = Array.from({ length: count }, (_, one) => game.needs.filter((own) => own.includes(one)).length);
  // Wide variables are decided first, where there are few branches.
  const order = [...widths.keys()].sort((a, b) => widths[b] - widths[a]);
  const { needs, ends, remainder } = arranged(game, order);
  const cost = sum(order.map((_, step) => 2 ** step * (ends[step] - ends[step + 1]) * ends[step] ** 2));
  if (count > MOST_FOR_EXACT || cost / 2 > work) return undefined;
  const masks = needs.map((variables) => sum(variables.map((variable) => 1 << variable)));
  const spare = order.map(() => remainder.slice());
  const values = new Float64Array(2 ** count);
  const decide = (step: number, chosen: number, left: Float64Array): void => {
    if (step === count) return void (values[chosen] = 1 - left[0]);
    decide(step + 1, chosen, left);
    const wider = chosen | (1 << order[step]);
    let from = left;
    for (let place = ends[step] - 1; place >= ends[step + 1]; place--) {
      if (masks[place] & ~wider) continue;
      regressOut(from, place, place + 1, spare[step]);
      from = spare[step];
    }
    decide(step + 1, wider, from);
  };
  decide(0, 0, remainder);
  return gainsFrom(values, count);
}

function shuffled(count: number, random: Uniforms): number[] {
  const keys = Array.from({ length: count }, () => random.uniform());
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
}

/**
 * At each step of an order, the gain of every variable that is not in yet, which costs little more than the next one's.
 * Returns what they explain together.
 */
function addGains(game: Game, order: number[], totals: Gains, samples: Gains): number {
  const { needs, ends, remainder } = arranged(game, order);
  const places = totals.map((): number[] => []);
  needs.forEach((variables, place) => variables.forEach((variable) => places[variable].push(place)));
  const absent = needs.map(({ length }) => length);
  const isDue = (place: number) => absent[place] === 1;
  order.forEach((next, step) => {
    for (const variable of order.slice(step)) {
      totals[variable][step] += explainedBy(remainder, places[variable].filter(isDue));
      samples[variable][step]++;
    }
    for (const place of places[next]) absent[place]--;
    regressOut(remainder, ends[step + 1], ends[step], remainder);
  });
  return game.products.get(0, 0) - remainder[0];
}

/** The orders are the rows of random Latin squares, so that each variable comes in about as often at each step. */
function sampledGains(game: Game, work: number): Gains {
  const { count, needs } = game;
  const affordable = work / (needs.length ** 3 / 6 + 150 * count ** 2);
  const random = new Uniforms(SEED);
  const [totals, samples] = [noGains(count), noGains(count)];
  let explained = 0;
  for (let left = Math.min(Math.max(affordable, FEWEST_ORDERS), MOST_ORDERS); left > 0;) {
    const [variables, steps] = [shuffled(count, random), shuffled(count, random)];
    for (let row = 0; row < count && left > 0; row++, left--) {
      explained = addGains(
        game,
        steps.map((step) => variables[(step + row) % count]),
        totals,
        samples,
      );
    }
  }
  // Late gains differ little, so one that no order reached is taken to be as the one before.
  totals.forEach((own, variable) =>
    own.forEach(
      (total, size) => (own[size] = samples[variable][size] ? total / samples[variable][size] : own[size - 1]),
    ),
  );
  const scale = (count * explained) / sum(totals.map(sum)) || 0;
  return totals.map((own) => own.map((gain) => gain * scale));
}

/** Exact if that takes no more than `work` multiplications, and else sampled with about as many. */
export function gainsIn(game: Game, work: number): { gains: Gains; isExact: boolean } {
  const exact = exactGains(game, work);
  return { gains: exact ?? sampledGains(game, work), isExact: exact !== undefined };
}
