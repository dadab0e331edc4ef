import type { Model } from "../core/model/model";
import { sum } from "../core/numeric/vectors";
import { counted, listed } from "../core/text";
import { exists } from "../core/value";
import { Analysis } from "../findings/analysis";
import type { Gap } from "../findings/gap";
import { outcomeFacts, zeroAndOne } from "../findings/outcome";
import { effectClause } from "./driver";
import { named, pClause } from "./figures";
import { driverName } from "./moves";
import { levelWords } from "./names";
import { type Change, OutcomeWords } from "./outcome";
import { SHARE_UNITS } from "./units";

/** As a share of the raw gap. */
const LEAST_PART_NAMED = 0.02;
const MOST_PARTS_NAMED = 3;

/** The raw gap, what each factor explains of it, and what is left. Percentages are shared out in proportion to their logs. */
export function gapSteps(model: Model, { group, raw, parts }: Gap) {
  const words = new OutcomeWords(model);
  const [before, after] = [raw?.group, group].map((one) =>
    one?.effects.length === 1 ? words.change(one.effects[0]) : undefined,
  );
  if (!before || !after) return undefined;
  const explained = before.estimate - after.estimate;
  const whole = parts && sum(parts.map(({ estimate }) => Number(estimate)));
  const scale = whole && outcomeFacts(model).toLog ? explained / whole : 1;
  const steps = parts?.map(({ name, estimate, lower, upper }): Change & { name: string } => ({
    name,
    estimate: scale * Number(estimate),
    interval: exists(lower) && exists(upper) ? [scale * lower, scale * upper] : undefined,
    like: before.like,
  }));
  return { before, after, parts: steps ?? [{ name: "The other factors", estimate: explained, like: before.like }] };
}

function adjustedSentence(model: Model, name: string, { group, test, others }: Gap): string {
  const { absorbed } = model.equation;
  const held = [...others.map((driver) => driverName(model, driver)), ...(absorbed ? [absorbed.name] : [])];
  const size = new OutcomeWords(model).opening(
    effectClause(model, group, held.length > 0 ? `, with ${listed(held, "and", 5)} held equal` : ""),
  );
  if (test.evidence === "untested") return size;
  return test.evidence === "clear"
    ? `${size} The evidence of a gap is clear (${pClause(test.p)}).`
    : `There is no clear evidence of a ${held.length > 0 ? "like-for-like " : ""}gap in ${new OutcomeWords(model).name} by ${name} (${pClause(test.p)}). ${size}`;
}

function rawSentence(model: Model, gap: Gap): string[] {
  if (!gap.raw) return [];
  const words = new OutcomeWords(model);
  const { before, parts = [] } = (gap.parts && gapSteps(model, gap)) ?? {};
  const largest = parts
    .filter(({ estimate }) => estimate / before!.estimate > LEAST_PART_NAMED)
    .slice(0, MOST_PARTS_NAMED);
  // "Of that, 8%" would be read as 8% of the gap.
  const each = largest.map(
    ({ name, estimate, like }, at) =>
      `${name}${at === 0 ? " accounts for" : " for"} ${words.amount(estimate, like).replace(/%$/, " points")}`,
  );
  return [
    `With nothing held equal, ${effectClause(gap.raw.model, gap.raw.group)}${each.length > 0 ? ` Of that, ${listed(each)}.` : ""}`,
  ];
}

export const referenceName = (model: Model, { group: { factor, expression }, shortfall }: Gap): string =>
  factor ? levelWords(model, factor, shortfall!.reference) : zeroAndOne(model, expression)[shortfall!.reference];

function costSentence({ model, predicted }: Analysis, gap: Gap): string[] {
  const { shortfall, test } = gap;
  const { units } = new OutcomeWords(model, predicted);
  if (!shortfall || shortfall.cost <= 0 || units === SHARE_UNITS) return [];
  const opening = test.evidence === "clear" ? "Bringing" : "If the gap is real, bringing";
  return [
    `${opening} the other ${counted(shortfall.others.length, "row")} to the rate of ${named(referenceName(model, gap))} on average would take ${units.difference(shortfall.cost)} in all.`,
  ];
}

export function gapSentences(analysis: Analysis, name: string, gap: Gap | undefined): string[] {
  if (!gap) {
    return [
      `The gap by ${name} cannot be measured apart from the model's other variables. Add it as a driver, or leave out what it repeats.`,
    ];
  }
  return [
    adjustedSentence(analysis.model, name, gap),
    ...rawSentence(analysis.model, gap),
    ...costSentence(analysis, gap),
  ];
}
