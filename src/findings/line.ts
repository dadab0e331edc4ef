import { evaluate } from "../core/formula/evaluate";
import { range } from "../core/numeric/vectors";
import { exists } from "../core/value";
import type { Analysis } from "./analysis";
import type { Driver } from "./drivers";

/** A model that is a straight line in one column, such as a fixed cost and a cost per unit. */
export interface StraightLine {
  driver: Driver;
  intercept: number;
  /** The intercept's. */
  interval?: [lower: number, upper: number];
  slope: number;
  /** The driver's range, if 0 is outside it. */
  awayFromZero?: { min: number; max: number };
}

export function straightLineOf({ model, outcome, coefficients, drivers }: Analysis): StraightLine | undefined {
  const [driver] = drivers();
  const isLinear = model.fit.responses[0].isLinear && !outcome.toLog && !outcome.isUndone && !outcome.isChance;
  const hasTwoParts = model.formula.intercept && !model.equation.absorbed && coefficients().length === 2;
  const isOneColumn = model.coding.factors.length === 1 && model.coding.factors[0].expression.kind === "column";
  if (!isLinear || !hasTwoParts || !isOneColumn || driver?.effects[0].kind !== "slope") return undefined;
  const [{ estimate: intercept, lower, upper }, { estimate: slope }] = coefficients();
  if (!exists(intercept) || !exists(slope) || driver.evidence === "none") return undefined;
  const { min, max } = range(evaluate(driver.expression, model.frame));
  return {
    driver,
    intercept,
    interval: exists(lower) && exists(upper) && lower < upper ? [lower, upper] : undefined,
    slope,
    awayFromZero: min > 0 || max < 0 ? { min, max } : undefined,
  };
}
