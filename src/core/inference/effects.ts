// How the expected outcome moves with each variable, averaged over the rows used: by its slope, or over a whole step.
import type { Response } from "../estimators/fit";
import { type Coding, type DesignColumn, type Factor, isIndicator, levelName, listedFactors } from "../formula/coding";
import { isVariable } from "../formula/derivative";
import { ColumnBuilder } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { call, type Expression, labelOf, partsOf, sourceOf, traitsOf } from "../formula/expression";
import type { Frame } from "../formula/source";
import type { Model } from "../model/model";
import { frequenciesOf } from "../model/traits";
import {
  addMultiple,
  combine,
  difference,
  dot,
  gather,
  isZeroOrOne,
  mean,
  range,
  standardDeviation,
  sum,
  times,
  weightedSum,
} from "../numeric/vectors";
import type { Assignment } from "../options/syntax";
import { fold } from "../text";
import type { Quantity } from "./estimates";
import { withSettings } from "./new-rows";
import { indicesAt, obeys, respond } from "./response";

/** What is moved, and how. */
export interface Move {
  term: string;
  /** The column, or the lag or date part, that moves. */
  variable: string;
  /** Per unit; per unit of its natural log; from the base to a level; from 0 to 1. */
  kind: "slope" | "log" | "level" | "binary";
  level?: string;
  base?: string;
  /** The standard deviation of what moves; 1 for a level or a 0/1 column. */
  spread: number;
  /** How far a number, or its log, is moved. Without one its effect is per unit. */
  step?: number;
}

/** How far to move a number: in its own units or in its log, if not as it enters the model. */
export type StepOf = (move: Move, variable: Expression) => { step: number; kind?: "slope" | "log" };

export interface AverageEffect extends Move, Quantity {
  /** The class whose probability moves, when there are several. */
  response?: string;
}

/** The working columns that differ from the sample's own, by their index in the coding. */
type Changed = Map<number, Float64Array>;

/** A change from one setting to another, or a derivative at the sample. */
type Motion = { from: Changed; to: Changed } | { slopes: Changed };

/** The step, in units of the index, of the one numerical derivative: that of the response's own slopes. */
const CURVATURE_STEP = { smooth: 1e-4, kinked: 0.25 };
const STEPS_TRIED = 3;

/** Any remainder comes last. */
const columnsIn = ({ columns, remainder }: Coding): DesignColumn[] => (remainder ? [...columns, remainder] : columns);

function changedColumns({ coding }: Model, build: (column: DesignColumn) => Float64Array | undefined): Changed {
  return new Map(
    columnsIn(coding).flatMap((column, j): [number, Float64Array][] => {
      const values = build(column);
      return values ? [[j, values]] : [];
    }),
  );
}

function* levelMoves(model: Model, builder: ColumnBuilder, factor: Factor, height: number): Generator<[Move, Motion]> {
  const { label, levels = [], base = 0 } = factor;
  const zeros = new Float64Array(height);
  const at = (level: number) =>
    changedColumns(model, ({ parts }) => {
      const own = parts.find((part) => part.factor === factor);
      if (!own) return undefined;
      return isIndicator(own) && own.level === level
        ? builder.column({ parts: parts.filter((part) => part !== own) })
        : zeros;
    });
  const from = at(base);
  for (const [level, name] of levels.entries()) {
    if (level === base) continue;
    yield [
      { term: levelName(factor, level), variable: label, kind: "level", level: name, base: levels[base], spread: 1 },
      { from, to: at(level) },
    ];
  }
}

const isLogOfVariable = (part: Expression): boolean =>
  part.kind === "call" && traitsOf(part).logBase !== undefined && isVariable(part.argument);

function moveOf(model: Model, variable: Expression): Move {
  const label = labelOf(variable);
  const values = evaluate(variable, model.frame);
  const outsideLogs = model.coding.factors
    .filter(({ levels }) => !levels)
    .flatMap(({ expression }) => partsOf(expression, (part) => isVariable(part) || isLogOfVariable(part)));
  if (!outsideLogs.some((part) => sourceOf(part) === sourceOf(variable))) {
    const spread = standardDeviation(values.map(Math.log));
    return { term: labelOf(call("ln", variable)), variable: label, kind: "log", spread };
  }
  return isZeroOrOne(values)
    ? { term: label, variable: label, kind: "binary", spread: 1 }
    : { term: label, variable: label, kind: "slope", spread: standardDeviation(values) };
}

