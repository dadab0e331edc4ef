import { Matrix } from "ml-matrix";
import type { Equation } from "../../design/equation";
import { remembered } from "../../lazy";
import { type Groups, groupSums } from "../../numeric/groups";
import { crossProduct, gram, product, scaled } from "../../numeric/kernels";
import { maximise, type Objective, type Point } from "../../numeric/newton";
import { applyMatrix } from "../../numeric/triangular";
import { addMultiple, combine, dots, filled, mean, tabulate, times, weightedSum } from "../../numeric/vectors";
import { quote } from "../../text";
import { conditioned } from "../conditioned";
import { linearIndices, type Statistic } from "../fit";
import { informationCriteria } from "../least-squares-fit";
import { refuseNoConvergence } from "../refusals";
import type { Family, LikelihoodFit, RowTerms } from "./family";
import { checkNotSeparated, refuseDrift } from "./separation";

interface IndexPoint extends Point {
  indices: Float64Array[];
  terms: RowTerms;
}

/** The columns behind one index, and the position of their first parameter. */
interface Block {
  columns: readonly Float64Array[];
  first: number;
  /** Its one column is all ones. */
  isAncillary?: boolean;
}

/** @param linear The columns of each linear index. */
function blocksOf(linear: (readonly Float64Array[])[], { start }: Family, height: number): Block[] {
  let slopes = 0;
  const blocks = linear.map((columns) => ({ columns, first: (slopes += columns.length) - columns.length }));
  const ones = start.length > slopes ? [filled(height, 1)] : [];
  return [
    ...blocks,
    ...Array.from(start.subarray(slopes), (_, at) => ({ columns: ones, first: slopes + at, isAncillary: true })),
  ];
}

/** The blocks of the given columns of each equation that the family reads. */
function blocksFor(own: Equation, family: Family, columnsOf = ({ columns }: Equation): Block["columns"] => columns) {
  const linear = readersOf(own, family).map(({ equation, widen }) => {
    const columns = columnsOf(equation);
    return widen ? columns.map(widen) : columns;
  });
  return blocksOf(linear, family, own.y.length);
}

const readersOf = (equation: Equation, { readers, indexCount }: Family): NonNullable<Family["readers"]> =>
  readers ?? Array.from({ length: indexCount }, () => ({ equation }));

function indicesAt(parameters: Float64Array, blocks: Block[], { y, offset }: Equation): Float64Array[] {
  const indices = blocks.map(({ columns, first, isAncillary }) =>
    isAncillary ? parameters.slice(first, first + 1) : combine(columns, parameters.subarray(first), y.length),
  );
  if (offset) addMultiple(indices[0], 1, offset);
  return indices;
}

function informationOf(blocks: Block[], size: number, terms: RowTerms, weights?: Float64Array): Matrix {
  const information = new Matrix(size, size);
  blocks.forEach((left, a) => {
    blocks.slice(a).forEach((right, after) => {
      const own = terms.curvature(a, a + after);
      if (!own) return;
      const curvature = times(own, weights);
      const part =
        after === 0 && left.columns.length > 1
          ? gram(
              scaled(
                left.columns,
                tabulate(curvature.length, (i) => Math.sqrt(Math.max(curvature[i], 0))),
              ),
            )
          : right.isAncillary
            ? Matrix.columnVector(dots(left.columns, curvature))
            : crossProduct(scaled(left.columns), scaled(right.columns, curvature));
      information.setSubMatrix(part, left.first, right.first).setSubMatrix(part.transpose(), right.first, left.first);
    });
  });
  return information;
}

/** As the slopes move, each absorbed group's level follows, and takes this much of the information with it. */
function betweenGroups(columns: readonly Float64Array[], groups: Groups, curvature: Float64Array): Matrix {
  const sums = columns.map((column) => groupSums(groups, column, curvature));
  return gram(
    scaled(
      sums,
      groupSums(groups, curvature).map((total) => 1 / Math.sqrt(total)),
    ),
  );
}

