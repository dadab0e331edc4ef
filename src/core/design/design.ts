import type { Table } from "../data/table";
import { evaluateDates } from "../formula/evaluate";
import { type Expression, type Formula, functionOf, partsOf, sourceOf } from "../formula/expression";
import type { Frame } from "../formula/source";
import { inputsOf } from "../formula/unknowns";
import { lazy } from "../lazy";
import { gather, range } from "../numeric/vectors";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { absorbedColumns } from "./absorbed";
import {
  buildEquation,
  type DesignNeeds,
  type Equation,
  type EquationRequest,
  groupsOf,
  type NamedGroups,
} from "./equation";
import { instrumentTerms } from "./formula-for";
import { withoutGroupsOfZeros } from "./groups-of-zeros";
import { type Recoding, recodingFor } from "./recoding";
import { RowMask } from "./row-mask";
import { drawSample, type Input, type Sample } from "./sample";
import { type Scope, scopeOf } from "./scope";
import { type Periods, timeSeriesOf } from "./series";
import { checkSheetOrder } from "./sheet-order";

/** All that an estimator gets. */
export interface Design {
  equations: Equation[];
  scope: Scope;
  /** The rows that any equation uses. Scores, clusters and periods run along them. */
  sample: Sample;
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
  /** Why they are, if not for the sake of another model. */
  whyNot?: string;
  /** The same formulas on other rows, whose levels, bases and trend origins are kept: a fold is then coded as the whole. */
  codedAs?: Design;
  /** The medians and the merged levels of other rows. */
  recode?: Recoding;
}

/** The rows that these formulas can all use. It leaves the others out of `mask`. */
export type Draw = (formulas: Formula[], mask?: RowMask) => Sample;

/** What is settled of an equation before it is coded. */
export type EquationPlan = Pick<EquationRequest, "formula" | "options" | "needs" | "sample">;

export interface PlanRequest {
  table: Table;
  scope: Scope;
  formulas: Formula[];
  options: Options;
  needs: DesignNeeds;
  draw: Draw;
}

export interface SystemNeeds extends DesignNeeds {
  /** Only a model of several equations has this. The last equation has every row that any other has. */
  plan?(request: PlanRequest): EquationPlan[];
}

function variablesIn(table: Table, formulas: Formula[], options: Options): Expression[] {
  const own = formulas.flatMap(({ outcome, terms }) => [outcome, ...terms.flat()]);
  const factors = [...own, ...instrumentTerms(table, options).flat()];
  return [...new Map(factors.flatMap(inputsOf).map((factor) => [sourceOf(factor), factor])).values()];
}

function lonePlan({ table, scope, formulas, options, needs, draw }: PlanRequest): EquationPlan[] {
  if (formulas.length > 1) {
    refuse(
      "several-equations",
      `The formula has ${formulas.length} equations, but ${needs.title.toLowerCase()} fits one.`,
      "To fit them together, use model=sur, 3sls, heckman or biprobit.",
    );
  }
  const [formula] = formulas;
  const sample = (needs.dropsGroupsOfZeros ? absorbedColumns(table, options) : []).reduce(
    (left, groups) => withoutGroupsOfZeros(left, scope.source, formula.outcome, groups),
    draw(formulas),
  );
  return [{ formula, options, needs, sample }];
}

const drawer =
  (table: Table, scope: Scope, options: Options, choice: RowChoice): Draw =>
  (formulas, mask = scope.mask.copy()) => {
    const inputs = variablesIn(table, formulas, options).map((expression): Input => ({ expression, as: "detected" }));
    const source = recodingFor(formulas, { source: scope.source, rows: mask.rows }, options)(scope.source);
    return drawSample(table, { ...scope, source, mask }, inputs, options, choice);
  };

/** The rows that a formula would use, without coding it. */
export function sampleFor(table: Table, formula: Formula, options: Options, choice: RowChoice = {}) {
  const scope = scopeOf(table, options, choice.group);
  return { scope, sample: drawer(table, scope, options, choice)([formula]) };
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

/** The design whose rows are those of the last of these equations. */
export function designOf(
  table: Table,
  { scope, recode }: Pick<Design, "scope" | "recode">,
  equations: Equation[],
): Design {
  const { options, sample, frame, periods } = equations.at(-1)!;
  const clusters = (options.cluster ?? []).map((name) => groupsOf(name, { table, frame }));
  return { equations, scope, sample, clusters, periods, recode };
}

export function buildDesign(
  table: Table,
  formulas: Formula[],
  options: Options,
  needs: SystemNeeds,
  { group, codedAs, recode: given = codedAs?.recode, ...choice }: RowChoice = {},
): Design {
  const scope = scopeOf(table, options, group);
  const variables = variablesIn(table, formulas, options);
  checkSheetOrder(table, scope, variables, options);
  const draw = drawer(table, scope, options, choice);
  const plans = (needs.plan ?? lonePlan)({ table, scope, formulas, options, needs, draw });
  const all = plans.at(-1)!.sample.rows;
  const recode = given ?? recodingFor(formulas, { source: scope.source, rows: all }, options);
  const source = recode(scope.source);
  const origins = codedAs?.equations[0].frame.origins ?? trendOrigins(variables, { source, rows: all });
  const equations = plans.map((plan, at) => {
    const { rows } = plan.sample;
    const periods = lazy(() => periodsOf(scope, rows));
    const frozen = codedAs?.equations[at].coding;
    return buildEquation({ ...plan, table, frame: { source, rows, origins }, periods, frozen });
  });
  return designOf(table, { scope, recode }, equations);
}
