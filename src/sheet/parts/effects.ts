// Effects in everyday units, for every model whose coefficients are not that already.
import { hasClasses } from "../../core/model/traits";
import { exists } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import { type Effect, judgedEffects } from "../../findings/effects";
import { roundSteps } from "../../findings/steps";
import { languageOf } from "../../guides";
import { effectsOf } from "../../tables/movers";
import { stepEffectTable } from "../../tables/step-effects";
import { droppedLine } from "../../words/dropped";
import { evidenceKey } from "../../words/evidence";
import { capitalised, confidenceText } from "../../words/figures";
import { driverName, heldWhere, moveLabel } from "../../words/moves";
import { OutcomeWords } from "../../words/outcome";
import { formatFor, FORMATS } from "../../words/precision";
import { type Cell, figure, headings, pValue, remark, rowsLike, text } from "../layout/cells";
import { percentFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { evidenceCell, reasonsOf } from "./coefficients";

const MOST_ROWS = 60;

interface Line {
  label: string;
  driver: Driver;
  effect: Effect;
}

export const needsEffects = ({ model, outcome, drivers }: Analysis): boolean =>
  drivers().length > 0 &&
  (!model.fit.responses[0].isLinear ||
    outcome.toLog !== undefined ||
    outcome.isUndone ||
    drivers().some(({ terms, expression }) => terms.length !== 1 || terms[0].factors[0].expression !== expression));

const lineOf = ({ model }: Analysis, driver: Driver, effect: Effect): Line => ({
  driver,
  effect,
  label: moveLabel(model, driver, effect),
});

/** The change, its interval and its p-value. */
function changeCells(analysis: Analysis, lines: Line[]): Cell[][] {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  const changes = lines.map(({ effect }) => words.change(effect));
  const points = outcome.isChance ? 100 : 1;
  const sizes = changes.map((change) => change && change.like * points);
  const cellsLike = rowsLike(sizes);
  return changes.map((change, at) => {
    const { effect } = lines[at];
    const amounts = [change?.estimate, ...(change?.interval ?? [undefined, undefined])];
    const cells = amounts.map((value = NaN) =>
      outcome.toLog ? figure(value, percentFormat(value, change?.like)) : cellsLike(sizes[at])(value * points),
    );
    return [...cells, pValue(effect.p)];
  });
}

/** Odds ratios or rate ratios, for the same moves. */
function ratioCells(analysis: Analysis, lines: Line[]): Cell[][] {
  const onIndex = stepEffectTable(analysis.model, "index", roundSteps(analysis.model));
  return lines.map(({ driver, effect }) => {
    const { estimate, lower, upper } = effectsOf(driver, onIndex).find(({ term }) => term === effect.term)!;
    return [estimate, lower, upper].map((value) =>
      figure(exists(value) ? Math.exp(value) : value, (ratio) =>
        ratio > 0.01 && ratio < 100 ? FORMATS.ratio : formatFor(ratio),
      ),
    );
  });
}

function effectsTable(page: Page, analysis: Analysis, first: string, all: Line[], ratio?: string): void {
  const { model, outcome } = analysis;
  const level = confidenceText(model);
  const lines = all.slice(0, MOST_ROWS);
  const ends = [`Lower ${level}`, `Upper ${level}`];
  const ratios = ratio && ratioCells(analysis, lines);
  const body = changeCells(analysis, lines).map((cells, at) => [
    text(lines[at].label),
    ...cells,
    ...(ratios ? ratios[at] : []),
    evidenceCell(lines[at].effect.evidence),
  ]);
  const change = outcome.isChance ? "Percentage points" : "Change";
  page.table(headings(first, change, ...ends, "p", ...(ratio ? [ratio, ...ends] : []), remark("Evidence")), body);
  page.note(
    all.length > lines.length && `Shows the first ${lines.length} of ${all.length}.`,
    ...evidenceKey(lines.map(({ effect }) => effect)),
    ...reasonsOf(lines.flatMap(({ effect }) => (exists(effect.estimate) ? effect.p : []))),
    lines.some(({ effect }) => !exists(effect.estimate)) && droppedLine(model),
  );
}

export function effects(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  const words = new OutcomeWords(model);
  const { ratio } = languageOf(model);
  page.note(
    `The change in ${hasClasses(model) ? "each chance" : words.subject()} with each driver, strongest first. Each is the difference between two predictions, averaged over the rows used.`,
    model.estimator.link === "logit" && "An odds ratio multiplies the odds, not the chance: 1 is no change.",
    model.estimator.link === "log" && "A rate ratio multiplies the expected value: 1 is no change.",
  );
  for (const { label } of model.fit.responses) {
    const lines = analysis.drivers().flatMap((driver) =>
      judgedEffects(model, driver, analysis.allEffects())
        .filter(({ response }) => response === label)
        .map((effect) => lineOf(analysis, driver, effect)),
    );
    if (label !== undefined) page.subheading(capitalised(words.subject(label)));
    effectsTable(page, analysis, "Driver", lines, ratio);
  }
  for (const { focus, other, byGroup } of analysis.interactions()) {
    const lines = byGroup().flatMap(({ value, effects: held }) =>
      held
        .map((effect) => lineOf(analysis, focus, effect))
        .map((line) => ({ ...line, label: `${line.label}, ${heldWhere(model, other, value)}` })),
    );
    if (lines.length === 0) continue;
    page.gap();
    effectsTable(
      page,
      analysis,
      `By ${driverName(model, other)}${hasClasses(model) ? `, for ${words.subject(focus.effects[0].response)}` : ""}`,
      lines,
    );
  }
}
