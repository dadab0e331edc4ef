import { hasClasses } from "../../core/model/traits";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import type { Evidence } from "../../findings/evidence";
import { confidenceText } from "../../words/figures";
import { moveLabel } from "../../words/moves";
import { type Change, OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { rangeChart } from "./bars";
import { shortened } from "./scale";

const MOST_EFFECTS = 12;
/** Of one category, when not all effects fit. */
const MOST_LEVELS = 3;

export interface TypicalEffect extends Change {
  label: string;
  evidence: Evidence;
  isClear: boolean;
}

function effectsOfDriver(analysis: Analysis, driver: Driver): TypicalEffect[] {
  const { model } = analysis;
  const bars = analysis.typicalEffects(driver).flatMap((effect) => {
    const { evidence, response } = effect;
    const change = new OutcomeWords(model).change(effect);
    const of = response === undefined ? "" : ` (${shortened(response, 14)})`;
    const label = moveLabel(model, driver, effect, (words) => shortened(words, 20)) + of;
    return change ? [{ ...change, label, evidence, isClear: !model.fit.precision || evidence === "clear" }] : [];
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
