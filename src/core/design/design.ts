import type { Table } from "../data/table";
import { evaluateDates } from "../formula/evaluate";
import { type Expression, type Formula, functionOf, partsOf, sourceOf } from "../formula/expression";
import type { Frame } from "../formula/source";
import { inputsOf } from "../formula/unknowns";
import { lazy } from "../lazy";
import { gather, range } from "../numeric/vectors";
import type { Options } from "../options/options";
import { repeatedRows } from "./counts";
import { buildEquation, type DesignNeeds, type Equation, groupsOf, type NamedGroups } from "./equation";
import { instrumentTerms, spelling } from "./formula-for";
import { withoutGroupsOfZeros } from "./groups-of-zeros";
import { type Recoding, recodingFor } from "./recoding";
import { RowMask } from "./row-mask";
import { drawSample, type Input, type Sample } from "./sample";
import { type Scope, scopeOf } from "./scope";
import { inOrder, type Periods, timeSeriesOf } from "./series";
import { checkSheetOrder } from "./sheet-order";

/** All that an estimator gets. */
export interface Design {
  equations: Equation[];
  scope: Scope;
  /** The table rows that any equation uses, in time order if they have one. Scores, clusters and periods run along them. */
  rows: Int32Array;
  clusters: NamedGroups[];
  periods(): Periods;
  /** How the equations read their predictors, and so how new rows must be read. */
  recode: Recoding;
}

export interface RowChoice {
  /** Rows that stand alone, as if they were the whole table. */
  group?: RowMask;
  /** Rows outside this are left out, though lags may still reach them. */
  allowed?: Int32Array;
  /** The same formulas on other rows, whose levels, bases and trend origins are kept: a fold is then coded as the whole. */
  codedAs?: Design;
  /** The medians and the merged levels of other rows. */
  recode?: Recoding;
}

function variablesIn(table: Table, { outcome, terms }: Formula, options: Options): Expression[] {
  const factors = [outcome, ...[...terms, ...instrumentTerms(table, options)].flat()];
  return [...new Map(factors.flatMap(inputsOf).map((factor) => [sourceOf(factor), factor])).values()];
}

function drawWithin(table: Table, scope: Scope, formula: Formula, options: Options, allowed?: Int32Array) {
  const inputs = variablesIn(table, formula, options).map((expression): Input => ({ expression, as: "detected" }));
  const source = recodingFor([formula], { source: scope.source, rows: scope.mask.rows }, options)(scope.source);
  return drawSample(table, { ...scope, source, mask: scope.mask.copy() }, inputs, options, allowed);
}

/** The rows that a formula would use, without coding it. */
export function sampleFor(table: Table, formula: Formula, options: Options, { group, allowed }: RowChoice = {}) {
  const scope = scopeOf(table, options, group);
  return { scope, sample: drawWithin(table, scope, formula, options, allowed) };
}

/** A trend counts from the first date used, in predictions too. */
function trendOrigins(variables: Expression[], frame: Frame): Map<string, number> {
  const calls = variables.flatMap((variable) => partsOf(variable)).filter((part) => part.kind === "call");
  const trends = calls.filter((part) => functionOf(part).kind === "elapsed");
  return new Map(trends.map((trend) => [sourceOf(trend), range(evaluateDates(trend, frame)).min]));
}

/** With `time=` a row that was left out is a gap. In sheet order, as in R, the rows used follow one another. */
function periodsOf({ ordering, series, source }: Scope, rows: Int32Array): Periods {
  if (!ordering.times) return timeSeriesOf(rows, ordering).periods;
  const byRow = new Float64Array(source.allRows.length);
  series().rows.forEach((row, at) => (byRow[row] = series().periods[at]));
  return gather(byRow, rows);
}

function rowsOfAny(table: Table, samples: Sample[], { ordering }: Scope, { counts }: Options): Int32Array {
  if (samples.length === 1) return samples[0].rows;
  const rows = inOrder(Int32Array.from(new Set(samples.flatMap((sample) => [...sample.rows]))).sort(), ordering);
  return counts === undefined ? rows : repeatedRows(table, rows, counts);
}

export function buildDesign(
  table: Table,
  formulas: Formula[],
  options: Options,
  needs: DesignNeeds,
  { group, allowed, codedAs, recode: given = codedAs?.recode }: RowChoice = {},
): Design {
  const scope = scopeOf(table, options, group);
  const samples = formulas.map((formula) => {
    checkSheetOrder(table, scope, variablesIn(table, formula, options), options);
    const drawn = drawWithin(table, scope, formula, options, allowed);
    const groups = needs.dropsGroupsOfZeros && options.absorb;
    return groups ? withoutGroupsOfZeros(drawn, scope.source, formula.outcome, spelling(table, groups)) : drawn;
  });
  const rows = rowsOfAny(table, samples, scope, options);
  const recode = given ?? recodingFor(formulas, { source: scope.source, rows }, options);
  const source = recode(scope.source);
  const equations = formulas.map((formula, at) => {
    const [sample, like] = [samples[at], codedAs?.equations[at]];
    const used = { source, rows: sample.rows };
    const frame = { ...used, origins: like?.frame.origins ?? trendOrigins(variablesIn(table, formula, options), used) };
    const periods = lazy(() => periodsOf(scope, sample.rows));
    return buildEquation({ table, formula, options, needs, sample, frame, periods, frozen: like?.coding });
  });
  const frame = { source: scope.source, rows };
  const clusters = (options.cluster ?? []).map((name) => groupsOf(name, { table, frame }));
  return { equations, scope, rows, clusters, periods: lazy(() => periodsOf(scope, rows)), recode };
}
