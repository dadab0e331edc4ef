import { averageEffects, type Move } from "../core/inference/effects";
import { estimatesOf } from "../core/inference/estimates";
import type { Model } from "../core/model/model";
import type { Assignment } from "../core/options/syntax";
import { exists, orMissing, type Value } from "../core/value";
import type { CoefficientRow } from "./coefficients";

export interface EffectRow extends CoefficientRow, Move {
  /** The class whose probability moves, when there are several. */
  response?: string;
  /** For a logged outcome: its change in percent, per unit, or for a `log` row per 1%. */
  percent?: { estimate: Value; lower: Value; upper: Value };
}

export function effectTable(model: Model, held: readonly Assignment[] = []): EffectRow[] {
  const effects = averageEffects(model, held);
  const estimates = estimatesOf(model, effects);
  const { logged } = model.outcome;
  return effects.map(({ term, variable, kind, level, base, spread, response }, i) => {
    const row = { term, variable, kind, level, base, spread, response, ...estimates[i] };
    if (!logged) return row;
    const toNaturalLog = (logged === "ln" ? 1 : Math.LN10) * (kind === "log" ? Math.log(1.01) : 1);
    const percent = (effect: Value) =>
      exists(effect)
        ? orMissing(
            100 * Math.expm1(effect * toNaturalLog),
            "One unit of this variable is too large a step for a percentage.",
          )
        : effect;
    return {
      ...row,
      percent: { estimate: percent(row.estimate), lower: percent(row.lower), upper: percent(row.upper) },
    };
  });
}
