// Effects in everyday units, for every model whose coefficients are not that already.
import { hasClasses } from "../../core/model/traits";
import { exists } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { type Driver, effectsOf, moveOf } from "../../findings/drivers";
import { languageOf } from "../../guides";
import type { EffectRow } from "../../tables/effects";
import { indexEffectTable } from "../../tables/index-effects";
import { sidesOf } from "../../words/driver";
import { capitalised } from "../../words/figures";
import { type Cell, figure, headings, pValue, remark, rowsLike, text } from "../layout/cells";
import { formatFor, FORMATS, percentFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { evidenceCell, reasonsOf } from "./coefficients";

const MOST_ROWS = 60;

interface Line {
  label: string;
  driver: Driver;
  effect: EffectRow;
}

export const needsEffects = ({ model, outcome, drivers }: Analysis): boolean =>
  drivers().length > 0 &&
  (!model.fit.responses[0].isLinear ||
    outcome.toLog !== undefined ||
    drivers().some(({ terms, effects }) => terms.length > 1 || effects[0].kind === "log"));

function lineOf(analysis: Analysis, driver: Driver, effect: EffectRow): Line {
  const { size } = moveOf(analysis, driver, effect);
  const name = driver.name.startsWith("the ") ? capitalised(driver.name) : driver.name;
  return {
    driver,
    effect,
    label: size ? `${name}, up ${size}` : `${name}: ${sidesOf(analysis, driver, effect).join(" vs ")}`,
  };
}

/** The change, its interval and its p-value. */
function changeCells(analysis: Analysis, lines: Line[]): Cell[][] {
  const { outcome } = analysis;
  const changes = lines.map(({ driver, effect }) => outcome.change(effect, moveOf(analysis, driver, effect).step));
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
  const onIndex = indexEffectTable(analysis.model);
  return lines.map(({ driver, effect }) => {
    const { estimate, lower, upper } = effectsOf(driver, onIndex).find(({ term }) => term === effect.term)!;
    const { step } = moveOf(analysis, driver, effect);
    return [estimate, lower, upper].map((value) =>
      figure(exists(value) ? Math.exp(value * step) : value, (ratio) =>
        ratio > 0.01 && ratio < 100 ? FORMATS.ratio : formatFor(ratio),
      ),
    );
  });
}

function effectsTable(page: Page, analysis: Analysis, first: string, all: Line[], ratio?: string): void {
  const { outcome, level } = analysis;
  const lines = all.slice(0, MOST_ROWS);
  const ends = [`Lower ${level}`, `Upper ${level}`];
  const ratios = ratio && ratioCells(analysis, lines);
  const body = changeCells(analysis, lines).map((cells, at) => [
    text(lines[at].label),
    ...cells,
    ...(ratios ? ratios[at] : []),
    evidenceCell(analysis, lines[at].effect.p),
  ]);
  const change = outcome.isChance ? "Percentage points" : "Change";
  page.table(headings(first, change, ...ends, "p", ...(ratio ? [ratio, ...ends] : []), remark("Evidence")), body);
  page.note(
    all.length > lines.length && `Shows the first ${lines.length} of ${all.length}; OLS.EFFECTS gives them all.`,
    ...reasonsOf(lines.map(({ effect }) => effect.p)),
  );
}

export function effects(page: Page, analysis: Analysis): void {
  const { model, outcome } = analysis;
  const { ratio } = languageOf(model);
  page.note(
    `How ${hasClasses(model) ? "each chance" : outcome.subject()} differs with each driver, averaged over the rows used (average marginal effects), strongest first.`,
    ratio === "Odds ratio" && "An odds ratio multiplies the odds, not the chance: 1 is no change.",
    ratio === "Rate ratio" && "A rate ratio multiplies the expected count: 1 is no change.",
  );
  for (const { label } of model.fit.responses) {
    const lines = analysis.drivers().flatMap((driver) =>
      effectsOf(driver, analysis.allEffects())
        .filter(({ response }) => response === label)
        .map((effect) => lineOf(analysis, driver, effect)),
    );
    if (label !== undefined) page.subheading(capitalised(outcome.subject(label)));
    effectsTable(page, analysis, "Driver", lines, ratio);
  }
  for (const { focus, other, byGroup } of analysis.interactions()) {
    const lines = byGroup().flatMap(({ value, effects: held }) =>
      held
        .map((effect) => lineOf(analysis, focus, effect))
        .map((line) => ({ ...line, label: `${value}: ${line.label}` })),
    );
    if (lines.length === 0) continue;
    page.gap();
    effectsTable(
      page,
      analysis,
      `By ${other.name}${hasClasses(model) ? `, for ${outcome.subject(focus.effects[0].response)}` : ""}`,
      lines,
    );
  }
}
