// How the expected outcome moves with each variable, averaged over the rows used: by its slope, or over a whole step.
import { type Coding, type DesignColumn, type Factor, isIndicator, levelName, listedFactors } from "../formula/coding";
import { isVariable } from "../formula/derivative";
import { ColumnBuilder } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { call, type Expression, labelOf, partsOf, sourceOf, traitsOf } from "../formula/expression";
import type { Frame } from "../formula/source";
import type { Model } from "../model/model";
import { isZeroOrOne, standardDeviation, sum, times } from "../numeric/vectors";
import type { Assignment } from "../options/syntax";
import { fold } from "../text";
import { Averager, type Changed, type Motion } from "./averager";
import type { Quantity } from "./estimates";
import { withSettings } from "./new-rows";
import { obeys } from "./response";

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

const STEPS_TRIED = 3;

/** Any remainder comes last. */
const columnsIn = ({ columns, remainder }: Coding): DesignColumn[] => (remainder ? [...columns, remainder] : columns);

function changedColumns({ coding }: Model, build: (column: DesignColumn) => Float64Array | undefined) {
  return new Map(
    columnsIn(coding).flatMap((column, j): [number, Float64Array][] => {
      const values = build(column);
      return values ? [[j, values]] : [];
    }),
  );
}

function* levelMoves(model: Model, builder: ColumnBuilder, factor: Factor): Generator<[Move, Motion]> {
  const { label, levels = [], base = 0 } = factor;
  const own = columnsIn(model.coding).flatMap(({ parts }, j) => {
    const indicator = parts.filter(isIndicator).find((part) => part.factor === factor);
    return indicator ? { j, level: indicator.level, rest: { parts: parts.filter((part) => part !== indicator) } } : [];
  });
  const at = (level: number, among: typeof own): Changed =>
    new Map(among.map((one) => [one.j, one.level === level ? builder.column(one.rest) : undefined]));
  const from = at(base, own);
  for (const [level, name] of levels.entries()) {
    if (level === base) continue;
    yield [
      { term: levelName(factor, level), variable: label, kind: "level", level: name, base: levels[base], spread: 1 },
      {
        from,
        to: at(
          level,
          own.filter((one) => one.level === level || one.level === base),
        ),
      },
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
  const movedBy = (to: (value: number) => number): Map<number, Float64Array> => {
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
      yield* levelMoves(model, builder, factor);
      continue;
    }
    for (const variable of partsOf(factor.expression, isVariable).filter(isVariable)) {
      if (!seen.has(sourceOf(variable))) yield numberMove(model, builder, frame, variable, stepOf);
      seen.add(sourceOf(variable));
    }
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
    averager.effects(motion).forEach(({ estimate, gradient }, at) => {
      const response = fit.responses[at];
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
