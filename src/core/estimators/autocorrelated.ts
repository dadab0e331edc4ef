// Errors that follow e = ρ × the previous e + noise. Least squares on each row less ρ times the one before is then
// efficient, and ρ is the slope of the residuals on their lag. The two steps alternate until ρ stops moving.
import type { Equation } from "../design/equation";
import { earlierPositions } from "../design/series";
import { scaled, triangularFactor } from "../numeric/kernels";
import { leastSquares, type LeastSquares } from "../numeric/least-squares";
import { combine, difference, dot, gather, gatherCodes, indicesWhere, tabulate } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, quote } from "../text";
import { BY_LEAST_SQUARES, type Estimator } from "./estimator";
import type { Fit, Statistic } from "./fit";
import {
  explainedVariation,
  gaussianLogLikelihood,
  informationCriteria,
  leastSquaresFit,
  totalVariation,
} from "./least-squares-fit";
import { checkHasError, refuseNoConvergence, withFullRank } from "./refusals";

const TOLERANCE = 1e-10;
const MOST_ROUNDS = 2000;

/** The columns and then the outcome: in the rows that follow another, in the rows that they follow, and in the other rows used. */
type Rows = Record<"current" | "previous" | "first", Float64Array[]>;

/** A few rows with the same cross-products, so that a round costs nothing however long the series. */
function compressed({ current, previous, first }: Rows): Rows {
  const shorten = (columns: Float64Array[]) => {
    const triangle = triangularFactor(scaled(columns));
    return columns.map((_, j) => Float64Array.from(triangle.getColumn(j)));
  };
  const pairs = shorten([...current, ...previous]);
  return { current: pairs.slice(0, current.length), previous: pairs.slice(current.length), first: shorten(first) };
}

function solveFiltered(filtered: Float64Array[], equation: Equation): LeastSquares {
  const solution = leastSquares({ y: filtered.at(-1)!, columns: filtered.slice(0, -1) });
  return withFullRank(solution, equation, "once each row is compared with the one before it");
}

function refuseWandering({ outcome }: Equation, rho: number): never {
  const cause = `The errors of ${quote(outcome.label)} do not die away (their autocorrelation is ${rho.toFixed(3)}).`;
  refuse("no-convergence", cause, "Model the changes with diff(), or add a trend.");
}

/** What the first row of a series is multiplied by to give it the variance of the other filtered rows. */
const firstRowFactor = (rho: number): number => Math.sqrt(1 - rho ** 2);

function findRho(equation: Equation, rows: Rows, keepsFirst: boolean): number {
  const { current, previous, first } = compressed(rows);
  let { coefficients } = equation.leastSquares();
  let last = NaN;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const [now, before] = [current, previous].map((part) => combine(part, [...coefficients, -1], part[0].length));
    const rho = dot(now, before) / dot(before, before);
    const isSettled = Math.abs(rho - last) < TOLERANCE;
    if (!Number.isFinite(rho)) break;
    if (Math.abs(rho) >= 1 && (keepsFirst || isSettled)) refuseWandering(equation, rho);
    if (isSettled) return rho;
    const filtered = current.map((column, j) =>
      Float64Array.of(
        ...column.map((value, i) => value - rho * previous[j][i]),
        ...(keepsFirst ? first[j].map((value) => value * firstRowFactor(rho)) : []),
      ),
    );
    ({ coefficients } = solveFiltered(filtered, equation));
    last = rho;
  }
  return refuseNoConvergence(
    equation,
    "the autocorrelation did not settle",
    "Model the changes with diff(), or use model=ols with se=HAC.",
  );
}

/** Of the filtered regression. The likelihood is the outcome's own, and counts ρ and the variance as parameters. */
function statisticsOf(solution: LeastSquares, { span }: Equation, rho: number, firstRows: number): Statistic[] {
  const { y, rss, df, rank } = solution;
  const logLikelihood = gaussianLogLikelihood(rss, y.length) + firstRows * Math.log(firstRowFactor(rho));
  return [
    ...explainedVariation(rss, df, totalVariation({ ...solution, constant: span.constant })),
    ...informationCriteria(logLikelihood, rank + 2, y.length),
    { name: "rho", label: "Autocorrelation (rho)", value: rho },
  ];
}

function fitAutocorrelated(equation: Equation, title: string, keepsFirst: boolean): Fit {
  const { y, columns } = equation;
  const earlier = earlierPositions(equation.periods(), 1);
  const following = indicesWhere(y.length, (i) => earlier[i] >= 0);
  const starts = indicesWhere(y.length, (i) => earlier[i] < 0);
  if (following.length <= columns.length) {
    const cause = `Only ${counted(following.length, "row")} can be paired with the period before, for ${counted(columns.length, "coefficient")}.`;
    refuse("too-few-rows", cause, "Use a longer series, or check time= and panel=.");
  }
  checkHasError(equation, title);
  const all = [...columns, y];
  const at = (rows: Int32Array) => all.map((column) => gather(column, rows));
  const rho = findRho(
    equation,
    { current: at(following), previous: at(gatherCodes(earlier, following)), first: at(starts) },
    keepsFirst,
  );

  const factor = keepsFirst ? firstRowFactor(rho) : 0;
  const filtered = all.map((column) =>
    tabulate(y.length, (i) => (earlier[i] < 0 ? factor * column[i] : column[i] - rho * column[earlier[i]])),
  );
  const solution = solveFiltered(keepsFirst ? filtered : filtered.map((column) => gather(column, following)), equation);
  const alongDesign = (values: Float64Array) => {
    if (keepsFirst) return values;
    const spread = new Float64Array(y.length);
    following.forEach((position, i) => (spread[position] = values[i]));
    return spread;
  };
  const fit = leastSquaresFit(solution);
  return {
    ...fit,
    precision: {
      ...fit.precision!,
      scores: () => scaled(filtered.slice(0, -1), alongDesign(solution.residuals)),
      leverage: () => alongDesign(solution.leverage()),
    },
    residuals: difference(y, combine(columns, solution.coefficients, y.length)),
    outcomeVariance: fit.outcomeVariance! / (1 - rho ** 2),
    carryOver: () => [
      {
        phi: rho,
        theta: 0,
        weight: 1,
        parameters: fit.parameters,
        breadRoot: solution.inverseFactor,
        variance: fit.outcomeVariance!,
      },
    ],
    leastSquaresRows: keepsFirst ? undefined : following,
    statistics: () => statisticsOf(solution, equation, rho, keepsFirst ? starts.length : 0),
    notes: keepsFirst
      ? []
      : [`${title} leaves out ${counted(starts.length, "row")} with no period before to compare with.`],
  };
}

/** A series starts anew at each panel and after each gap. `keepsFirst` says whether the row that starts one is used. */
export const autocorrelated = (title: string, { keepsFirst }: { keepsFirst: boolean }): Estimator => ({
  title,
  ...BY_LEAST_SQUARES,
  allowsFor: ["time"],
  options: [],
  errors: { gives: ["leverage"] },
  fit: ({ equations: [equation] }) => fitAutocorrelated(equation, title, keepsFirst),
});
