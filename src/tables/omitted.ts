import { Matrix, solve } from "ml-matrix";
import { coefficientsNamed, lookUpCoefficient, refuseUnknownTerm } from "../core/inference/terms";
import type { Model } from "../core/model/model";
import { applyTransposed } from "../core/numeric/triangular";
import { dot, norm } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { exists, type Value } from "../core/value";
import { plainLeastSquares } from "./plain-least-squares";

interface OmittedRow {
  term: string;
  with: Value;
  without: Value;
  /** Without − with: the slope times the omitted term's coefficient. */
  shift: Value;
  /** This term's coefficient when the omitted one is regressed on the rest. */
  slope: Value;
}

/** With B = (X'WX)⁻¹ and S the omitted columns, regressing them on the rest gives the slopes −B[rest, S]·B[S, S]⁻¹. */
export function omittedTable(model: Model, typed: string): OmittedRow[] {
  const { inverseFactor } = plainLeastSquares(
    model,
    "The formula for omitted-variable bias",
    "Fit both models with OLS.COMPARE.",
  );
  const exact = lookUpCoefficient(model, typed);
  const named = exact ? [exact] : coefficientsNamed(model, typed);
  if (named.length === 0) refuseUnknownTerm(model, typed);
  const omitted = named.filter(({ estimate }) => exists(estimate));
  if (omitted.length === 0)
    refuse(
      "dropped-term",
      `${quote(typed)} has no effect of its own, so leaving it out changes nothing.`,
      "Name another term.",
    );

  const whitened = omitted.map(({ gradient }) => applyTransposed(inverseFactor, gradient));
  const lengths = whitened.map(norm);
  const correlations = new Matrix(
    whitened.map((a, i) => whitened.map((b, j) => dot(a, b) / (lengths[i] * lengths[j]))),
  );
  const rest = model.coefficients.filter((coefficient) => !named.includes(coefficient));
  if (rest.length === 0)
    refuse("no-terms", `Without ${quote(typed)} the model has no term left.`, "Add another predictor.");
  const overlaps = rest
    .map(({ gradient }) => applyTransposed(inverseFactor, gradient))
    .map((own) => whitened.map((other, i) => dot(own, other) / lengths[i]));
  const solved = solve(correlations, new Matrix(overlaps).transpose());

  return rest.map(({ name, estimate }, at) => {
    if (!exists(estimate)) return { term: name, with: estimate, without: estimate, shift: estimate, slope: estimate };
    const slopes = solved.getColumn(at).map((value, i) => -value / lengths[i]);
    const shift = dot(
      slopes,
      omitted.map((coefficient) => coefficient.estimate as number),
    );
    const slope =
      slopes.length === 1 ? slopes[0] : { reason: `${quote(typed)} has several terms, and so several slopes.` };
    return { term: name, with: estimate, without: estimate + shift, shift, slope };
  });
}
