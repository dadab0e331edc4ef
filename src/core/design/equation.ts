import type { Table } from "../data/table";
import { type Combination, workingBasis } from "../formula/basis";
import { checkSize, codeTerms, type Coding, type DesignColumn, isBaseOf, isListed } from "../formula/coding";
import { ColumnBuilder } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import {
  call,
  column,
  columnsOf,
  currentColumnsOf,
  type Expression,
  type Formula,
  sourceOf,
} from "../formula/expression";
import { evaluateLabels, occurring } from "../formula/labels";
import { cancellationIn, checkMagnitude, scaleOf } from "../formula/scale";
import type { Frame } from "../formula/source";
import { curveIn } from "../formula/unknowns";
import type { Groups } from "../numeric/groups";
import { factorise, type LeastSquares, type Span } from "../numeric/least-squares";
import { mean, times } from "../numeric/vectors";
import type { Options } from "../options/options";
import { type Place, refuse } from "../refusal";
import { counted, quote } from "../text";
import { absorbedColumns } from "./absorbed";
import { instrumentTerms, isEndogenous, spelling } from "./formula-for";
import { withoutOneSidedBlanks } from "./one-sided-blanks";
import { type Outcome, type OutcomeNeeds, readOutcome } from "./outcome";
import { describeLeftOut, type Sample } from "./sample";
import type { Periods } from "./series";

export interface NamedGroups extends Groups {
  name: string;
  levels: string[];
}

/** What an estimator asks of its equations. */
export interface DesignNeeds extends OutcomeNeeds {
  /** Its answer depends on the columns themselves and not only on what they span, so they must not be centred. */
  needsRawColumns?: boolean;
  /** An absorbed group whose outcome is always 0 has no finite level, and tells nothing of the slopes. */
  dropsGroupsOfZeros?: boolean;
  /** A weight says how precise its row is, or how frequent its like are, on any scale: a survey weight. */
  weightsAre: "precision" | "frequency";
}

/** One formula on its own rows: complete ones, in time order if they have one, with columns of full rank. */
export interface Equation {
  formula: Formula;
  /** The model's, with its own share of those that name terms. */
  options: Options;
  sample: Sample;
  /** The sample's rows, for evaluating expressions. */
  frame: Frame;
  /** Its columns are the working ones, dropped or not. */
  coding: Coding;
  /** Each working column as a sum of the user's. */
  expansions: Combination[];
  y: Float64Array;
  outcome: Outcome;
  /** The working columns that are not combinations of earlier ones. Never write to them. */
  columns: Float64Array[];
  /** What each of `columns` is. */
  described: DesignColumn[];
  /** Survey weights are scaled to a mean of 1, and then multiplied by any trials. */
  weights?: Float64Array;
  trials?: Float64Array;
  /** ln(exposure). */
  offset?: Float64Array;
  absorbed?: NamedGroups;

  /** For each of `columns`, whether it involves an endogenous variable. */
  endogenous: boolean[];
  /** The excluded instruments, a category as its indicators, with the columns that each reads in its own row. */
  instruments: { name: string; values: Float64Array; reads: string[] }[];
  span: Span;
  /** Of y on the columns. It is solved when first asked for. */
  leastSquares(): LeastSquares;
  /** The regression of another outcome on the same columns and groups, with other weights. */
  regress(y: Float64Array, weights: Float64Array): LeastSquares;
  /** The same outcome and rows under another formula and options. */
  rewritten(formula: Formula, options: Options): Equation;
  periods(): Periods;
  /** Where the outcome of one of its rows stands, for a message. */
  locate(position: number): { rowNumber: number; place?: Place };
}

export interface EquationRequest {
  table: Table;
  formula: Formula;
  options: Options;
  needs: DesignNeeds;
  sample: Sample;
  frame: Frame;
  periods(): Periods;
  /** The coding of the same formula on other rows, to use as it stands. */
  frozen?: Coding;
}

export function groupsOf(name: string, { table, frame }: Pick<EquationRequest, "table" | "frame">): NamedGroups {
  const spelled = spelling(table, name);
  const { codes, count, levels } = occurring(evaluateLabels(column(spelled), frame));
  return { name: spelled, codes, count, levels };
}

function codingFor(request: EquationRequest, outcome: Outcome, y: Float64Array): Coding {
  const { table, formula, options, frame, needs } = request;
  const isAbsorbed = options.absorb !== undefined;
  const [, ...unlisted] = absorbedColumns(table, options).map((name) => [call("cat", column(name))]);
  const isUnlisted = (term: Expression[]) =>
    term.length === 1 && unlisted.some(([own]) => sourceOf(own) === sourceOf(term[0]));
  const coded = codeTerms(
    [...unlisted, ...formula.terms.filter((term) => !isUnlisted(term))],
    formula.intercept || isAbsorbed,
    frame,
    options.base,
    options.trials !== undefined,
  );
  const coding = needs.weightsAre === "frequency" ? withoutOneSidedBlanks(coded, y, frame) : coded;
  const classes =
    needs.outcome === "category" && !needs.isRanked
      ? [{ label: outcome.label, variables: columnsOf(outcome.expression) }]
      : [];
  const categories = [...coding.factors.filter(({ levels }) => levels), ...classes];
  const stray = options.base?.find((base) => !categories.some((factor) => isBaseOf(base, factor)));
  if (stray) {
    const cause = `base= names ${quote(stray.column)}, which is not a category in this model.`;
    refuse("option-base", cause, "Check its spelling. If it holds numbers, name it in categories= too.");
  }
  const columns = isAbsorbed ? coding.columns.slice(1) : coding.columns;
  if (unlisted.length > 0) coding.terms[0].isUnlisted = true;
  if (!columns.some(isListed) && !curveIn(formula.terms))
    refuse("no-terms", "The model has no coefficient to estimate.", "Add a predictor.");
  if (classes.length > 0) {
    const cure = `The outcome ${quote(outcome.label)} has ${counted(outcome.levels!.length, "level")}: merge some, or use model=ols for a quantity.`;
    checkSize(columns.length * (outcome.levels!.length - 1), frame.rows.length, cure);
  }
  return { ...coding, columns };
}

