// Least squares without each fold. Some rows matter to a fit only through the triangle R of their [X y], so each fold is
// reduced to its triangle once, and a fit is the triangle of a stack of them.
import { ColumnBuilder } from "../../core/formula/design-matrix";
import { retransformation } from "../../core/inference/retransformation";
import type { Model } from "../../core/model/model";
import { disjointRun } from "../../core/numeric/disjoint";
import { scaled, triangularFactor } from "../../core/numeric/kernels";
import { dropDependent } from "../../core/numeric/rank";
import { backSubstitute, columnsOfMatrix } from "../../core/numeric/triangular";
import { combine, difference, gather, gatherCodes, sum, times } from "../../core/numeric/vectors";
import { type Folds, trainingFor } from "./folds";

/** The columns of some rows, or of a triangle that stands for them. */
type Block = Float64Array[];

function stacked(blocks: Block[]): Block {
  const height = sum(blocks.map(([first]) => first.length));
  return blocks[0].map((_, j) => {
    const column = new Float64Array(height);
    blocks.reduce((top, block) => (column.set(block[j], top), top + block[j].length), 0);
    return column;
  });
}

/** The rows of a wide category are quicker to fit as they are than their triangle, which is dense. */
const reduced = (block: Block): Block =>
  block[0].length <= block.length || disjointRun(scaled(block))
    ? block
    : columnsOfMatrix(triangularFactor(scaled(block)));

/** For each block in turn, all the others and those `outside`. Halving takes log K passes over K blocks, and not K. */
function* allOthers(blocks: Block[], outside: Block[] = []): Generator<Block> {
  if (blocks.length === 1) return yield outside[0];
  const halves = [blocks.slice(0, blocks.length >> 1), blocks.slice(blocks.length >> 1)];
  for (const side of [0, 1]) yield* allOthers(halves[side], [reduced(stacked([...outside, ...halves[1 - side]]))]);
}

/** For each block but the first, those before it. */
function* allEarlier([first, ...later]: Block[]): Generator<Block> {
  let earlier = first;
  for (const block of later) {
    yield earlier;
    earlier = reduced(stacked([earlier, block]));
  }
}

/** By position in the sample, and in the outcome's own units if `isUndone`. */
export function predictFromTriangles(model: Model, folds: Folds, isUndone: boolean): Float64Array {
  const { y, columns, described, weights, frame } = model.equation;
  const roots = weights?.map(Math.sqrt);
  const blocks = folds.members.map((own) => {
    const scale = roots && gather(roots, own);
    return reduced([...columns, y].map((column) => times(gather(column, own), scale)));
  });
  const frameAt = (positions: Int32Array) => ({ ...frame, rows: gatherCodes(frame.rows, positions) });
  const predicted = new Float64Array(y.length).fill(NaN);
  let fold = Number(folds.by === "periods");
  for (const training of fold === 0 ? allOthers(blocks) : allEarlier(blocks)) {
    const tested = folds.members[fold];
    const { kept, triangle, effects, dependencies } = dropDependent(triangularFactor(scaled(training)), y.length);
    const coefficients = backSubstitute(triangle, effects);
    // Only a fit that has lost a column can have lost a level.
    const builder = dependencies.length > 0 && new ColumnBuilder(frameAt(tested), frameAt(trainingFor(folds, fold)));
    const own = kept.map((j) => (builder ? builder.column(described[j]) : gather(columns[j], tested)));
    let values = combine(own, coefficients, tested.length);
    if (isUndone) {
      const fitted = combine(
        kept.map((j) => columns[j]),
        coefficients,
        y.length,
      );
      const residuals = gather(difference(y, fitted), trainingFor(folds, fold));
      values = values.map(retransformation({ ...model, fit: { ...model.fit, residuals } })!.expected);
    }
    tested.forEach((at, i) => (predicted[at] = values[i]));
    fold++;
  }
  return predicted;
}
