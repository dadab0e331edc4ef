import type { Table } from "../data/table";
import type { Estimator } from "../estimators/estimator";
import { type Combination, workingBasis } from "../formula/basis";
import { checkSize, codeTerms, type Coding, type DesignColumn, involves, isBaseOf } from "../formula/coding";
import { ColumnBuilder } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { column, columnsOf, currentColumnsOf, type Formula } from "../formula/expression";
import { evaluateLabels, occurring } from "../formula/labels";
import { cancellationIn, checkMagnitude, scaleOf } from "../formula/scale";
import type { Frame } from "../formula/source";
import type { Groups } from "../numeric/groups";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import type { Options } from "../options/options";
import { type Place, refuse } from "../refusal";
import { counted, quote } from "../text";
import { instrumentTerms, spelling } from "./formula-for";
import { type Outcome, readOutcome } from "./outcome";
import { describeLeftOut, type Sample } from "./sample";
import type { Periods } from "./series";

export interface NamedGroups extends Groups {
  name: string;
  levels: string[];
}

/** All that an estimator gets: complete rows, in time order if they have one, and columns of full rank. */
export interface Design {
  y: Float64Array;
  outcome: Outcome;
  /** The working columns that are not combinations of earlier ones. Never write to them. */
  columns: Float64Array[];
  /** What each of `columns` is. */
  described: DesignColumn[];
  weights?: Float64Array;
  /** ln(exposure). */
  offset?: Float64Array;
  absorbed?: NamedGroups;
  clusters: NamedGroups[];
  /** For each of `columns`, whether it involves an endogenous variable. */
  endogenous: boolean[];
  /** The excluded instruments, a category as its indicators, with the columns that each reads in its own row. */
  instruments: { name: string; values: Float64Array; reads: string[] }[];
  /** Least squares of y on the columns, which settled their rank. */
  ols: LeastSquares;
  periods(): Periods;
  /** Where the outcome of one of the design's rows stands, for a message. */
  locate(position: number): { rowNumber: number; place?: Place };
}

interface DesignRequest {
  table: Table;
  formula: Formula;
  options: Options;
  estimator: Estimator;
  sample: Sample;
  frame: Frame;
  periods(): Periods;
}

function groupsOf(name: string, { table, frame }: DesignRequest): NamedGroups {
  const spelled = spelling(table, name);
  const { codes, count, levels } = occurring(evaluateLabels(column(spelled), frame));
  return { name: spelled, codes, count, levels };
}

function codingFor({ formula, options, frame, estimator }: DesignRequest, outcome: Outcome): Coding {
  const isAbsorbed = options.absorb !== undefined;
  const coding = codeTerms(formula.terms, formula.intercept || isAbsorbed, frame, options.base);
  const classes =
    estimator.outcome === "category" ? [{ label: outcome.label, variables: columnsOf(outcome.expression) }] : [];
  const categories = [...coding.factors.filter(({ levels }) => levels), ...classes];
  const stray = options.base?.find((base) => !categories.some((factor) => isBaseOf(base, factor)));
  if (stray) {
    const cause = `base= names ${quote(stray.column)}, which is not a category in this model.`;
    refuse("option-base", cause, "Check its spelling. If it holds numbers, name it in categories= too.");
  }
  const columns = isAbsorbed ? coding.columns.slice(1) : coding.columns;
  if (columns.length === 0) refuse("no-terms", "The model has no coefficient to estimate.", "Add a predictor.");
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

function endogenousAmong(columns: DesignColumn[], { table, options }: DesignRequest): boolean[] {
  const names = (options.endogenous ?? []).map((name) => spelling(table, name));
  const stray = names.find((name) => !columns.some((described) => involves(described, name)));
  if (stray)
    refuse(
      "option-endogenous",
      `endogenous= names ${quote(stray)}, which is not a predictor.`,
      "Add it to the predictors.",
    );
  return columns.map((described) => names.some((name) => involves(described, name)));
}

function instrumentsFor({ table, options, frame, formula }: DesignRequest): Design["instruments"] {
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

function sizesIn(name: string | undefined, { table, frame }: DesignRequest): Float64Array | undefined {
  if (name === undefined) return undefined;
  const values = evaluate(column(spelling(table, name)), frame);
  checkMagnitude(name, scaleOf(values).size);
  return values;
}

export function buildDesign(request: DesignRequest): { design: Design; coding: Coding; expansions: Combination[] } {
  const { table, formula, options, estimator, sample, frame, periods } = request;
  if (sample.rows.length < 2) checkEnoughRows(sample, Math.max(2, formula.terms.length + Number(formula.intercept)));
  const { y, outcome } = readOutcome(formula.outcome, frame, estimator, options);
  const plain = codingFor(request, outcome);
  checkEnoughRows(sample, plain.columns.length);
  const endogenous = endogenousAmong(plain.columns, request);
  const absorbed = options.absorb === undefined ? undefined : groupsOf(options.absorb, request);
  const weights = sizesIn(options.weights, request);

  const basis = workingBasis(plain.columns, frame, { absorbed: !!absorbed, raw: !!estimator.needsRawColumns });
  const builder = new ColumnBuilder(frame);
  const columns = basis.columns.map((described) => builder.column(described));
  const ols = leastSquares({
    y,
    columns,
    weights,
    absorbed,
    cancellation: [...basis.cancellation, outcome.levels ? 1 : cancellationIn(formula.outcome, frame)],
    lowPart: (j) => builder.lowPart(basis.columns[j], columns[j]),
  });
  const kept = <T>(all: T[]) => ols.kept.map((j) => all[j]);
  const outcomeIndex = table.indexOf(columnsOf(formula.outcome)[0]);

  const design: Design = {
    y,
    outcome,
    columns: kept(columns),
    described: kept(basis.columns),
    weights,
    offset: sizesIn(options.exposure, request)?.map(Math.log),
    absorbed,
    clusters: (options.cluster ?? []).map((name) => groupsOf(name, request)),
    endogenous: kept(endogenous),
    instruments: instrumentsFor(request),
    ols,
    periods,
    locate: (position) => ({
      rowNumber: table.rowNumber(sample.rows[position]),
      place: table.place(sample.rows[position], outcomeIndex),
    }),
  };
  return { design, coding: { ...plain, columns: basis.columns }, expansions: basis.expansions };
}
