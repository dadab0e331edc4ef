// A category of several levels, in a sentence or three.
import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import type { Driver } from "../findings/drivers";
import type { Evidence } from "../findings/evidence";
import { named } from "./figures";
import { levelsOf } from "./moves";
import { isOfCalendar, levelWords } from "./names";
import { OutcomeWords } from "./outcome";
import { whereWords } from "./where";

const MOST_IN_FULL = 4;
const MOST_NAMED = 5;

/** Each level against the base. Sizes are given for those with the driver's own verdict. */
export function levelsClause(model: Model, driver: Driver, ending: string): string {
  const outcome = new OutcomeWords(model);
  const nameOfLevel = (level: number): string => {
    const words = levelWords(model, driver.factor!, level);
    return isOfCalendar(model, driver.expression) ? words : named(words);
  };
  const levels = driver.effects
    .flatMap((effect) => {
      const change = outcome.change(effect);
      return change ? { change, evidence: effect.evidence, level: levelsOf(driver, effect)[0] } : [];
    })
    .sort((a, b) => b.change.estimate - a.change.estimate);
  const having = (evidence: Evidence) => levels.filter((one) => one.evidence === evidence);
  const shown =
    (["clear", "together", "weak", "none", "untested"] as const).map(having).find(({ length }) => length) ?? [];
  const isRange = shown.length > MOST_IN_FULL;
  const told = (isRange ? [shown.at(-1)!, shown[0]] : shown).map(
    ({ change, level }, at) =>
      `${outcome.higherOrLower(change)} ${whereWords(model, driver, level, at > 0)}${outcome.interval(change, at === 0)}`,
  );
  const sizes = isRange ? `from ${told.join(" to ")}` : `about ${listed(told)}`;
  const rest = (evidence: Evidence, words: string): string[] => {
    const others = having(evidence).filter((one) => !shown.includes(one));
    const names = listed(
      others.map(({ level }) => nameOfLevel(level)),
      "or",
      MOST_NAMED,
    );
    return others.length > 0 ? [`${words} ${names}.`] : [];
  };
  return [
    `compared with ${nameOfLevel(driver.factor!.base!)}, ${outcome.is(driver.effects[0].response)} ${sizes}${ending}.`,
    ...rest("none", "There is no clear evidence of a difference for"),
    ...rest("untested", "There is too little data to judge"),
  ].join(" ");
}
