// Which rows are predicted together, and from which others.
import type { Model } from "../../core/model/model";
import { remembered } from "../../core/lazy";
import { membersOf } from "../../core/numeric/groups";
import { gather, indices, indicesWhere } from "../../core/numeric/vectors";
import { refuse } from "../../core/refusal";
import { counted, quote } from "../../core/text";

const USUAL_FOLDS = 10;
/** A first fit needs this many rows for each coefficient, or its errors would swamp those of the later ones. */
const ROWS_PER_COEFFICIENT = 1.5;

export interface Folds {
  /** What is held out whole. Periods are predicted from the earlier folds only, and so the first fold is not predicted. */
  by: "rows" | "groups" | "periods";
  /** By position in the sample. */
  codes: Int32Array;
  /** Each fold's positions. */
  members: Int32Array[];
}

const foldsFrom = (by: Folds["by"], codes: Int32Array, count: number): Folds => ({
  by,
  codes,
  members: membersOf({ codes, count }),
});

/** Rows or clusters go to the folds in turn, in the order of the sheet. */
function dealt({ sample: { rows }, design, options }: Model): Folds {
  const [clusters] = design.clusters;
  const { folds = USUAL_FOLDS, panel } = options;
  if (clusters?.count === 1) {
    refuse("one-group", `${quote(clusters.name)} has one value, so no group can be held out.`, "Leave out cluster=.");
  }
  const order = panel === undefined ? indices(rows.length) : indices(rows.length).sort((a, b) => rows[a] - rows[b]);
  const turns = new Map<number, number>();
  const codes = new Int32Array(rows.length);
  order.forEach(
    (at, i) => (codes[at] = (clusters ? remembered(turns, clusters.codes[at], () => turns.size) : i) % folds),
  );
  return foldsFrom(clusters ? "groups" : "rows", codes, Math.min(folds, clusters?.count ?? rows.length));
}

/** The later half of the periods: each is a fold, or where there are more than `most`, each run of them. */
function inTime({ sample: { rows }, fit }: Model, allTimes: Float64Array, most: number): Folds {
  const times = gather(allTimes, rows);
  const sorted = times.slice().sort();
  const periods = sorted.filter((time, at) => time !== sorted[at - 1]);
  const needed = Math.ceil(ROWS_PER_COEFFICIENT * (fit.n - fit.df)) + 1;
  const later = periods.slice(Math.ceil(periods.length / 2)).filter((time) => time > sorted[needed - 1]);
  if (later.length === 0) {
    const cause = `${counted(periods.length, "period")} are too few to fit this model to some and predict the later ones.`;
    refuse("too-few-rows", cause, "Use a longer series, or fewer predictors.");
  }
  const count = Math.min(most, later.length);
  const foldOf = new Map(Array.from(later, (time, at) => [time, 1 + Math.floor((at * count) / later.length)]));
  return foldsFrom("periods", new Int32Array(times.map((time) => foldOf.get(time) ?? 0)), count + 1);
}

/** @param mostFits For a series, unless folds= says. */
export function foldsOf(model: Model, mostFits = USUAL_FOLDS): Folds {
  const { times } = model.scope.ordering;
  return times ? inTime(model, times, model.options.folds ?? mostFits) : dealt(model);
}

/** The positions that a fold is predicted from. */
export const trainingFor = ({ by, codes }: Folds, fold: number): Int32Array =>
  indicesWhere(codes.length, by === "periods" ? (at) => codes[at] < fold : (at) => codes[at] !== fold);
