import { levelCodes } from "../core/formula/design-matrix";
import { evaluate } from "../core/formula/evaluate";
import { columnsOf, withoutCat } from "../core/formula/expression";
import { codeRows, indicesFor } from "../core/inference/coded-rows";
import { withSettings } from "../core/inference/new-rows";
import type { Model } from "../core/model/model";
import { difference, gather, indicesWhere, sum } from "../core/numeric/vectors";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { expectedOutcomes, fittedIndex } from "../tables/expected";
import { type GapParts, gapParts } from "../tables/gap-parts";
import { Analysis } from "./analysis";
import type { Driver } from "./drivers";
import { type Significance, significanceOf } from "./evidence";
import { readsAny } from "./verdicts";

/** What the rows outside the reference group would have at its rate, with all else as it is. Along the sample's rows. */
export interface Shortfall {
  /** A position among the group's levels, or the value of a 0/1 column. */
  reference: number;
  /** In the outcome's own units; for the reference group, what the model expects anyway. */
  atRate: Float64Array;
  /** The positions of the other groups' rows. */
  others: Int32Array;
  /** What it takes to close the like-for-like gap: their total at that rate, less the total that the model expects. */
  cost: number;
}

export interface Gap {
  group: Driver;
  test: Significance;
  /** The drivers that are held equal, beside any absorbed groups. */
  others: Driver[];
  /** The group on the same rows with nothing held equal. Absent if that is this model, or cannot be fitted. */
  raw?: { model: Model; group: Driver };
  /** For two groups in a plain model: what each factor explains, the most first, on the scale of the outcome as it is written. */
  parts?: GapParts["explained"];
  shortfall?: Shortfall;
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

/** Of two groups, the reference is the one that is ahead like for like. */
function shortfallOf(analysis: Analysis, { expression, factor, effects }: Driver): Shortfall | undefined {
  const { model, outcome } = analysis;
  if (outcome.isChance || !analysis.hasOwnUnits || withoutCat(expression).kind !== "column") return undefined;
  const [levels, base] = [factor?.levels ?? ["0", "1"], factor?.base ?? 0];
  const reference = effects.length === 1 && Number(effects[0].estimate) > 0 ? 1 - base : base;
  const { source } = model.frame;
  const held = withSettings(model, source, source.allRows.length, [
    { column: columnsOf(expression)[0], value: levels[reference] },
  ]);
  const [{ values }] = indicesFor(model.fit, [
    codeRows(model.equation, { ...model.frame, source: { ...source, ...held } }, model.options),
  ]);
  const [atRate, expected] = [values, fittedIndex(model)].map((index) => expectedOutcomes(model, index));
  const codes = factor ? levelCodes(expression, levels, model.frame) : evaluate(expression, model.frame);
  const others = indicesWhere(codes.length, (at) => codes[at] !== reference && Number.isFinite(atRate[at]));
  return others.length > 0
    ? { reference, atRate, others, cost: sum(gather(difference(atRate, expected), others)) }
    : undefined;
}

/** Undefined if the column has no effect apart from the model's other variables. */
export function gapOf(analysis: Analysis, name: string): Gap | undefined {
  const { model } = analysis;
  const group = analysis.drivers().find((driver) => readsAny(driver, [name]));
  if (!group) return undefined;
  const others = analysis.drivers().filter((driver) => driver !== group);
  const raw = others.length > 0 || model.equation.absorbed ? rawGap(analysis, group) : undefined;
  const isPlain = raw && group.effects.length === 1 && group.terms.length === 1 && !analysis.outcome.isUndone;
  const parts = isPlain ? attempt(() => gapParts(model, name).gaps[0].explained).value : undefined;
  return {
    group,
    // A gap that differs from row to row is judged by its average.
    test: significanceOf(model, group.effects.length === 1 ? group.effects[0].p : group.p),
    others,
    raw,
    parts: parts
      ?.filter(({ estimate }) => exists(estimate))
      .sort((a, b) => Math.abs(Number(b.estimate)) - Math.abs(Number(a.estimate))),
    shortfall: attempt(() => shortfallOf(analysis, group)).value,
  };
}
