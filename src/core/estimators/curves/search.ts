// A curve's sum of squares can have several valleys. This tries many, the same ones every time, and keeps the lowest.
import { spreadOver } from "../../numeric/summaries";
import { Uniforms } from "../../numeric/uniforms";
import { gather, gatherCodes } from "../../numeric/vectors";
import { type Anatomy, namesIn, type Values } from "./anatomy";
import { Descent } from "./descent";
import { plainest } from "./lookalikes";
import { type CurveData, type CurvePoint, isAsLow, profileOf } from "./profile";
import { drawStart } from "./starts";

const SEED = 20_240_611;
/** Trials use about this many rows, and more for each column or group. */
const TRIAL_ROWS = { least: 800, each: 10 };
const MORE_EFFORT = 10;
/** Starts drawn, and how many of the best are followed downhill: for all unknowns, and for one part's alone. */
const AFRESH = { draws: 100, followed: 5 };
const BY_PART = { draws: 24, followed: 1 };
const MOST = { rounds: 3, explorations: 8, trialSteps: 40, finalSteps: 1000 };
/** A trial ends when its steps take less than this share off the sum of squares. */
const TRIAL_GAIN = 1e-5;
/** Trials whose residuals differ in length by less than this share have found the same valley. */
const SAME_VALLEY = 1e-4;
/** In twice the log-likelihood: how much better another valley must be to overrule the one that the starts lie in. */
const DECISIVE = 20;

export interface Found {
  point: CurvePoint;
  isOptimum: boolean;
  /** It is a far better optimum than the one beside the starts. */
  overrulesStarts?: true;
}

function thinned(data: CurveData, unknowns: number, effort: number): CurveData {
  const { frame, y, weights, absorbed, beside } = data;
  const wanted = effort * (TRIAL_ROWS.least + TRIAL_ROWS.each * (unknowns + beside.length + (absorbed?.count ?? 0)));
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

/** The inner unknowns of each shape or, where there is only one, each by itself. */
function partsToRedraw({ shapes, rest, inner }: Anatomy): string[][] {
  const named = [...shapes.values(), rest ?? []].flat().map(namesIn);
  const parts = new Map(named.filter(({ length }) => length > 0).map((names) => [names.join(), names]));
  return parts.size > 1 ? [...parts.values()] : inner.map(({ name }) => [name]);
}

export class Search {
  readonly descent: Descent;
  private readonly trial: Descent;
  private readonly few: CurveData;
  private readonly random = new Uniforms(SEED);

  constructor(
    private readonly curve: Anatomy,
    private readonly data: CurveData,
    private readonly effort = 1,
  ) {
    this.few = thinned(data, curve.unknowns.length, effort);
    [this.descent, this.trial] = [data, this.few].map((rows) => new Descent(profileOf(curve, rows), curve.inner));
  }

  /** Undefined if the curve could be worked out nowhere. */
  best(): Found | undefined {
    const starts = new Map(this.curve.inner.flatMap(({ name, start }) => (start === undefined ? [] : [[name, start]])));
    const own = starts.size > 0 ? this.finished(this.tried(AFRESH, starts)) : undefined;
    const other = this.finished(this.valleys());
    if (!own?.isOptimum) {
      // A faint curve may not show in a few of the rows.
      const isWorthMore = !other?.isOptimum && this.few !== this.data && this.effort === 1;
      return isWorthMore ? new Search(this.curve, this.data, MORE_EFFORT).best() : (other ?? own);
    }
    const isFarBetter =
      other?.isOptimum && !isAsLow(own.point, other.point, Math.expm1(DECISIVE / 2 / this.data.y.length));
    return isFarBetter ? { ...other, overrulesStarts: true } : own;
  }

  /** Those of some random points at which the curve can be worked out, the best first. */
  drawn(count: number, kept: Values = new Map(), { profile } = this.descent): CurvePoint[] {
    const { curve, few, random } = this;
    const length = curve.inner.every(({ name }) => kept.has(name)) ? 1 : count;
    return byFit(Array.from({ length }, () => profile(drawStart(curve, few.frame, few.y, random, kept))));
  }

  private tried({ draws, followed }: typeof AFRESH, kept?: Values): CurvePoint[] {
    const starts = this.drawn(draws, kept, this.trial).slice(0, followed);
    return byFit(starts.map((start) => this.trial.descend(start, MOST.trialSteps, TRIAL_GAIN)));
  }

  /** From fresh starts, and then from fresh ones for each part in turn while the rest stays, for as long as that helps. */
  private explored(): CurvePoint | undefined {
    let [best] = this.tried(AFRESH);
    for (let round = 0, before; best && best !== before && round < MOST.rounds; round++) {
      before = best;
      for (const names of partsToRedraw(this.curve)) {
        const [other] = this.tried(BY_PART, new Map([...best.values].filter(([name]) => !names.includes(name))));
        if (other && !isAsLow(best, other, SAME_VALLEY)) best = other;
      }
    }
    return best;
  }

  /** Explores until the lowest valley has been found twice or, with more room to miss one, three times. */
  private valleys(): CurvePoint[] {
    const wanted = this.curve.inner.length > 2 ? 3 : 2;
    let found: CurvePoint[] = [];
    for (let tries = 0; tries < MOST.explorations; tries++) {
      found = byFit([...found, this.explored()]);
      if (found.length >= wanted && isAsLow(found[wanted - 1], found[0], SAME_VALLEY)) break;
    }
    return found;
  }

  /** On all the rows, from the best of some trials. */
  private finished(trials: CurvePoint[]): Found | undefined {
    const { descent, curve } = this;
    const [best] = byFit(trials.map(({ inner }) => descent.profile(inner)));
    if (!best) return undefined;
    const low = descent.descend(best, MOST.finalSteps);
    const optimum = descent.settle(low);
    return { point: optimum ? plainest(curve.inner, descent.profile, optimum) : low, isOptimum: optimum !== undefined };
  }
}
