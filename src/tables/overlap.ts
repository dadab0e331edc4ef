// How much of each variable the others already tell. All is worked out from the fit's triangular factor, not its rows.
import type { Term } from "../core/formula/coding";
import { lazy } from "../core/lazy";
import type { Model } from "../core/model/model";
import { product, scaled, triangularFactor } from "../core/numeric/kernels";
import { invertUpper } from "../core/numeric/triangular";
import { combine, dot, dots, norm, sum, sumOfSquares } from "../core/numeric/vectors";
import type { Mover } from "./movers";

export interface Overlap<Variable> {
  mover: Variable;
  /** 1 over the share of its variation that is its own. For a category the share is a mean, whatever the base. */
  vif: number;
  /** Those that it goes most closely with, the rest held equal. The closest is first. */
  partners(): Variable[];
}

/** Each column is given this much of its own, so that an exact repeat has a huge VIF and needs no case of its own. */
const RIDGE = 1e-5;
/** A VIF from here up is an exact repeat. */
export const REPEAT_VIF = 1e8;
/** A partner is at least this share as close as the closest. */
const NEARLY_AS_CLOSE = 0.25;

const inverseFactorOf = (columns: Float64Array[]) =>
  invertUpper(triangularFactor(scaled(columns)).transpose().to2DArray());

/** The term's columns, dropped or not, as centred unit vectors with the same angles as over the rows. */
function unitColumns({ coding, equation: { span } }: Model): (term: Term) => Float64Array[] {
  const size = span.kept.length;
  const kept = invertUpper(span.inverseFactor.transpose().to2DArray())
    .transpose()
    .to2DArray()
    .map((column) => Float64Array.from(column));
  const sumOf = (weights: Float64Array) => combine(kept.slice(0, weights.length), weights, size);
  const columns = new Map([
    ...span.kept.map((j, at) => [coding.columns[j], kept[at]] as const),
    ...span.dependencies.map(({ column, weights }) => [coding.columns[column], sumOf(weights)] as const),
  ]);
  const ones = sumOf(span.constant() ?? new Float64Array(0));
  return (term) =>
    [...columns].flatMap(([column, values]) => {
      if (column.term !== term) return [];
      const centred = combine([values, ones], [1, -dot(values, ones) / (sumOfSquares(ones) || 1)], size);
      const length = norm(centred);
      return length > RIDGE ** 2 * norm(values) ? [centred.map((value) => value / length)] : [];
    });
}

/**
 * Within any absorbed groups. Each variable is taken by its first term alone: powers and interactions overlap with their
 * parts by construction, and that does no harm. With C the columns' cross-products and B its inverse, a variable S with
 * m columns has the own share tr(C[S,S]⁻¹ B[S,S]⁻¹)/m.
 */
export function overlapTable<Variable extends Mover>(model: Model, movers: Variable[]): Overlap<Variable>[] {
  if (movers.length < 2 || model.equation.span.kept.length === 0) return [];
  const firsts = new Map(movers.map((mover) => [mover.terms.find(({ factors }) => factors.length === 1), mover]));
  const columnsOf = unitColumns(model);
  const blocks = [...firsts]
    .map(([term, mover]) => ({ mover, columns: term ? columnsOf(term) : [] }))
    .filter(({ columns }) => columns.length > 0);
  if (blocks.length < 2) return [];
  const units = blocks.flatMap(({ columns }) => columns);
  const all = units.map((unit, at) => {
    const column = new Float64Array(unit.length + units.length);
    column.set(unit);
    return column.fill(RIDGE, unit.length + at, unit.length + at + 1);
  });
  const inverse = inverseFactorOf(all);
  const measured = blocks.map(({ mover, columns }) => {
    const first = units.indexOf(columns[0]);
    const rows = columns.map((_, at) => Float64Array.from(inverse.getRow(first + at)));
    const root = inverseFactorOf(rows);
    const own = product(root.transpose(), inverseFactorOf(all.slice(first, first + columns.length))).norm() ** 2;
    const basis = lazy(() => rows.map((_, at) => combine(rows, root.getColumn(at), units.length)));
    return { mover, vif: columns.length / own, basis };
  });
  return measured.map(({ mover, vif, basis }) => ({
    mover,
    vif,
    partners: lazy(() => {
      // The sum of the squared partial canonical correlations.
      const others = measured
        .filter((other) => other.mover !== mover)
        .map((other) => ({ ...other, closeness: sum(basis().map((unit) => norm(dots(other.basis(), unit)) ** 2)) }))
        .sort((a, b) => b.closeness - a.closeness);
      return others
        .filter(({ closeness }) => closeness >= NEARLY_AS_CLOSE * others[0].closeness)
        .map((one) => one.mover);
    }),
  }));
}
