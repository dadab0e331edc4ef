// Where a price is clearly linked with the outcome: its elasticity, whether that differs by group, and its curve.
import { withInteraction, withTerms } from "../advice/draft/terms";
import { soundsLikePrice } from "../advice/names";
import { findLevel, isNoAndYes } from "../core/data/levels";
import { evaluate } from "../core/formula/evaluate";
import { call, column, columnsOf, sourceOf, withoutCat } from "../core/formula/expression";
import { evaluateLabels } from "../core/formula/labels";
import { isCurve } from "../core/model/traits";
import { meanOf } from "../core/numeric/summaries";
import { range } from "../core/numeric/vectors";
import type { Assignment } from "../core/options/syntax";
import { attempt } from "../core/refusal";
import { exists } from "../core/value";
import { jointP } from "../tables/joint-test";
import { effectsOf, moversOf } from "../tables/movers";
import { responseCurve } from "../tables/response-curve";
import { Analysis } from "./analysis";
import type { Driver } from "./drivers";
import { effectsOver } from "./effects";
import { type Significance, significanceOf } from "./evidence";
import { gridOver } from "./plots";

const MOST_GROUPS = 6;
const ONE_PERCENT = Math.log(1.01);

/** The share by which the outcome moves for 1% on the price. */
export type Elasticity = Record<"estimate" | "lower" | "upper", number>;

export interface PriceFinding {
  driver: Driver;
  elasticity: Elasticity;
  /** From the model with a slope for each level of its strongest short category. */
  byGroup?: { group: Driver; test: Significance; levels: { level: number; elasticity: Elasticity }[] };
  prices: number[];
  curve: number[];
}

function elasticityOf(analysis: Analysis, driver: Driver, held: Assignment[] = []): Elasticity | undefined {
  const { model, outcome } = analysis;
  const effects = effectsOver(model, () => ({ step: ONE_PERCENT, kind: "log" }), held);
  const [{ estimate, lower, upper }] = effectsOf(driver, effects);
  if (!exists(estimate) || !exists(lower) || !exists(upper)) return undefined;
  const { codes, levels } =
    held.length > 0 ? evaluateLabels(column(held[0].column), model.frame) : { codes: undefined, levels: [] };
  const level = codes && findLevel(levels, held[0].value);
  const usual = meanOf(model.sample.rows.length, (at) => (codes?.[at] === level ? analysis.actualAt(at) : NaN));
  const asShare = (change: number) => (outcome.toLog ? Math.expm1(change * outcome.toLog) : change / usual);
  return { estimate: asShare(estimate), lower: asShare(lower), upper: asShare(upper) };
}

function elasticitiesByGroup(analysis: Analysis, price: Driver): PriceFinding["byGroup"] {
  const { model, request } = analysis;
  const isShort = ({ factor, expression }: Driver) =>
    factor !== undefined && factor.levels!.length <= MOST_GROUPS && withoutCat(expression).kind === "column";
  const crossed = analysis.interactions().find(({ focus, other }) => focus === price && isShort(other))?.other;
  // A yes or no, such as a promotion, is less often a kind of customer.
  const [usual] = analysis
    .drivers()
    .filter(isShort)
    .sort((a, b) => Number(isNoAndYes(a.factor!.levels!)) - Number(isNoAndYes(b.factor!.levels!)));
  const group: Driver | undefined = crossed ?? usual;
  if (!group) return undefined;
  const [name, groupName] = [price, group].map(({ expression }) => columnsOf(expression)[0]);
  // With the log beside it, groups that lie at different points of one curve do not seem to differ.
  const terms = withTerms(withInteraction(model.formula.terms, name, groupName), [call("ln", price.expression)]);
  const formula = { ...model.formula, terms };
  const wide = crossed ? analysis : new Analysis(model.table, request, { formula, allowed: model.sample.rows });
  const own = moversOf(wide.model).find(({ expression }) => sourceOf(expression) === sourceOf(price.expression))!;
  const slopes = own.terms.filter(({ factors }) => factors.some(({ variables }) => variables.includes(groupName)));
  return {
    group,
    test: crossed
      ? significanceOf(model, analysis.interactions().find(({ other }) => other === crossed)!.test.p)
      : significanceOf(model, jointP(wide.model, slopes)),
    levels: group.factor!.levels!.flatMap((value, level) => {
      const elasticity = elasticityOf(wide, price, [{ column: groupName, value }]);
      return elasticity ? { level, elasticity } : [];
    }),
  };
}

export function priceOf(analysis: Analysis): PriceFinding | undefined {
  const { model, outcome } = analysis;
  const driver = analysis
    .drivers()
    .find(
      ({ expression, factor, evidence }) =>
        expression.kind === "column" && !factor && evidence === "clear" && soundsLikePrice(expression.name),
    );
  if (!driver || outcome.isChance || !analysis.hasOwnUnits || isCurve(model) || range(analysis.actual()).min < 0)
    return undefined;
  const values = evaluate(driver.expression, model.frame);
  // A rating of the price, or the price of something else, need not lower anything.
  const elasticity = range(values).min > 0 && new Set(values).size > 2 ? elasticityOf(analysis, driver) : undefined;
  if (!elasticity || elasticity.estimate >= 0) return undefined;
  const prices = gridOver(values);
  return {
    driver,
    elasticity,
    byGroup: attempt(() => elasticitiesByGroup(analysis, driver)).value,
    prices,
    curve: responseCurve(model, driver.expression, prices),
  };
}