function checkEnoughRows({ rows, leftOut }: Sample, coefficients: number): void {
  if (rows.length >= coefficients) return;
  const why = leftOut.length > 0 ? ` Left out: ${describeLeftOut(leftOut)}.` : "";
  const cause = `The model has ${counted(coefficients, "coefficient")} but only ${counted(rows.length, "usable row")}.${why}`;
  refuse("too-few-rows", cause, "Use fewer predictors, or more rows.");
}

function endogenousAmong(columns: DesignColumn[], { table, options }: EquationRequest): boolean[] {
  const covered = (entries?: string[]) =>
    columns.map(({ parts }) => parts.some(({ factor }) => isEndogenous(factor.expression, table, entries)));
  const stray = options.endogenous?.find((entry) => !covered([entry]).includes(true));
  if (stray)
    refuse(
      "option-endogenous",
      `endogenous= names ${quote(stray)}, which is not a predictor.`,
      "Add it to the predictors. For a lag, name the lag itself, as in endogenous=lag(Price).",
    );
  return covered(options.endogenous);
}

function instrumentsFor({ table, options, frame, formula }: EquationRequest): Equation["instruments"] {
  const hasConstant = formula.intercept || options.absorb !== undefined;
  const coded = codeTerms(instrumentTerms(table, options), hasConstant, frame).columns;
  const builder = new ColumnBuilder(frame);
  return workingBasis(coded, frame, { absorbed: false, raw: false })
    .columns.filter(({ term }) => term)
    .map((described) => ({
      name: described.name,
      values: builder.column(described),
      reads: described.parts.flatMap(({ factor }) => currentColumnsOf(factor.expression)),
    }));
}

function sizesIn(name: string | undefined, { table, frame }: EquationRequest): Float64Array | undefined {
  if (name === undefined) return undefined;
  const values = evaluate(column(spelling(table, name)), frame);
  checkMagnitude(name, scaleOf(values).size);
  return values;
}

function weightsFor(request: EquationRequest, trials?: Float64Array): Float64Array | undefined {
  const given = sizesIn(request.options.weights, request);
  if (!given || request.needs.weightsAre === "precision") return given ?? trials;
  const usual = mean(given);
  return times(
    given.map((weight) => weight / usual),
    trials,
  );
}

export function buildEquation(request: EquationRequest): Equation {
  const { table, formula, options, needs, sample, frame, periods, frozen } = request;
  if (sample.rows.length < 2) checkEnoughRows(sample, Math.max(2, formula.terms.length + Number(formula.intercept)));
  const { y, outcome } = readOutcome(table, formula.outcome, frame, needs, options);
  const plain = frozen?.ordinary ?? frozen ?? codingFor(request, outcome, y);
  checkEnoughRows(sample, plain.columns.length);
  const endogenous = endogenousAmong(plain.columns, request);
  const [absorbed] = absorbedColumns(table, options)
    .slice(0, 1)
    .map((name) => groupsOf(name, request));
  const trials = sizesIn(options.trials, request);
  const weights = weightsFor(request, trials);

  const basis = workingBasis(plain.columns, frame, { absorbed: !!absorbed, raw: !!needs.needsRawColumns });
  const builder = new ColumnBuilder(frame);
  const columns = basis.columns.map((described) => builder.column(described));
  const cancellation = [...basis.cancellation, outcome.levels ? 1 : cancellationIn(formula.outcome, frame)];
  const { span, solve } = factorise({
    y,
    columns,
    weights,
    absorbed,
    cancellation,
    lowPart: (j) => builder.lowPart(basis.columns[j], columns[j]),
  });
  const kept = <T>(all: T[]) => span.kept.map((j) => all[j]);
  const outcomeIndex = table.indexOf(columnsOf(formula.outcome)[0]);

  return {
    formula,
    options,
    sample,
    frame,
    coding: { ...plain, columns: basis.columns },
    expansions: basis.expansions,
    y,
    outcome,
    columns: kept(columns),
    described: kept(basis.columns),
    weights,
    trials,
    offset: sizesIn(options.exposure, request)?.map(Math.log),
    absorbed,

    endogenous: kept(endogenous),
    instruments: instrumentsFor(request),
    span,
    leastSquares: solve,
    regress: (other, own) => factorise({ y: other, weights: own, columns, absorbed, cancellation }).solve(),
    rewritten: (other, own) => buildEquation({ ...request, formula: other, options: own, frozen: undefined }),
    periods,
    locate: (position) => ({
      rowNumber: table.rowNumber(sample.rows[position]),
      place: table.place(sample.rows[position], outcomeIndex),
    }),
  };
}
