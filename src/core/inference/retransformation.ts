// From the scale of the outcome as it is written, back to its own units.
import type { Expression } from "../formula/expression";
import { chained, type Inverse } from "../formula/inverse";
import { undoingOf } from "../formula/undo";
import type { Model } from "../model/model";
import { frequenciesOf } from "../model/traits";
import { type Quadrature, quadratureOf } from "../numeric/quadrature";
import { mean, range } from "../numeric/vectors";
import { refuse } from "../refusal";
import { quote } from "../text";

export interface Retransformation {
  /** What predictions are of. */
  expression: Expression;
  inverse: Inverse;
  /** It turns an interval round, as that of 1/y does. */
  isFalling: boolean;
  /** Stands for the residuals. */
  errors: Quadrature;
  /** The values that the outcome as written can take: a square root is never below 0. */
  bounds: [lowest: number, highest: number];
  /** For one value, such as an end of the interval for a single outcome. */
  single(value: number): number;
  /** Duan's smearing estimate: the mean over the residuals e of undo(fit + e). */
  expected(fit: number): number;
}

const onePoint = (point: number): Quadrature => ({ points: Float64Array.of(point), shares: Float64Array.of(1) });

function errorsOf(model: Model, curves: Inverse[], lead: Inverse): Quadrature {
  const { outcome, fit, settings } = model;
  if (curves.length === 0 || fit.quantile) return onePoint(0);
  if (!fit.residuals || !fit.responses[0].isLinear) {
    const cause = `model=${settings.model} cannot bring ${quote(outcome.label)} back to its own units.`;
    refuse("no-retransformation", cause, "Add scale=model to the options.");
  }
  const { values, counts } = fit.errorSample ?? { values: fit.residuals, counts: frequenciesOf(model) };
  if (curves.length > 1 || !curves[0].rate) return quadratureOf(values, counts);
  // Back from a logarithm the residuals come to one factor, and so to one point.
  const rate = curves[0].rate * lead.slope!;
  const factors = values.map((residual) => Math.exp(rate * residual));
  return onePoint(Math.log(mean(factors, counts)) / rate);
}

function boundsOf([first]: Inverse[], lead: Inverse): Retransformation["bounds"] {
  if (!first?.startsAtZero) return [-Infinity, Infinity];
  const edge = -lead.value(0) / lead.slope!;
  return lead.slope! > 0 ? [edge, Infinity] : [-Infinity, edge];
}

/** Undefined if there is nothing to undo. Refuses where the model cannot do it. */
export function retransformation(model: Model): Retransformation | undefined {
  const { outcome, frame } = model;
  if (outcome.levels || (outcome.isBinary && !outcome.logged)) return undefined;
  const { inner, steps } = undoingOf(outcome.expression, frame);
  if (steps.length === 0) return undefined;
  const inverse = chained(steps);
  const curves = steps.filter(({ slope }) => !slope);
  const lead = chained(steps.slice(0, steps.indexOf(curves[0])));
  const [errors, bounds] = [errorsOf(model, curves, lead), boundsOf(curves, lead)];
  const { points, shares } = errors;
  const { min, max } = range(model.equation.y);
  const within = (value: number) => Math.min(Math.max(value, bounds[0]), bounds[1]);
  return {
    expression: inner,
    inverse,
    isFalling: inverse.value(max) < inverse.value(min),
    errors,
    bounds,
    single: (value) => inverse.value(within(value)),
    expected(fit) {
      const centre = within(fit);
      let total = 0;
      for (let at = 0; at < points.length; at++) total += shares[at] * inverse.value(centre + points[at]);
      return total;
    },
  };
}
