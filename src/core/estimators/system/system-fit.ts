// What every fit of several equations has in common: each outcome is also a fit of its own, with the other equations'
// parameters profiled out, so that effects, predictions and reports need know of one outcome only.
import { Matrix } from "ml-matrix";
import type { Design } from "../../design/design";
import type { Equation } from "../../design/equation";
import { equationLabel } from "../../design/formula-for";
import { type Expression, sourceOf } from "../../formula/expression";
import { lazy } from "../../lazy";
import { product, scaled, type ScaledColumn, triangularFactor } from "../../numeric/kernels";
import { applyMatrix, invertUpper } from "../../numeric/triangular";
import { combine, gather, norm, times } from "../../numeric/vectors";
import { attempt } from "../../refusal";
import { fold } from "../../text";
import { type Fit, type FitPart, type Index, linearIndices, type Precision, type Response } from "../fit";

/** What a fit says of one equation's outcome, given that equation's parameters alone. */
export interface OutcomeFit extends Omit<Fit, "parameters" | "indices" | "precision" | "n" | "df" | "isExact"> {
  /** Where its rows lie among the design's, if it lacks some. */
  positions?: Int32Array;
}

export interface WholeFit extends Pick<
  Fit,
  "parameters" | "ancillary" | "df" | "statistics" | "diagnostics" | "notes"
> {
  precision: Precision;
  outcomes: OutcomeFit[];
  /** An expected value that reads every index and the ancillary parameters, on the first equation's rows. */
  joint?: { name: string; response: Response };
}

/** A working column is in another span if no more than this share of it is left over. */
const SPANNED = 1e-8;

/** The columns times a matrix. */
export function mixed(columns: ScaledColumn[], matrix: Matrix): Float64Array[] {
  const plain = columns.map(({ values, scale }) => times(values, scale));
  return Array.from({ length: matrix.columns }, (_, j) => combine(plain, matrix.getColumn(j), plain[0].length));
}

/** With T the map, the part's bread is TBT', and its scores are SBT'(TBT')⁻¹, so that any sandwich is the whole's share. */
function partOf(whole: WholeFit, equation: Equation, map: Matrix, own: OutcomeFit & Pick<Fit, "indices">): FitPart {
  const { breadRoot, scores } = whole.precision;
  const { positions, outcomeVariance: dispersion = 1 } = own;
  const wide = product(map, breadRoot);
  const triangle = triangularFactor(scaled(wide.to2DArray().map((row) => Float64Array.from(row)))).transpose();
  const toOwn = lazy(() => {
    const inverse = invertUpper(triangle.to2DArray());
    return [wide.transpose(), inverse, inverse.transpose()].reduce(product, breadRoot).mul(dispersion);
  });
  const narrow = (columns: ScaledColumn[]) => scaled(mixed(columns, toOwn()));
  const precision: Precision = {
    breadRoot: Matrix.div(triangle, Math.sqrt(dispersion)),
    dispersion,
    scores: () => narrow(scores()).map(({ values }) => ({ values: positions ? gather(values, positions) : values })),
  };
  const parameters = applyMatrix(map, whole.parameters);
  const fit = { ...own, parameters, precision, n: equation.y.length, df: equation.span.df, isExact: false };
  return { equation, fit, map, narrow };
}

/** The first equation's rows with every equation's terms, which each index is then a sum of. */
function jointParts({ equations }: Design, whole: WholeFit, indices: Index[]): FitPart[] {
  const { parameters, ancillary = [], joint, outcomes } = whole;
  const [first] = equations;
  const keyOf = (term: Expression[]) => term.map(sourceOf).sort().join(":");
  const terms = new Map(equations.flatMap(({ formula }) => formula.terms).map((term) => [keyOf(term), term]));
  const formula = {
    name: joint!.name,
    outcome: first.formula.outcome,
    terms: [...terms.values()].sort((a, b) => a.length - b.length),
    intercept: equations.some(({ formula }) => formula.intercept),
  };
  const base = equations.flatMap(({ options }) => options.base ?? []);
  const equation = attempt(() => first.rewritten(formula, { ...first.options, base })).value;
  if (!equation) return [];

  const size = equation.columns.length;
  const map = new Matrix(size * indices.length + ancillary.length, parameters.length);
  const { positions } = outcomes[0];
  for (const [at, { columns }] of equations.entries()) {
    for (const [j, column] of columns.entries()) {
      const values = positions && at > 0 ? gather(column, positions) : column;
      const { coefficients, residuals } = equation.span.project(values);
      if (norm(residuals) > SPANNED * norm(values)) return [];
      map.setSubMatrix(Matrix.columnVector(coefficients), at * size, indices[at].first + j);
    }
  }
  map.setSubMatrix(Matrix.eye(ancillary.length), size * indices.length, parameters.length - ancillary.length);
  const own = {
    indices: linearIndices(
      size,
      equations.map(({ formula }) => equationLabel(formula)),
    ),
    ancillary,
    responses: [joint!.response],
    positions,
    statistics: () => [],
  };
  return [partOf(whole, equation, map, own)];
}

/** Parameters are those of each equation in turn, and then the ancillary ones. */
export function systemFit(design: Design, whole: WholeFit): Fit {
  const { outcomes, joint, ...fit } = whole;
  let end = 0;
  const indices = design.equations.map(({ formula, columns: { length } }, equation) => ({
    ...linearIndices(length, [equationLabel(formula)])[0],
    equation,
    first: (end += length) - length,
  }));
  const parts = indices.map(({ equation, first, size }) => {
    const map = new Matrix(size, fit.parameters.length).setSubMatrix(Matrix.eye(size), 0, first);
    return partOf(whole, design.equations[equation], map, { ...outcomes[equation], indices: linearIndices(size) });
  });
  const byEquation = () =>
    indices.flatMap(({ label }, at) =>
      outcomes[at].statistics().map((own) => ({
        ...own,
        name: `${fold(label!)} / ${own.name}`,
        label: `${label} / ${own.label}`,
      })),
    );
  return {
    ...fit,
    indices,
    parts,
    jointParts: joint && lazy(() => jointParts(design, whole, indices)),
    n: design.sample.rows.length,
    isExact: false,
    responses: [],
    statistics: () => [...fit.statistics(), ...byEquation()],
  };
}
