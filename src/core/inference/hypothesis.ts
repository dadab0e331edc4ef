import { columnsOf } from "../formula/expression";
import type { Coefficient } from "../model/coefficients";
import type { System } from "../model/model";
import { dot } from "../numeric/vectors";
import { splitOutsideBrackets, unquoted } from "../options/quoting";
import { refuse } from "../refusal";
import { fold, quote } from "../text";
import { exists, type Missing } from "../value";
import { gradientOf, plusMultiple, readLinearForm, valueOf, whyUndetermined } from "./linear-form";
import { coefficientsNamed, refuseUnknownTerm } from "./terms";
import { type Restriction, zeroExceptAlong } from "./wald";

const CURE = 'Write equations or names with semicolons between them, as in "Price = 0; Region".';

/**
 * That the model does as well without these coefficients. A category that lost only some of its columns to them would
 * take up part of their work, so that part is not tested: else the test would depend on which level was dropped.
 */
export function restrictionsWithout({ coefficients }: System, tested: readonly Coefficient[]): Restriction[] {
  const kept = tested.filter(({ estimate }) => exists(estimate));
  const keptTerms = new Set(coefficients.filter(({ estimate }) => exists(estimate)).map(({ column }) => column?.term));
  const standIns = coefficients.filter(
    (other) => other.alias && !tested.includes(other) && keptTerms.has(other.column?.term),
  );
  const positions = kept.map((coefficient) => coefficients.indexOf(coefficient));
  return zeroExceptAlong(
    kept.map(({ gradient }) => gradient),
    standIns.map(({ alias }) => positions.map((position) => alias!.get(position) ?? 0)),
  );
}

/** That a curve is flat in the column of this name. Empty for any other model, and where its terms being 0 say the same. */
export const flatInColumn = ({ fit }: Pick<System, "fit">, name: string): Restriction[] =>
  fit.flatIn?.((variable) => columnsOf(variable).map(fold).includes(fold(name))) ?? [];

function equation(model: System, part: string, sides: string[]): (Restriction | Missing)[] {
  const forms = sides.map((side) => readLinearForm(model, side));
  return forms.slice(1).map((right, i) => {
    const form = plusMultiple(forms[i], -1, right);
    if (![...form.weights.values()].some((weight) => weight !== 0)) {
      refuse("syntax", `${quote(part)} says nothing about any term.`, CURE);
    }
    const gradient = gradientOf(model, form);
    // An ancillary parameter is reported on another scale than it is fitted on, so its equation is made linear.
    const isLinear = [...form.weights.keys()].every(({ column }) => column);
    const target = isLinear ? -form.constant : dot(gradient, model.fit.parameters) - valueOf(form);
    return whyUndetermined(model, form) ?? { gradient, target };
  });
}

/** The restrictions of a hypothesis, or why the data cannot speak to it. */
export function readHypothesis(model: System, text: string): Restriction[] | Missing {
  const parts = splitOutsideBrackets(text, ";,\n")
    .map((part) => part.trim())
    .filter(Boolean);
  if (parts.length === 0) refuse("syntax", "The hypothesis is empty.", CURE);
  const named = new Set<Coefficient>();
  const equations = parts.flatMap((part) => {
    const sides = splitOutsideBrackets(part, "=");
    if (sides.length > 1) return equation(model, part, sides);
    const flat = flatInColumn(model, unquoted(part));
    if (flat.length > 0) return flat;
    const found = coefficientsNamed(model, part);
    if (found.length === 0) refuseUnknownTerm(model, part);
    for (const coefficient of found) named.add(coefficient);
    return [];
  });
  const undetermined = equations.find((restriction) => "reason" in restriction);
  const inOrder = model.coefficients.filter((coefficient) => named.has(coefficient));
  return (
    undetermined ?? [
      ...restrictionsWithout(model, inOrder),
      ...equations.filter((restriction) => "gradient" in restriction),
    ]
  );
}
