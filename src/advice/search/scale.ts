// Whether the outcome is better explained on another scale. Each rival gets its own search.
import { call, columnsOf } from "../../core/formula/expression";
import { range, sum, sumOfSquares } from "../../core/numeric/vectors";
import { resolve } from "../../core/settings/resolve";
import type { ModelBasis } from "../model";
import type { Aim } from "../request";
import { addsUp, beats, isLikelier, type Performance, performanceOf, STRONG } from "./contest";
import type { Decision, FoundScale, Specification } from "./decision";
import { searchDrivers, type Searched } from "./drivers";
import { counting, type WorkingFamily, LOGGED, LOGISTIC, PROPORTIONAL } from "./family";
import type { JudgedRows } from "./rows";

const WIDE_DISPERSION = 1.5;

interface Contest {
  model: Specification;
  basis: ModelBasis;
  rows: JudgedRows;
  aim: Aim;
  plain: Searched;
  searchOn(family: WorkingFamily): Searched;
}

interface Rival extends Performance {
  scale: FoundScale;
  searched: Searched;
}

const MODELS = { log: undefined, gamma: "gamma", poisson: "poisson", negbin: "negbin", share: "logit" } as const;

/** The α of μ + αμ², if counts vary far more than Poisson counts, whose dispersion is 1 with a variance of about 2/n. */
function excessSpread({ y }: JudgedRows, { means, dispersion }: Performance): number | undefined {
  const alpha = sum(y.map((count, i) => (count - means[i]) ** 2 - count)) / sumOfSquares(means);
  return dispersion > WIDE_DISPERSION && (y.length * (dispersion - 1) ** 2) / 2 > STRONG && alpha > 0
    ? alpha
    : undefined;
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
  const before = performanceOf(rows, plain);
  const tried = (scale: FoundScale, search: () => Searched): Rival[] => {
    if (resolve({ ...options, model: MODELS[scale] }).conflicts.length > 0) return [];
    const searched = search();
    return [{ scale, searched, ...performanceOf(rows, searched) }];
  };
  const isBetter = (rival: Rival) =>
    beats(rival, before, rival.scale === "negbin" || isLikelier(rival, before), rows, aim);

  /** The simplest to explain comes first. */
  function* rivals(): Generator<Rival> {
    const { min, max } = range(rows.y);
    const alpha = basis === "count" && excessSpread(rows, before);
    if (alpha) yield* tried("negbin", () => searchOn(counting(alpha)));
    if (basis !== "amount" || min < 0) return;
    if (max <= 1) yield* tried("share", () => searchOn(LOGISTIC));
    if (min > 0) {
      const [logged] = tried("log", () => searchOn(LOGGED));
      if (!logged || !(isLikelier(logged, before) || isBetter(logged))) return;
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
    if (isBetter(rival) && addsUp(rows, rival) && (!best || rival.miss < best.miss)) best = rival;
    if (best && (aim === "explain" || rival.scale === "gamma")) break;
  }
  if (!best) return undefined;
  const { scale, searched, miss, total } = best;
  const change = MODELS[scale] ? { options: { model: MODELS[scale] } } : { outcome: call("ln", formula.outcome) };
  return { searched, decision: { kind: "scale", column, scale, error: miss / before.miss, total, change } };
}
