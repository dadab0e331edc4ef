// Separation: some mix of the predictors sorts the extreme rows from the rest, so the likelihood rises without end as
// its coefficients grow. A single column that does so is found before fitting; a mix shows itself as Newton's drift.
import type { Equation } from "../../design/equation";
import { type DesignColumn, isIndicator, type Term } from "../../formula/coding";
import { combine, filled, range } from "../../numeric/vectors";
import { refuse } from "../../refusal";
import { listed, quote } from "../../text";
import { USE_LEAST_SQUARES } from "../refusals";
import type { Extremes } from "./family";

/** A term that moves the index by less than this share of the most takes no part in a drift. */
const NEGLIGIBLE_SHARE = 1e-3;

/**
 * 1 if some cut has no rising row below it, no falling row above it, and every other row on it; −1 for the reverse;
 * else 0. Without a constant the cut can only be at 0. Nearly every column is cleared within its first few rows.
 */
function separatingSign(values: Float64Array, { side }: Extremes, hasConstant: boolean): number {
  let [lowestUp, lowestDown] = hasConstant ? [Infinity, Infinity] : [0, 0];
  let [highestUp, highestDown] = [-lowestUp, -lowestDown];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (side(row) >= 0) [lowestUp, highestUp] = [Math.min(lowestUp, value), Math.max(highestUp, value)];
    if (side(row) <= 0) [lowestDown, highestDown] = [Math.min(lowestDown, value), Math.max(highestDown, value)];
    if (highestDown > lowestUp && highestUp > lowestDown) return 0;
  }
  const [rises, falls] = [highestDown <= lowestUp, highestUp <= lowestDown];
  return Number(rises) - Number(falls);
}

const isGroup = ({ parts }: DesignColumn): boolean => parts.length > 0 && parts.every(isIndicator);

function refuseSeparation({ outcome }: Equation, terms: Term[], cause: string, cure: string): never {
  const linear = outcome.isBinary ? " Or use model=ols." : "";
  refuse("separation", `${cause}, so the effect has no finite estimate (separation).`, `${cure}${linear}`, {
    columns: terms.flatMap(({ factors }) => factors.flatMap(({ variables }) => variables)),
    fixes: outcome.isBinary ? [USE_LEAST_SQUARES] : undefined,
  });
}

/** The side on which all the rows with this value lie, or 0 if they differ. */
function sharedSide(values: Float64Array, value: number, { side }: Extremes): number {
  const first = side(values.indexOf(value));
  return values.every((other, row) => other !== value || side(row) === first) ? first : 0;
}

/** @param groups What the column's values stand for, if it marks a group of rows. */
function checkColumn(
  equation: Equation,
  term: Term,
  values: Float64Array,
  extremes: Extremes,
  groups: [number, string][],
) {
  if (separatingSign(values, extremes, equation.span.constant() !== undefined) === 0) return;
  const [outcome, label] = [quote(equation.outcome.label), quote(term.label)];
  for (const [value, name] of groups) {
    const side = sharedSide(values, value, extremes);
    if (side === 0) continue;
    const cause = `${outcome} ${extremes.describe(side)} in every row with ${quote(name)}`;
    refuseSeparation(equation, [term], cause, `Merge that level with another, or leave out its rows or ${label}.`);
  }
  refuseSeparation(
    equation,
    [term],
    `Above or below some value, ${label} predicts ${outcome} without error`,
    `Leave out ${label}, or add rows.`,
  );
}

/** Each category that stands as a term by itself, with a column that is 0 in the rows of its base level alone. */
function baseLevels({ described, columns, y }: Equation) {
  const terms = new Set(
    described.filter((column) => isGroup(column) && column.parts.length === 1).map(({ term }) => term!),
  );
  return [...terms].flatMap((term) => {
    const [{ levels = [], base = 0, label }] = term.factors;
    const own = columns.filter((_, j) => described[j].term === term);
    if (own.length !== levels.length - 1) return [];
    const values = own.length === 1 ? own[0] : combine(own, filled(own.length, 1), y.length);
    return { term, values, name: `${label}: ${levels[base]}` };
  });
}

/** Refuses a level, or a single column, that separates the outcome. */
export function checkNotSeparated(equation: Equation, allExtremes: Extremes[]): void {
  const bases = baseLevels(equation);
  for (const extremes of allExtremes) {
    equation.described.forEach((column, j) => {
      const { term, name } = column;
      const base = bases.find(({ values }) => values === equation.columns[j]);
      const groups: [number, string][] = isGroup(column) ? [[1, name]] : [];
      if (base) groups.push([0, base.name]);
      if (term) checkColumn(equation, term, equation.columns[j], extremes, groups);
    });
    for (const { term, values, name } of bases) checkColumn(equation, term, values, extremes, [[0, name]]);
  }
}

/** @param directions For each index, how its coefficients were drifting. */
export function refuseDrift(equation: Equation, directions: Float64Array[]): never {
  const moves = equation.described.flatMap(({ term }, j) => {
    const { min, max } = range(equation.columns[j]);
    return term ? directions.map((direction) => ({ term, size: Math.abs(direction[j]) * (max - min) })) : [];
  });
  moves.sort((a, b) => b.size - a.size);
  const terms = [
    ...new Set(moves.filter(({ size }) => size >= NEGLIGIBLE_SHARE * moves[0].size).map(({ term }) => term)),
  ];
  const names = terms.map(({ label }) => quote(label));
  const subject = names.length > 1 ? `Together, ${listed(names)} predict` : `${names[0] ?? "The model"} predicts`;
  const cause = `${subject} ${quote(equation.outcome.label)} without error in some or all rows`;
  refuseSeparation(equation, terms, cause, "Leave out a term, merge rare levels, or add rows.");
}
