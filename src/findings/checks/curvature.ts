import { addTerm, logOutcome, remedy, robustOptions } from "../../advice/remedies";
import { isIndicator } from "../../core/formula/coding";
import { evaluate } from "../../core/formula/evaluate";
import { type Expression, power, sourceOf } from "../../core/formula/expression";
import { fitModel, type Model } from "../../core/model/model";
import { hasClasses } from "../../core/model/traits";
import { leastSquares } from "../../core/numeric/least-squares";
import { spreadOver } from "../../core/numeric/summaries";
import { centredSumOfSquares, filled, gather, mean, times } from "../../core/numeric/vectors";
import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { residualValues } from "../../tables/by-row";
import { shareText } from "../../words/figures";
import { nameOf } from "../../words/names";
import { cautiousP } from "../../tables/cautious";
import { type Check, diagnostic, CHECK_LEVEL, type Finding, fine, hasResidualTests } from "./check";

/** The share of the unexplained variation that a bend must account for. Most of a yes/no outcome's is pure chance. */
const BEND = { look: 0.02, lookForChance: 0.005, problem: 0.2 };
const HIGHEST_POWER = 3;
const ROWS_TO_SCREEN = 10_000;

interface Bend {
  base: Expression;
  exponent: number;
  share: number;
}

/** For each number in the model, what its next power would explain of the residuals. */
function screenBends(model: Model): Bend[] {
  const highest = new Map<string, Omit<Bend, "share">>();
  for (const { parts } of model.equation.described) {
    const [part] = parts;
    if (parts.length !== 1 || isIndicator(part)) continue;
    const key = sourceOf(part.base);
    highest.set(key, { base: part.base, exponent: Math.max(part.power + 1, highest.get(key)?.exponent ?? 0) });
  }
  const positions = Int32Array.from(spreadOver(model.sample.rows.length, ROWS_TO_SCREEN));
  const frame = { ...model.frame, rows: positions.map((at) => model.sample.rows[at]) };
  const y = gather(residualValues(model), positions);
  return [...highest.values()].flatMap(({ base, exponent }) => {
    if (exponent > HIGHEST_POWER || y.length <= exponent + 1) return [];
    const values = evaluate(base, frame);
    const centre = mean(values);
    const centred = values.map((value) => value - centre);
    const columns = [filled(y.length, 1)];
    while (columns.length <= exponent) columns.push(times(columns[columns.length - 1], centred));
    const { kept, effects } = leastSquares({ y, columns });
    return kept.length > exponent ? { base, exponent, share: effects[exponent] ** 2 / centredSumOfSquares(y) } : [];
  });
}

/** The model is fitted again with the term, so that an outlier or an uneven spread is not taken for a bend. */
function isConfirmed(model: Model, term: Expression, tried: number): boolean {
  const { value: p } = attempt(() => {
    const curved = fitModel(model.table, addTerm(model, term), robustOptions(model));
    return cautiousP(curved, curved.coding.terms.slice(-1));
  });
  return exists(p) && p * tried < CHECK_LEVEL;
}

const missed = (what: string, share: number): Pick<Finding, "verdict" | "why"> => ({
  verdict: share >= BEND.problem ? "problem" : "look",
  why: `${what} That accounts for ${shareText(share)} of what is left unexplained.`,
});

export const curvature: Check = {
  id: "curvature",
  title: "Missed curves",
  run({ model, outcome }) {
    if (!model.fit.precision || hasClasses(model) || model.equation.instruments.length > 0 || model.fit.isExact)
      return undefined;
    const bends = screenBends(model).sort((a, b) => b.share - a.share);
    if (bends.length === 0) return undefined;
    const reset = hasResidualTests(model) && !outcome.isChance ? diagnostic(model, "RESET") : undefined;
    const bendsOverall = reset !== undefined && reset.p < CHECK_LEVEL / 10 && reset.size >= BEND.look;
    const [{ base, exponent, share }] = bends;
    const term = power(base, exponent);
    if (share >= (outcome.isChance ? BEND.lookForChance : BEND.look) && isConfirmed(model, term, bends.length)) {
      return {
        ...missed(`The link with ${nameOf(base)} bends in a way that the model misses.`, share),
        advice: `Add a curve in ${nameOf(base)} (its ${exponent === 2 ? "square" : "cube"}).`,
        remedies: [
          remedy(`Add a curve in ${nameOf(base)}`, addTerm(model, term), model.options),
          bendsOverall && logOutcome(model),
        ],
      };
    }
    if (!bendsOverall) return fine("There is no sign of a bend that the model misses.");
    const logged = logOutcome(model);
    return {
      ...missed(
        "The model errs one way for middling predictions and the other way at the ends (RESET test).",
        reset.size,
      ),
      advice: logged
        ? `Explain ${outcome.name} in percentages, by taking its log, or add an interaction.`
        : "Add an interaction between the strongest drivers, or take the log of one.",
      remedies: [logged],
    };
  },
};