/** An index that is already far from where it began may move further, since the likelihood there is nearly straight. */
function distanceBetween(from: IndexPoint, to: IndexPoint, origin: IndexPoint): number {
  let farthest = 0;
  from.indices.forEach((before, at) => {
    const [after, first, scale] = [to.indices[at], origin.indices[at], from.terms.scales?.[at] ?? 1];
    for (let i = 0; i < before.length; i++) {
      const distance = Math.abs(after[i] - before[i]) / (scale + Math.abs(before[i] - first[i]));
      if (distance > farthest) farthest = distance;
    }
  });
  return farthest;
}

function objectiveOf(equation: Equation, family: Family, blocks: Block[]): Objective<IndexPoint> {
  const { weights, absorbed } = equation;
  let origin: IndexPoint | undefined;
  return {
    rowWeight: (weights ? mean(weights) : 1) * (family.unit ?? 1),
    distance: (from, to) => distanceBetween(from, to, (origin ??= from)),
    at(parameters) {
      const indices = indicesAt(parameters, blocks, equation);
      const terms = family.at(indices);
      const gradientOf = ({ columns }: Block, at: number) => dots(columns, times(terms.slopes[at], weights));
      return {
        indices,
        terms,
        value: weightedSum(terms.logLikelihoods, weights),
        gradient: () => Float64Array.from(blocks.flatMap(gradientOf)),
        information: () => {
          const information = informationOf(blocks, parameters.length, terms, weights);
          return absorbed
            ? information.sub(betweenGroups(blocks[0].columns, absorbed, times(terms.curvature(0, 0)!, weights)))
            : information;
        },
      };
    },
  };
}

/** Maximises Σ weight × log-likelihood, or refuses. */
export function fitLikelihood(equation: Equation, family: Family): LikelihoodFit {
  const { y, columns, weights } = equation;
  checkNotSeparated(equation, family.extremes);
  const known = new Map<Equation, ReturnType<typeof conditioned>>();
  const basisOf = (read: Equation) => remembered(known, read, () => conditioned(read.span));
  const blocks = blocksFor(equation, family, (read) => basisOf(read).columns);
  const linear = readersOf(equation, family).map((reader, at) => ({ ...blocks[at], basis: basisOf(reader.equation) }));
  const partOf = (parameters: Float64Array, block: Block) =>
    parameters.subarray(block.first, block.first + block.columns.length);

  const start = family.start.slice();
  for (const block of linear) start.set(block.basis.fromDesign(partOf(start, block)), block.first);
  const climb = maximise(objectiveOf(equation, family, blocks), start);
  if (climb.end !== "top") family.explainFailure?.(climb.parameters);
  if (climb.end === "drift" && family.extremes.length > 0) {
    refuseDrift(
      equation,
      linear.map((block) => block.basis.toDesign(partOf(climb.direction, block))),
    );
  }
  if (climb.end !== "top") {
    const cure = `Use fewer predictors, check ${quote(equation.outcome.label)} for extreme values, or use model=ols.`;
    refuseNoConvergence(equation, "the likelihood has no peak that could be found", cure);
  }

  const transform = Matrix.eye(start.length);
  for (const { first, basis } of linear) transform.setSubMatrix(basis.transform, first, first);
  const { indices, terms, value } = climb.point;
  const size = start.length + (equation.absorbed?.count ?? 0);
  return {
    parameters: applyMatrix(transform, climb.parameters),
    n: y.length,
    df: y.length - size,
    indices: linearIndices(columns.length),
    isExact: false,
    indexValues: indices,
    terms,
    logLikelihood: value,
    precision: {
      breadRoot: product(transform, climb.breadRoot),
      dispersion: 1,
      scores: () =>
        blocksFor(equation, family).flatMap((block, at) => scaled(block.columns, times(terms.slopes[at], weights))),
    },
    statistics: () => informationCriteria(value + (family.constant?.() ?? 0), size, y.length),
  };
}

/** McFadden's: the share by which the fit improves on the log-likelihood at the parameters of a null model. */
export function pseudoR2(equation: Equation, family: Family, fit: LikelihoodFit, nullModel = family.start): Statistic {
  const { logLikelihoods } = family.at(indicesAt(nullModel, blocksFor(equation, family), equation));
  const value = 1 - fit.logLikelihood / weightedSum(logLikelihoods, equation.weights);
  return { name: "pseudor2", label: "Pseudo R² (McFadden)", value };
}
