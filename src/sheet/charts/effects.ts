import { isCall } from "../../core/formula/expression";
import { hasClasses } from "../../core/model/traits";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import type { EffectRow } from "../../tables/effects";
import { confidenceText, shareText } from "../../words/figures";
import { driverName, sidesOf } from "../../words/moves";
import { unitsOfExpression, whichTrend } from "../../words/names";
import { type Change, OutcomeWords } from "../../words/outcome";
import { roundStep, SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { rangeChart } from "./bars";
import { shortened } from "./scale";

const MOST_EFFECTS = 12;
/** Of one category, when not all effects fit. */
const MOST_LEVELS = 3;

export interface TypicalEffect extends Change {
  label: string;
  isClear: boolean;
}

const roughly = (value: number): number => Number(value.toPrecision(1));

/** A number moves by about one standard deviation, so that effects in different units can stand side by side. */
function typicalMove(analysis: Analysis, driver: Driver, effect: EffectRow): { step: number; label: string } {
  const { kind, spread } = effect;
  const name = shortened(driverName(analysis.model, driver), 22);
  if (kind === "level" || kind === "binary") {
    const sides = sidesOf(analysis.model, driver, effect).map((side) => shortened(side, 17));
    return { step: 1, label: `${name}: ${sides.join(" vs ")}` };
  }
  if (kind === "log") {
    const share = roughly(Math.expm1(spread));
    return { step: Math.log1p(share), label: `${name} up ${shareText(share).replace(".0", "")}` };
  }
  if (isCall(driver.expression, "trend"))
    return { step: 1, label: `A year later${whichTrend(analysis.model, driver.expression)}` };
  const step = Math.max(roughly(spread), roundStep(spread));
  return { step, label: `${name} up ${unitsOfExpression(analysis.model, driver.expression).step(step)}` };
}

function effectsOfDriver(analysis: Analysis, driver: Driver): TypicalEffect[] {
  const outcome = new OutcomeWords(analysis.model);
  const bars = driver.effects.flatMap((effect) => {
    const { step, label } = typicalMove(analysis, driver, effect);
    const change = outcome.change(effect, step);
    const of = effect.response === undefined ? "" : ` (${shortened(effect.response, 14)})`;
    return change ? [{ ...change, label: label + of, isClear: !change.interval || effect.evidence === "clear" }] : [];
  });
  return bars.sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
}

/** The strongest effects, each for a typical move in its driver, and how many there are in all. */
export function typicalEffects(analysis: Analysis, most = MOST_EFFECTS): { effects: TypicalEffect[]; count: number } {
  const all = analysis.drivers().map((driver) => effectsOfDriver(analysis, driver));
  const count = all.flat().length;
  return { effects: all.flatMap((own) => (count > most ? own.slice(0, MOST_LEVELS) : own)).slice(0, most), count };
}

export function effectsChart(workings: Workings, analysis: Analysis, most = MOST_EFFECTS): Figure[] {
  const { outcome, model } = analysis;
  const words = new OutcomeWords(model);
  const { effects, count } = typicalEffects(analysis, most);
  if (effects.length < 2) return [];
  const isPoints = words.units === SHARE_UNITS && !outcome.toLog;
  const subject = hasClasses(model) ? "the chance of the category in brackets" : words.subject();
  const caption = [
    model.fit.precision &&
      `Each bar is a ${confidenceText(model)} interval around its estimate, and a clear link has a blue bar that stays off zero.`,
    analysis.drivers().some(({ effects }) => ["slope", "log"].includes(effects[0].kind)) &&
      "Numbers are moved by a typical amount, about one standard deviation.",
    count > effects.length && `Shows the strongest ${effects.length} of ${count}.`,
  ];
  const chart = rangeChart(workings, effects, {
    title: `How ${words.name} differs with each driver`,
    axisTitle: `Change in ${subject}${isPoints ? ", in percentage points" : ""}`,
    isShare: isPoints || Boolean(outcome.toLog),
  });
  return [{ ...chart, caption: caption.filter(Boolean).join(" ") }];
}