function numberMove(
  model: Model,
  builder: ColumnBuilder,
  frame: Frame,
  variable: Expression,
  stepOf?: StepOf,
): [Move, Motion] {
  const move = moveOf(model, variable);
  const slopes = changedColumns(model, (column) => builder.slope(column, variable));
  const movedBy = (to: (value: number) => number): Changed => {
    const moved = new ColumnBuilder({ ...frame, fixed: { source: sourceOf(variable), to } });
    return new Map([...slopes.keys()].map((j) => [j, moved.column(columnsIn(model.coding)[j])]));
  };
  if (move.kind === "binary") return [move, { from: movedBy(() => 0), to: movedBy(() => 1) }];
  if (!stepOf) {
    // d/d ln x = x · d/dx
    const values = move.kind === "log" ? evaluate(variable, frame) : undefined;
    return [move, { slopes: new Map([...slopes].map(([j, slope]) => [j, times(slope, values)])) }];
  }
  const from = new Map([...slopes.keys()].map((j) => [j, builder.column(columnsIn(model.coding)[j])]));
  const { step: whole, kind = move.kind } = stepOf(move, variable);
  for (let step = whole, tries = 1; ; step /= 10, tries++) {
    const to = movedBy(kind === "log" ? (value) => value * Math.exp(step) : (value) => value + step);
    // A whole step can take a row past where its term is defined, as in ln(1 − x).
    const isDefined = [...to.values()].every((values) => Number.isFinite(sum(values)));
    if (isDefined || tries === STEPS_TRIED)
      return [
        { ...move, kind, step },
        { from, to },
      ];
  }
}

/** In the order in which the formula first uses each variable. Made one at a time, since each holds whole columns. */
function* movesOf(model: Model, builder: ColumnBuilder, frame: Frame, stepOf?: StepOf): Generator<[Move, Motion]> {
  const seen = new Set<string>();
  for (const factor of listedFactors(model.coding)) {
    if (factor.levels) {
      yield* levelMoves(model, builder, factor, frame.rows.length);
      continue;
    }
    for (const variable of partsOf(factor.expression, isVariable).filter(isVariable)) {
      if (!seen.has(sourceOf(variable))) yield numberMove(model, builder, frame, variable, stepOf);
      seen.add(sourceOf(variable));
    }
  }
}

class Averager {
  private readonly height: number;
  private readonly indices: Float64Array[];
  private readonly frequencies: Float64Array | undefined;
  private readonly rowCount: number;

  constructor(
    private readonly model: Model,
    private readonly columns: Float64Array[],
  ) {
    this.height = model.equation.y.length;
    this.frequencies = frequenciesOf(model);
    this.rowCount = this.frequencies ? sum(this.frequencies) : this.height;
    this.indices = this.indicesWith(columns);
  }

  private indicesWith(columns: Float64Array[]): Float64Array[] {
    const { fit, equation } = this.model;
    return indicesAt(fit, [{ ...equation, columns }]).map(({ values }) => values);
  }

  /** The mean change of each working column. */
  columnChanges(motion: Motion): Float64Array {
    const { frequencies } = this;
    const changes = new Float64Array(this.model.coding.columns.length + 1);
    if ("slopes" in motion) for (const [j, slope] of motion.slopes) changes[j] = mean(slope, frequencies);
    else
      for (const [j, to] of motion.to)
        changes[j] = (weightedSum(to, frequencies) - weightedSum(motion.from.get(j)!, frequencies)) / this.rowCount;
    return changes;
  }

  effect(response: Response, motion: Motion): { estimate: number; gradient: Float64Array } {
    const { fit, equation } = this.model;
    if (response.isLinear) {
      const changes = this.columnChanges(motion);
      const gradient = new Float64Array(fit.parameters.length);
      gradient.set(equation.span.kept.map((j) => changes[j]));
      return { estimate: dot(gradient, fit.parameters) + changes.at(-1)!, gradient };
    }
    if ("slopes" in motion) return this.derivative(response, motion.slopes);
    const [from, to] = [motion.from, motion.to].map((changed) => {
      const columns = this.replaced(changed, this.columns);
      const { values, slopes } = respond(fit, response, this.indicesWith(columns));
      return { level: mean(values, this.frequencies), gradient: this.meanGradient(slopes, this.withinGroups(columns)) };
    });
    addMultiple(to.gradient, -1, from.gradient);
    return { estimate: to.level - from.level, gradient: to.gradient };
  }

  private replaced<T>(changed: Changed, others: readonly T[]): (Float64Array | T)[] {
    return this.model.equation.span.kept.map((j, at) => changed.get(j) ?? others[at]);
  }

