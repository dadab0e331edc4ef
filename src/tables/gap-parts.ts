// A gap between two groups' means, taken apart by one pooled regression (Gelbach, 2016). The residuals of each group
// average 0, so the raw gap is the group's own coefficient plus Σ b × the gap in each column's mean.
import { BLANK } from "../core/data/levels";
import { spelling } from "../core/design/formula-for";
import { type Factor, isIndicator } from "../core/formula/coding";
import { levelCodes } from "../core/formula/design-matrix";
import { call, column, type Formula } from "../core/formula/expression";
import { checkNoCurve } from "../core/formula/unknowns";
import { criticalValue, type Estimate, estimatesOf } from "../core/inference/estimates";
import { fitModel, type Model, withInference } from "../core/model/model";
import { groupSums } from "../core/numeric/groups";
import { combine, difference, filled, gather, mean, sum, sumOfSquares, tabulate, times } from "../core/numeric/vectors";
import { refuse } from "../core/refusal";
import { quote } from "../core/text";
import { exists, type Value } from "../core/value";
import { plainLeastSquares } from "./plain-least-squares";
import { subModel } from "./sub-model";
import { modelWithin } from "./within-groups";

/** On the scale of the outcome as it is written. */
export type GapPart = Pick<Estimate, "estimate" | "lower" | "upper">;

/** One level less the base. */
export interface GapParts {
  level: string;
  raw: GapPart;
  /** By each variable, interaction or absorbed column. */
  explained: (GapPart & { name: string })[];
  unexplained: GapPart;
}

/** Some of the fitted values, by row, and their derivative by each parameter that they have one for. */
interface Piece {
  name: string;
  values: Float64Array;
  slopes: Map<number, Float64Array>;
  /** Why it has no figure. */
  lacking?: Value;
  /** It is the levels of the absorbed groups. */
  isOfLevels?: true;
}

type Request = Pick<Model, "table" | "options"> & { formula: string | Formula };

/** The model with the group as its last term, and in no other. */
function pooledModel({ table, formula: written, options }: Request, group: string): Model {
  const { formula } = modelWithin(table, written, options, group);
  checkNoCurve(formula, "Taking a gap apart", "Write each shape as a term, such as ln(Tenure).");
  const terms = [...formula.terms, [call("cat", column(group))]];
  const model = fitModel(table, { ...formula, intercept: true, terms }, { ...options, intercept: undefined });
  plainLeastSquares(
    model,
    "Taking a gap apart",
    "Use model=ols, with ln() for percentages. It suits a yes/no outcome too.",
  );
  const [factor] = model.coding.terms.at(-1)!.factors;
  const lost = model.coefficients.find((one) => one.column?.term?.factors[0] === factor && !exists(one.estimate));
  if (factor.levels!.length < 2) {
    refuse(
      "one-group",
      `${quote(group)} has one value in the rows used, so there is no gap.`,
      "Name a column with two.",
    );
  }
  if (lost && !exists(lost.estimate)) {
    refuse("undetermined", lost.estimate.reason, `Leave out the columns that give ${quote(group)} away.`);
  }
  return model;
}

function piecesOf({ coding, coefficients, equation, fit }: Model): Piece[] {
  const { y, columns, described, span, absorbed } = equation;
  const nameOf = (factors: Factor[] = []) => [...new Set(factors.flatMap(({ variables }) => variables))].join(" × ");
  const pieces = [...new Set(coding.terms.slice(0, -1).map(({ factors }) => nameOf(factors)))].map((name): Piece => {
    const own = [...described.keys()].filter((j) => nameOf(described[j].term?.factors) === name);
    const slopes = new Map(own.map((j) => [j, columns[j]]));
    const values = combine(
      [...slopes.values()],
      own.map((j) => fit.parameters[j]),
      y.length,
    );
    const first = coefficients.find((one) => nameOf(one.column?.term?.factors) === name);
    return { name, values, slopes, lacking: own.length === 0 ? first!.estimate : undefined };
  });
  if (!absorbed) return pieces;
  // A group's level is its mean outcome less b × its mean columns.
  const means = span.kept.map((j) => gather(span.absorbed!.columns[j], absorbed.codes));
  const values = difference(gather(span.absorbed!.y, absorbed.codes), combine(means, fit.parameters, y.length));
  const slopes = new Map(means.map((own, j) => [j, own.map((value) => -value)]));
  return [...pieces, { name: absorbed.name, values, slopes, isOfLevels: true }];
}

