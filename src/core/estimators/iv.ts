// Two-stage least squares: each endogenous column is replaced by the part of it that the instruments explain.
import type { Equation } from "../design/equation";
import { columnsOf } from "../formula/expression";
import { scaled, squaredRowNorms } from "../numeric/kernels";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { combine, difference, sumOfSquares, tabulate, times } from "../numeric/vectors";
import type { Options } from "../options/options";
import { refuse } from "../refusal";
import { counted, fold, listed, quote } from "../text";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import { LINEAR, linearIndices } from "./fit";
import { residualChecks, type StageOne, strengths, weakInstrumentNotes } from "./instrument-checks";
import { explainedVariation, totalVariation } from "./least-squares-fit";

function checkRoles({ outcome, instruments }: Equation, { endogenous = [] }: Options): void {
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

function firstStages({ columns, described, endogenous, instruments, weights, absorbed }: Equation): StageOne[] {
  const exogenous = columns.filter((_, j) => !endogenous[j]);
  const all = [...exogenous, ...instruments.map(({ values }) => values)];
  return described.flatMap(({ name }, column) => {
    if (!endogenous[column]) return [];
    const solution = leastSquares({ y: columns[column], columns: all, weights, absorbed });
    return { name, column, solution, instruments: solution.kept.length - exogenous.length };
  });
}

function checkEnoughInstruments({ instruments }: Equation, stages: StageOne[]): void {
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

function secondStage({ y, columns, weights, absorbed }: Equation, stages: StageOne[]): LeastSquares {
  const explained = [...columns];
  for (const { column, solution } of stages) explained[column] = difference(columns[column], solution.residuals);
  const second = leastSquares({ y, columns: explained, weights, absorbed });
  if (second.dependencies.length === 0) return second;
  const cause = `The instruments do not move ${listed(stages.map(({ name }) => quote(name)))} apart from the other predictors.`;
  return refuse("too-few-instruments", cause, "Name instruments that are related to each endogenous predictor.");
}

/** x'(X̂'WX̂)⁻¹x̂·w, as in R's AER, by 2x'Mx̂ = x'Mx + x̂'Mx̂ − v'Mv, where v = x − x̂. */
function leverageOf({ span, weights, y }: Equation, second: LeastSquares): Float64Array {
  const norms = (columns: Float64Array[]) =>
    squaredRowNorms(scaled(columns, weights?.map(Math.sqrt)), second.inverseFactor, y.length);
  const unexplained = span.columns.map((column, j) => difference(column, second.columns[j]));
  const [own, actual, explained, gaps] = [
    second.leverage(),
    norms(span.columns),
    norms(second.columns),
    norms(unexplained),
  ];
  return tabulate(y.length, (i) => own[i] + (actual[i] - explained[i] - gaps[i]) / 2);
}

export const iv: Estimator = {
  title: "Two-stage least squares",
  ...BY_LEAST_SQUARES,
  allowsFor: [],
  options: ["weights", "absorb", "endogenous", "instruments"],
  impliedBy: ["endogenous", "instruments"],
  errors: { gives: ["leverage"] },
  fit({ equations: [equation] }, options) {
    const { y, weights } = equation;
    const ols = equation.leastSquares();
    checkRoles(equation, options);
    const stages = firstStages(equation);
    checkEnoughInstruments(equation, stages);
    const second = secondStage(equation, stages);
    const { coefficients, df } = second;
    const strength = strengths(equation, stages, second);
    // The residuals belong to the actual columns, not to their explained parts.
    const residuals = ols.isExact
      ? ols.residuals
      : difference(ols.residuals, combine(ols.columns, difference(coefficients, ols.coefficients), y.length));
    const rss = sumOfSquares(residuals, weights);
    const variance = df > 0 ? rss / df : NaN;
    return {
      parameters: coefficients,
      indices: linearIndices(coefficients.length),
      isExact: ols.isExact,
      n: y.length,
      df,
      precision: {
        breadRoot: second.inverseFactor,
        dispersion: variance,
        scores: () => scaled(second.columns, times(residuals, weights)),
        leverage: () => leverageOf(equation, second),
      },
      responses: [LINEAR],
      residuals,
      outcomeVariance: variance,
      diagnostics: () => [...strength, ...residualChecks(equation, stages, residuals)],
      statistics: () => explainedVariation(rss, df, totalVariation(ols)),
      notes: weakInstrumentNotes(strength),
    };
  },
};