  /** As a slope moves, each absorbed group's level follows it, so that the group's total stays. */
  private withinGroups(columns: Float64Array[]): Float64Array[] {
    const { absorbed, kept } = this.model.equation.span;
    if (!absorbed) return columns;
    return columns.map((column, at) => difference(column, gather(absorbed.columns[kept[at]], absorbed.codes)));
  }

  /** The mean over rows of ∂/∂parameters, from the derivatives by each input. */
  private meanGradient(slopes: Float64Array[], columns: readonly (Float64Array | undefined)[]): Float64Array {
    const sums = slopes
      .map((slope) => times(slope, this.frequencies))
      .flatMap((slope, input) =>
        input < this.indices.length ? columns.map((column) => (column ? dot(slope, column) : 0)) : [sum(slope)],
      );
    return Float64Array.from(sums, (total) => total / this.rowCount);
  }

  /** The effect is mean(μ'·dη), so its gradient is mean(μ''·dη·z + μ'·dz). */
  private derivative(response: Response, changed: Changed): { estimate: number; gradient: Float64Array } {
    const { fit } = this.model;
    const columnSlopes = this.replaced<undefined>(changed, []);
    const moving = columnSlopes.flatMap((slope, at) => (slope ? [at] : []));
    const indexSlopes = fit.indices.map(({ first }) =>
      combine(
        moving.map((at) => columnSlopes[at]!),
        moving.map((at) => fit.parameters[first + at]),
        this.height,
      ),
    );
    const step =
      (CURVATURE_STEP[response.isKinked ? "kinked" : "smooth"] * (fit.indexScale ?? 1)) /
      Math.max(...indexSlopes.map((slope) => range(slope.map(Math.abs)).max), 1e-200);
    const [behind, here, ahead] = [-step, 0, step].map(
      (distance) =>
        respond(
          fit,
          response,
          this.indices.map((index, at) => combine([index, indexSlopes[at]], [1, distance], this.height)),
        ).slopes,
    );
    const curvatures = ahead.map((slope, input) =>
      combine([slope, behind[input]], [0.5 / step, -0.5 / step], this.height),
    );
    const gradient = this.meanGradient(curvatures, this.withinGroups(this.columns));
    const direct = this.meanGradient(here.slice(0, indexSlopes.length), columnSlopes);
    addMultiple(gradient.subarray(0, direct.length), 1, direct);
    const totals = indexSlopes.map((slope, at) => dot(times(slope, this.frequencies), here[at]));
    return { estimate: sum(totals) / this.rowCount, gradient };
  }
}

/** Why the data do not determine an effect: it moves a dropped term, or what that repeats, in a way that no row does. */
function whyUndetermined({ equation, coding, coefficients }: Model, changes: Float64Array) {
  const { kept, dependencies } = equation.span;
  const broken = dependencies.find(
    (dependency) => !obeys(dependency, changes[dependency.column], (at) => changes[kept[at]]),
  );
  return broken && coefficients.find(({ column }) => column === coding.columns[broken.column])!.estimate;
}

/**
 * @param held Columns to hold at one value in every row, such as a group for which the effects are wanted.
 * @param stepOf Makes a number's effect the difference between two predictions, in place of the slope at one.
 */
export function averageEffects(model: Model, held: readonly Assignment[] = [], stepOf?: StepOf): AverageEffect[] {
  const { source } = model.frame;
  const frame = { ...model.frame, source: { ...source, ...withSettings(model, source, source.allRows.length, held) } };
  const builder = new ColumnBuilder(frame);
  const isHeld = (name: string) => held.some(({ column }) => fold(column) === fold(name));
  const { equation, fit } = model;
  const columns = equation.described.map((column, at) =>
    column.parts.some(({ factor }) => factor.variables.some(isHeld)) ? builder.column(column) : equation.columns[at],
  );
  const averager = new Averager(model, columns);
  const effects = fit.responses.map((): AverageEffect[] => []);
  for (const [move, motion] of movesOf(model, builder, frame, stepOf)) {
    const undetermined =
      equation.span.dependencies.length > 0 && whyUndetermined(model, averager.columnChanges(motion));
    fit.responses.forEach((response, at) => {
      const { estimate, gradient } = averager.effect(response, motion);
      const noSlope = !Number.isFinite(estimate + sum(gradient)) && {
        reason: `The model has no slope in ${move.variable} at some rows.`,
      };
      const missing = undetermined || noSlope;
      const term = response.label === undefined ? move.term : `${response.label} / ${move.term}`;
      effects[at].push({
        ...move,
        term,
        response: response.label,
        estimate: missing || estimate,
        gradient: missing ? gradient.fill(0) : gradient,
      });
    });
  }
  return effects.flat();
}