/** The same regression with another outcome. */
function withOutcome(model: Model, y: Float64Array): Model {
  const solution = model.equation.regress(y, model.equation.weights ?? filled(y.length, 1));
  const equation = { ...model.equation, y, leastSquares: () => solution };
  const design = { ...model.design, equations: [equation] };
  return withInference({ ...model, design, equation, fit: model.estimator.fit(design, model.settings) }, model.options);
}

const reachOf = ({ estimate, upper }: GapPart): Value => (exists(upper) ? upper - Number(estimate) : upper);

/** Independent errors add up by their squares. */
function withReaches(estimate: Value, reaches: Value[]): GapPart {
  const lacking = [estimate, ...reaches].find((value) => !exists(value));
  if (lacking) return { estimate, lower: lacking, upper: lacking };
  const reach = Math.hypot(...reaches.map(Number));
  return { estimate, lower: Number(estimate) - reach, upper: Number(estimate) + reach };
}

/** Chance in the absorbed groups' mean outcomes, each by how much more of one side than of the other it holds. */
function reachOfLevels(model: Model, own: Float64Array, bases: Float64Array): number {
  const { absorbed } = model.equation.span;
  const [to, from] = [own, bases].map((side) => groupSums(absorbed!, side).map((part) => part / sum(side)));
  const variance = sumOfSquares(
    difference(to, from),
    absorbed!.weights.map((weight) => 1 / weight),
  );
  return criticalValue(model, model.fit.df) * Math.sqrt(variance * model.fit.outcomeVariance!) || 0;
}

/** The gap for each level of a column but its base. A part's range allows for chance in b, and in the groups' means. */
export function gapParts(request: Request, typed: string): { model: Model; base: string; gaps: GapParts[] } {
  const model = pooledModel(request, spelling(request.table, typed));
  const { equation, fit, frame, options, coding } = model;
  const [factor] = coding.terms.at(-1)!.factors;
  const { expression, levels = [], base = 0 } = factor;
  const codes = levelCodes(expression, levels, frame);
  const weightsIn = (level: number) =>
    times(
      tabulate(codes.length, (i) => Number(codes[i] === level)),
      equation.weights,
    );
  const raw = subModel({ ...model, options: { ...options, absorb: undefined } }, [[expression]]);
  const rawRow = (level: number) =>
    raw.coefficients.find(({ column }) => column?.parts.some((part) => isIndicator(part) && part.level === level));
  const pieces = piecesOf(model).map((piece) => ({ ...piece, alone: withOutcome(raw, piece.values) }));
  const gaps = levels.flatMap((name, level): GapParts[] => {
    if (level === base || name === BLANK) return [];
    const [own, bases] = [level, base].map(weightsIn);
    const gapIn = (values: Float64Array) => mean(values, own) - mean(values, bases);
    const [to, from] = [level, base].map(rawRow);
    const contrast = tabulate(raw.fit.parameters.length, (j) => (to?.gradient[j] ?? 0) - (from?.gradient[j] ?? 0));
    const plainGap = (of: Model) => estimatesOf(of, [{ estimate: gapIn(of.equation.y), gradient: contrast }])[0];
    const explained = pieces.map(({ name, values, slopes, lacking, isOfLevels, alone }) => {
      const gradient = tabulate(fit.parameters.length, (j) => (slopes.has(j) ? gapIn(slopes.get(j)!) : 0));
      const [given] = estimatesOf(model, [{ estimate: lacking ?? gapIn(values), gradient }]);
      const reaches = [reachOf(given), reachOf(plainGap(alone)), isOfLevels ? reachOfLevels(model, own, bases) : 0];
      return { name, ...withReaches(given.estimate, reaches) };
    });
    const left = model.coefficients.find(({ column }) =>
      column?.parts.some((part) => part.factor === factor && isIndicator(part) && part.level === level),
    );
    return [{ level: name, raw: plainGap(raw), explained, unexplained: estimatesOf(model, [left!])[0] }];
  });
  return { model, base: levels[base], gaps };
}
