import { isRepeat } from "../core/design/sample";
import type { Model } from "../core/model/model";
import { highest } from "../core/numeric/summaries";
import { attempt } from "../core/refusal";
import { Analysis } from "./analysis";
import type { Driver } from "./drivers";
import { type Significance, significanceOf } from "./evidence";
import { readsAny } from "./verdicts";

const FURTHEST_BELOW = 3;

export interface Gap {
  group: Driver;
  test: Significance;
  /** The drivers that are held equal, beside any absorbed groups. */
  others: Driver[];
  /** The group on the same rows with nothing held equal. Absent if that is this model, or cannot be fitted. */
  raw?: { model: Model; group: Driver };
  /** The table rows furthest below what the model expects, where they have an identifier. */
  furthestBelow: number[];
}

function rawGap({ model, request }: Analysis, { terms, factor }: Driver): Gap["raw"] {
  const own = terms.filter(({ factors }) => factors.length === 1);
  const formula = { ...model.formula, intercept: true, terms: own.map(({ factors }) => [factors[0].expression]) };
  const base = factor && [{ column: factor.label, value: factor.levels![factor.base!] }];
  const options = { ...model.options, base, absorb: undefined, intercept: undefined };
  return attempt(() => {
    const raw = new Analysis(model.table, { ...request, options }, { formula, allowed: model.sample.rows });
    const [group] = raw.drivers();
    return group && { model: raw.model, group };
  }).value;
}

function furthestBelow({ model, request, outcome, fitted }: Analysis): number[] {
  if (request.identifier === undefined || outcome.isChance) return [];
  const [expected, { y }] = [fitted(), model.equation];
  return highest(y.length, FURTHEST_BELOW, (at) => (isRepeat(model.sample, at) ? NaN : expected[at] - y[at])).map(
    (at) => model.sample.rows[at],
  );
}

/** Undefined if the column has no effect apart from the model's other variables. */
export function gapOf(analysis: Analysis, name: string): Gap | undefined {
  const { model } = analysis;
  const group = analysis.drivers().find((driver) => readsAny(driver, [name]));
  if (!group) return undefined;
  const others = analysis.drivers().filter((driver) => driver !== group);
  return {
    group,
    // A gap that differs from row to row is judged by its average.
    test: significanceOf(model, group.effects.length === 1 ? group.effects[0].p : group.p),
    others,
    raw: others.length > 0 || model.equation.absorbed ? rawGap(analysis, group) : undefined,
    furthestBelow: furthestBelow(analysis),
  };
}
