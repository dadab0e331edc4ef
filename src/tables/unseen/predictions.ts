// Each row's prediction from a fit that never saw it.
import { evaluate } from "../../core/formula/evaluate";
import { retransformation } from "../../core/inference/retransformation";
import type { Model } from "../../core/model/model";
import { isPlainLeastSquares, isSelected } from "../../core/model/traits";
import { filled, gatherCodes } from "../../core/numeric/vectors";
import { attempt, type Problem, Refusal, refuse } from "../../core/refusal";
import { wholeNumber } from "../../core/text";
import { fittedColumns } from "../by-row";
import { type Folds, foldsOf, trainingFor } from "./folds";
import { predictFromTriangles } from "./from-triangles";
import { predictRows, refitted } from "./refit";

/** Least squares is fitted afresh at up to this many points of a series. */
const MOST_QUICK_FITS = 40;
/** Multiplications, roughly: some seconds' work. */
const MOST_WORK = 3e10;
/** What a fit from the table costs for each row, beside the square of its columns. */
const WORK_PER_ROW = 3000;

/** Along `model.sample.rows`, in the outcome's own units. */
export interface Scored {
  /** A class is its position among the outcome's levels. */
  actual: Float64Array;
  /** One column, or each class's chance. NaN in a row that was not predicted. */
  predicted: Float64Array[];
}

export interface Unseen extends Scored, Pick<Folds, "by"> {}

interface Method {
  /**
   * Makes a model from the rows of the table that it is given, which it passes on as `allowed`. So a search can be run
   * again for each fold. Its outcome may be another form of the same column.
   */
  procedure?(allowed: Int32Array): Model;
  /** Where each fold takes a fit of its own, no more are begun once this many rows are predicted. */
  enoughRows?: number;
}

const backOf = (model: Model) => (model.options.scale === "model" ? undefined : retransformation(model));

function actualOf(model: Model): Float64Array {
  const back = backOf(model);
  return back ? evaluate(back.expression, model.frame) : model.equation.y;
}

/** The model's predictions for its own rows. */
export function fittedScores(model: Model): Scored {
  const back = backOf(model);
  const predicted = isSelected(model)
    ? [...predictRows(model, model.sample.rows).values()]
    : fittedColumns(model).map((values) => (back ? values.map(back.expected) : values));
  return { actual: actualOf(model), predicted };
}

function checkWork({ members }: Folds, workPerFold: number): void {
  const most = Math.max(MOST_QUICK_FITS + 1, Math.floor(MOST_WORK / workPerFold));
  if (members.length <= most) return;
  const cause = `${wholeNumber(members.length)} folds would take too long for a model of this size.`;
  refuse("limit", cause, `Use at most ${wholeNumber(most)}.`);
}

function predictByRefitting(model: Model, folds: Folds, method: Method): Float64Array[] {
  const { procedure = (allowed: Int32Array) => refitted(model, allowed), enoughRows = Infinity } = method;
  const { rows } = model.sample;
  const predicted = model.fit.responses.map(() => filled(rows.length, NaN));
  const problems: Problem[] = [];
  let [done, failed] = [0, 0];
  for (let fold = folds.members.length - 1; fold >= Number(folds.by === "periods") && done < enoughRows; fold--) {
    const tested = folds.members[fold];
    const { value, problem } = attempt(() =>
      predictRows(procedure(gatherCodes(rows, trainingFor(folds, fold))), gatherCodes(rows, tested)),
    );
    if (problem) {
      problems.push(problem);
      failed += tested.length;
      continue;
    }
    model.fit.responses.forEach(({ label }, response) => {
      // A class that the training rows lack has no chance.
      const values = value.get(label);
      tested.forEach((at, i) => (predicted[response][at] = values ? values[i] : 0));
    });
    done += tested.length;
  }
  if (failed <= done) return predicted;
  const [{ cause, ...rest }] = problems;
  throw new Refusal({ ...rest, cause: `The model cannot be fitted with some rows held out. ${cause}` });
}

/** A level that a fold's training rows lack is given the average of their levels. */
export function unseenScores(model: Model, method: Method = {}): Unseen {
  const { equation, fit } = model;
  const actual = actualOf(model);
  const [height, width] = [actual.length, fit.parameters.length + 1];
  if (method.procedure || !isPlainLeastSquares(model) || equation.absorbed || model.partOf) {
    const folds = foldsOf(model);
    checkWork(folds, height * (WORK_PER_ROW + 10 * width ** 2));
    return { by: folds.by, actual, predicted: predictByRefitting(model, folds, method) };
  }
  const folds = foldsOf(model, MOST_QUICK_FITS);
  const isUndone = actual !== equation.y;
  checkWork(folds, (3000 + 20 * width) * width ** 2 + (isUndone ? height * (300 + 4 * width) : 0));
  return { by: folds.by, actual, predicted: [predictFromTriangles(model, folds, isUndone)] };
}
