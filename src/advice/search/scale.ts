// Whether the outcome is better explained on another scale. Each rival gets its own search, and is judged on unseen rows.
import { call, columnsOf } from "../../core/formula/expression";
import {
  difference,
  mean,
  range,
  standardDeviation,
  sum,
  sumOfSquares,
  tabulate,
  weightedSum,
} from "../../core/numeric/vectors";
import { resolve } from "../../core/settings/resolve";
import type { ModelBasis } from "../model";
import type { Decision, FoundScale, Specification } from "./decision";
import { searchDrivers, type Searched } from "./drivers";
import { counting, type WorkingFamily, LOGGED, LOGISTIC, PROPORTIONAL } from "./family";
import type { JudgedRows } from "./rows";
import type { Aim } from "./task";

/** The chi-square that a rival must gain, and in a long table that much for every 500 rows. */
const STRONG = 10;
const ROWS_FOR_STRONG = 500;
/** As a share, how far a rival's mean miss may exceed the plain model's, and its total be from the actual one. */
const SLACK = 0.05;
const WIDE_DISPERSION = 1.5;

/** What each row is predicted to be by the others, and minus twice the log-likelihood of the rows under that. */
function onUnseenRows({ y, weights }: JudgedRows, { family, fit }: Searched) {
  const index = fit.index(fit.unseenResiduals());
  const over = (valueAt: (i: number) => number) => mean(tabulate(y.length, valueAt), weights);
  const isLogged = family === LOGGED;
  const gap = (i: number) => Math.log(y[i]) - index[i];
  const smearing = isLogged ? over((i) => Math.exp(gap(i))) : 1;
  const means = index.map((value) => smearing * family.mean(value));
  const variances = (isLogged ? y : means).map(family.variance);
  const dispersion = over((i) => (isLogged ? gap(i) ** 2 : (y[i] - means[i]) ** 2 / variances[i]));
  return {
    means,
    dispersion,
    misfit: y.length * (Math.log(dispersion) + over((i) => Math.log(variances[i]))),
    miss: over((i) => Math.abs(y[i] - means[i])),
    total: weightedSum(means, weights) / weightedSum(y, weights),
  };
}

type Unseen = ReturnType<typeof onUnseenRows>;

interface Contest {
  model: Specification;
  basis: ModelBasis;
  rows: JudgedRows;
  aim: Aim;
  plain: Searched;
  searchOn(family: WorkingFamily): Searched;
}

interface Rival extends Unseen {
  scale: FoundScale;
  searched: Searched;
}

const MODELS = { log: undefined, gamma: "gamma", poisson: "poisson", negbin: "negbin", share: "logit" } as const;

/** The α of μ + αμ², if counts vary far more than Poisson counts, whose dispersion is 1 with a variance of about 2/n. */
function excessSpread({ y }: JudgedRows, { means, dispersion }: Unseen): number | undefined {
  const alpha = sum(y.map((count, i) => (count - means[i]) ** 2 - count)) / sumOfSquares(means);
  return dispersion > WIDE_DISPERSION && (y.length * (dispersion - 1) ** 2) / 2 > STRONG && alpha > 0
    ? alpha
    : undefined;
}

/** By half a standard error of the gain, and at little cost in squared misses, which show any wild predictions. */
function missesLess({ y, weights }: JudgedRows, rival: Unseen, plain: Unseen): boolean {
  const [own, other] = [difference(y, rival.means), difference(y, plain.means)];
  const gains = tabulate(y.length, (i) => weights[i] * (Math.abs(other[i]) - Math.abs(own[i])));
  const isSteady = sumOfSquares(own, weights) < (1 + SLACK) ** 2 * sumOfSquares(other, weights);
  return isSteady && mean(gains) > standardDeviation(gains) / 2 / Math.sqrt(y.length);
}

export function searchScale({
  model,
  basis,
  rows,
  aim,
  plain,
  searchOn,
}: Contest): { searched: Searched; decision: Decision } | undefined {
  const { formula, options } = model;
  const { label: column } = rows.outcome;
  // The outcome's own past would have to be logged with it.
  if (formula.terms.flat().flatMap(columnsOf).includes(column)) return undefined;
  const before = onUnseenRows(rows, plain);
  const tried = (scale: FoundScale, search: () => Searched): Rival[] => {
    if (resolve({ ...options, model: MODELS[scale] }).conflicts.length > 0) return [];
    const searched = search();
    return [{ scale, searched, ...onUnseenRows(rows, searched) }];
  };
  const isLikelier = ({ scale, misfit }: Rival) =>
    scale === "negbin" || before.misfit - misfit > STRONG * Math.max(1, rows.y.length / ROWS_FOR_STRONG);
  const isBetter = (rival: Rival) =>
    aim === "predict" ? missesLess(rows, rival, before) : isLikelier(rival) && rival.miss < (1 + SLACK) * before.miss;
  const isSound = (rival: Rival) => isBetter(rival) && Math.abs(rival.total - 1) < SLACK;

  /** The simplest to explain comes first. */
  function* rivals(): Generator<Rival> {
    const { min, max } = range(rows.y);
    const alpha = basis === "count" && excessSpread(rows, before);
    if (alpha) yield* tried("negbin", () => searchOn(counting(alpha)));
    if (basis !== "amount" || min < 0) return;
    if (max <= 1) yield* tried("share", () => searchOn(LOGISTIC));
    if (min > 0) {
      const [logged] = tried("log", () => searchOn(LOGGED));
      if (!logged || !(isLikelier(logged) || isBetter(logged))) return;
      yield logged;
      // It has the same shapes, but models the mean itself, so nothing is lost in coming back from the log.
      const { shapes, kept } = logged.searched;
      yield* tried("gamma", () => ({ ...searchDrivers(kept, rows, PROPORTIONAL, aim), shapes }));
    }
    // Its total is always right.
    yield* tried("poisson", () => searchOn(counting()));
  }

  let best: Rival | undefined;
  for (const rival of rivals()) {
    if (isSound(rival) && (!best || rival.miss < best.miss)) best = rival;
    if (best && (aim === "explain" || rival.scale === "gamma")) break;
  }
  if (!best) return undefined;
  const { scale, searched, miss, total } = best;
  const change = MODELS[scale] ? { options: { model: MODELS[scale] } } : { outcome: call("ln", formula.outcome) };
  return { searched, decision: { kind: "scale", column, scale, error: miss / before.miss, total, change } };
}
