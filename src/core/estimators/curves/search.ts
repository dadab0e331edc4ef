// A curve's sum of squares can have several valleys. This tries many, the same ones every time, and keeps the lowest.
import { spreadOver } from "../../numeric/summaries";
import { Uniforms } from "../../numeric/uniforms";
import { gather, gatherCodes, sum } from "../../numeric/vectors";
import { type Anatomy, namesIn, type Sought, type Values } from "./anatomy";
import { Descent } from "./descent";
import { type CurveData, type CurvePoint, type Profile, profileOf } from "./profile";
import { drawStart } from "./starts";

const SEED = 20_240_611;
/** The search looks at about this many rows, and more for each column or group. */
const SEARCH_ROWS = { least: 400, each: 10 };
/** Starts drawn, and how many of the best are followed downhill: for all unknowns, and then for each part's alone. */
const AFRESH = { draws: 120, followed: 6 };
const BY_PART = { draws: 24, followed: 1 };
const MOST_ROUNDS = 3;
const STEPS = { trial: 40, final: 1000 };
/** A trial ends when its steps take less than this share off the sum of squares, and must beat the best by as much. */
const TRIAL_GAIN = 1e-5;
/** In twice the log-likelihood: how much better another valley must be to overrule the one that the starts lie in. */
const DECISIVE = 20;

export interface Found {
  point: CurvePoint;
  isOptimum: boolean;
}

export interface Search {
  /** Absent if the curve could be worked out nowhere. */
  found?: Found;
  /** A better optimum than the one beside the starts was taken. */
  isOverruled: boolean;
  /** Random points at which the curve can be worked out. */
  samples(count: number): CurvePoint[];
  descent: Descent;
}

function thinned(data: CurveData, unknowns: number): CurveData {
  const { frame, y, weights, absorbed, beside } = data;
  const wanted = SEARCH_ROWS.least + SEARCH_ROWS.each * (unknowns + beside.length + (absorbed?.count ?? 0));
  if (y.length < 2 * wanted) return data;
  const rows = Int32Array.from(spreadOver(y.length, wanted));
  return {
    frame: { ...frame, rows: gatherCodes(frame.rows, rows) },
    y: gather(y, rows),
    weights: weights && gather(weights, rows),
    absorbed: absorbed && { ...absorbed, codes: gatherCodes(absorbed.codes, rows) },
    beside: beside.map((column) => gather(column, rows)),
  };
}

const byFit = (points: (CurvePoint | undefined)[]): CurvePoint[] =>
  points.filter((point) => point !== undefined).sort((a, b) => a.rss - b.rss);

/** Unknowns with another sign, or in each other's place, can give the same curve. These are those other points. */
function* lookalikes(inner: Float64Array): Generator<Float64Array> {
  yield inner.map(Math.abs);
  for (let j = 0; j < inner.length; j++) {
    yield inner.with(j, -inner[j]);
    for (let i = 0; i < j; i++) yield inner.with(i, inner[j]).with(j, inner[i]);
  }
}

/** Of the points that give one curve: that with the signs and the order of the starts, or else positive and rising. */
function plainest(unknowns: Sought[], profile: Profile, found: CurvePoint): CurvePoint {
  const wanted = unknowns.map(({ start }, j) => start ?? j + 1);
  const oddness = (inner: Float64Array) =>
    sum(
      wanted.map((own, j) => {
        const { limits } = unknowns[j];
        const crossed = wanted.slice(0, j).filter((other, i) => (own - other) * (inner[j] - inner[i]) < 0).length;
        return inner[j] < limits[0] || inner[j] > limits[1]
          ? Infinity
          : crossed + (own * inner[j] < 0 ? inner.length : 0);
      }),
    );
  const slack = 1e-9 * Math.sqrt(found.rss) + (found.linearised()?.noise ?? 0);
  for (const inner of lookalikes(found.inner)) {
    const other = oddness(inner) < oddness(found.inner) && profile(inner);
    if (other && Math.abs(Math.sqrt(other.rss) - Math.sqrt(found.rss)) <= slack)
      return plainest(unknowns, profile, other);
  }
  return found;
}

export function search(curve: Anatomy, data: CurveData): Search {
  const random = new Uniforms(SEED);
  const few = thinned(data, curve.unknowns.length);
  const [descent, trial] = [data, few].map((rows) => new Descent(profileOf(curve, rows), curve.inner));
  const drawn = (count: number, kept: Values = new Map()) =>
    Array.from({ length: curve.inner.every(({ name }) => kept.has(name)) ? 1 : count }, () =>
      drawStart(curve, few.frame, few.y, random, kept),
    );
  const tried = ({ draws, followed }: typeof AFRESH, kept: Values) =>
    byFit(drawn(draws, kept).map(trial.profile))
      .slice(0, followed)
      .map((start) => trial.descend(start, STEPS.trial, TRIAL_GAIN));

  function explored(): CurvePoint[] {
    const points = byFit(tried(AFRESH, new Map()));
    const named = [...curve.shapes.values(), curve.rest ?? []].flat().map(namesIn);
    const parts = [...new Map(named.filter(({ length }) => length > 0).map((names) => [names.join(), names])).values()];
    const redrawn = parts.length > 1 ? parts : curve.inner.map(({ name }) => [name]);
    for (let round = 0; round < MOST_ROUNDS && points.length > 0; round++) {
      const [before] = points;
      for (const names of redrawn) {
        const [other] = tried(BY_PART, new Map([...points[0].values].filter(([name]) => !names.includes(name))));
        if (other && other.rss < (1 - TRIAL_GAIN) * points[0].rss) points.unshift(other);
      }
      if (points[0] === before) break;
    }
    return points;
  }

  /** On all the rows, from the best of some trials. */
  function finished(trials: CurvePoint[]): Found | undefined {
    const [best] = byFit(trials.map(({ inner }) => descent.profile(inner)));
    if (!best) return undefined;
    const low = descent.descend(best, STEPS.final);
    const optimum = descent.settle(low);
    return { point: optimum ? plainest(curve.inner, descent.profile, optimum) : low, isOptimum: optimum !== undefined };
  }

  const starts = new Map(curve.inner.flatMap(({ name, start }) => (start === undefined ? [] : [[name, start]])));
  const own = starts.size > 0 ? finished(tried(AFRESH, starts)) : undefined;
  const other = finished(explored());
  const isOverruled =
    !!own?.isOptimum &&
    !!other?.isOptimum &&
    data.y.length * Math.log((own.point.rss + floor(own.point)) / (other.point.rss + floor(own.point))) > DECISIVE;
  return {
    found: own?.isOptimum && !isOverruled ? own : (other ?? own),
    isOverruled,
    samples: (count) => byFit(drawn(count).map(descent.profile)),
    descent,
  };
}

const floor = (point: CurvePoint): number => (point.linearised()?.noise ?? 0) ** 2;
