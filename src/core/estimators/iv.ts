// Two-stage least squares: each endogenous column is replaced by the part of it that the instruments explain.
import { instrumentChecks, weakInstrumentNotes } from "../diagnostics/instruments";
import { columnsOf } from "../formula/expression";
import type { Design } from "../model/design";
import { scaled, squaredRowNorms } from "../numeric/kernels";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { combine, difference, sumOfSquares, tabulate, times } from "../numeric/vectors";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { counted, fold, listed, quote } from "../text";
import { type Estimator, EVERY_ERROR_KIND, LINEAR } from "./estimator";
import { explainedVariation, totalVariation } from "./least-squares-fit";

/** The regression of one endogenous column on the exogenous columns and then the instruments. */
export interface FirstStage {
  name: string;
  /** Its position among the design's columns. */
  column: number;
  solution: LeastSquares;
  /** How many instruments add something to the columns before them. */
  instruments: number;
}

function checkRoles({ outcome, instruments }: Design, { endogenous = [] }: Options): void {
  if (endogenous.length === 0) {
    refuse(
      "option-endogenous",
      "Instruments need an endogenous predictor to stand in for.",
      "Name it, as in endogenous=Price.",
    );
  }
  const explained = columnsOf(outcome.expression);
  // An instrument may share a part of the outcome, as Aid/People does with Sales/People.
  const isCircular = (name: string, _: number, reads: string[]) =>
    endogenous.map(fold).includes(fold(name)) ||
    (explained.includes(name) && (explained.length === 1 || reads.length === 1));
  const circular = instruments.find(({ reads }) => reads.some(isCircular));
  if (!circular) return;
  const cause = `${quote(circular.name)} cannot be an instrument, since it comes from the outcome or is endogenous itself.`;
  refuse("option-instruments", cause, "Use a column that reaches the outcome only through the endogenous predictor.");
}

function firstStages({ columns, described, endogenous, instruments, weights, absorbed }: Design): FirstStage[] {
  const exogenous = columns.filter((_, j) => !endogenous[j]);
  const all = [...exogenous, ...instruments.map(({ values }) => values)];
  return described.flatMap(({ name }, column) => {
    if (!endogenous[column]) return [];
    const solution = leastSquares({ y: columns[column], columns: all, weights, absorbed });
    return { name, column, solution, instruments: solution.kept.length - exogenous.length };
  });
}

function checkEnoughInstruments({ instruments }: Design, stages: FirstStage[]): void {
  if (stages.length === 0) {
    refuse(
      "option-endogenous",
      "The endogenous predictor can be worked out from the others, so it was dropped.",
      "Leave out what repeats it.",
    );
  }
  const [{ instruments: usable }] = stages;
  if (usable >= stages.length) return;
  const why =
    usable < instruments.length ? " An instrument that is constant, or repeats other columns, does not count." : "";
  refuse(
    "too-few-instruments",
    `There ${usable === 1 ? "is" : "are"} ${counted(usable, "usable instrument")} for ${counted(stages.length, "endogenous term")} (${listed(stages.map(({ name }) => quote(name)))}).${why}`,
    "Name at least as many in instruments=: columns that move those terms and are not predictors themselves.",
  );
}

function secondStage({ y, columns, weights, absorbed }: Design, stages: FirstStage[]): LeastSquares {
  const explained = [...columns];
  for (const { column, solution } of stages) explained[column] = difference(columns[column], solution.residuals);
  const second = leastSquares({ y, columns: explained, weights, absorbed });
  if (second.dependencies.length === 0) return second;
  const cause = `The instruments do not move ${listed(stages.map(({ name }) => quote(name)))} apart from the other predictors.`;
  return refuse("too-few-instruments", cause, "Name instruments that are related to each endogenous predictor.");
}

/** x'(X̂'WX̂)⁻¹x̂·w, as in R's AER, by 2x'Mx̂ = x'Mx + x̂'Mx̂ − v'Mv, where v = x − x̂. */
function leverageOf({ ols, weights, y }: Design, second: LeastSquares): Float64Array {
  const norms = (columns: Float64Array[]) =>
    squaredRowNorms(scaled(columns, weights?.map(Math.sqrt)), second.inverseFactor, y.length);
  const unexplained = ols.columns.map((column, j) => difference(column, second.columns[j]));
  const [own, actual, explained, gaps] = [
    second.leverage(),
    norms(ols.columns),
    norms(second.columns),
    norms(unexplained),
  ];
  return tabulate(y.length, (i) => own[i] + (actual[i] - explained[i] - gaps[i]) / 2);
}

export const iv: Estimator = {
  name: "iv",
  title: "Two-stage least squares",
  outcome: "number",
  likelihood: false,
  options: ["weights", "absorb", "endogenous", "instruments"],
  errorKinds: EVERY_ERROR_KIND,
  fit(design, options) {
    const { y, weights, ols } = design;
    checkRoles(design, options);
    const stages = firstStages(design);
    checkEnoughInstruments(design, stages);
    const second = secondStage(design, stages);
    const { coefficients, df } = second;
    // The residuals belong to the actual columns, not to their explained parts.
    const residuals = ols.isExact
      ? ols.residuals
      : difference(ols.residuals, combine(ols.columns, difference(coefficients, ols.coefficients), y.length));
    const rss = sumOfSquares(residuals, weights);
    const variance = df > 0 ? rss / df : NaN;
    return {
      parameters: coefficients,
      n: y.length,
      df,
      precision: {
        breadRoot: second.inverseFactor,
        dispersion: variance,
        scores: () => scaled(second.columns, times(residuals, weights)),
        leverage: () => leverageOf(design, second),
      },
      responses: [LINEAR],
      residuals,
      outcomeVariance: variance,
      diagnostics: () => instrumentChecks(design, stages, residuals),
      statistics: () => explainedVariation(rss, df, totalVariation(ols)),
      notes: weakInstrumentNotes(stages),
    };
  },
};
