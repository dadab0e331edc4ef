// The sections of a forecast's details.
import { sum } from "../../core/numeric/vectors";
import type { Rehearsal } from "../../tables/forecast/outlook";
import type { Ranged } from "../../tables/forecast/project";
import { capitalised, levelText, numberText } from "../../words/figures";
import type { OutlookWords } from "../../words/outlook";
import { plainly } from "../../words/plainly";
import { timeChart } from "../charts/lines";
import { LOOKS } from "../charts/series";
import { type Cell, figure, headings, pValue, remark, rowsLike, styled, text } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { amountFormat, axisOf, driverCell, periodCell } from "./cells";

/** Beside a period's four figures. */
const MOST_DRIVERS = 4;

const bounds = ({ outlook }: OutlookWords): string[] =>
  ["Lower", "Upper"].map((end) => `${end} ${levelText(outlook.level)}`);

const rangeCells = (
  { forecast, lower, upper }: Ranged,
  scale: number,
  format: string | ((size: number) => string),
): Cell[] => [forecast, lower, upper].map((value) => figure(scale * value, format));

export function comingPeriods(page: Page, words: OutlookWords, dateOffset: number): void {
  const { coming, total, times, spacing, series } = words.outlook;
  const format = amountFormat(words);
  const inputs = series.length === 1 ? series[0].inputs.slice(0, MOST_DRIVERS) : [];
  const rows = coming.map((one, at) => [
    periodCell(words, times[at], dateOffset),
    ...rangeCells(one, words.perPeriod, format),
    figure(words.perPeriod * sum(series.map(({ pattern }) => pattern[at])), format),
    ...inputs.map(({ name, values: { [at]: given } }) =>
      styled(driverCell(words, name, given.value), { align: "right", italic: given.from !== "row" }),
    ),
  ]);
  const last = [text(words.summary), ...rangeCells(total, words.overall, format)].map((cell) =>
    styled(cell, STYLES.subheading),
  );
  page.table(
    headings(capitalised(spacing), "Forecast", ...bounds(words), "Pattern alone", ...inputs.map(({ name }) => name)),
    rows,
    [last],
  );
  page.note(
    "The pattern is the trend, seasons and drivers; the forecast adds what carries over from recent values.",
    times.length > 1 && "The last range is narrower than the others put together, since errors partly cancel.",
    inputs.some(({ values }) => values.some(({ from }) => from !== "row")) && "Values in italics are assumed.",
    ...words.driverNotes(),
  );
}

export function eachSeries(page: Page, words: OutlookWords): void {
  const { units, times } = words.outlook;
  const scale = words.isAveraged ? 1 / times.length : 1;
  const rows = units.map(({ name = "", forecast }) => [
    text(name),
    ...("reason" in forecast
      ? [remark(plainly(forecast.reason), STYLES.muted)]
      : rangeCells(forecast.total, scale, words.units.format)),
  ]);
  page.table(headings(words.panel ?? "", words.summary, ...bounds(words), remark("")), rows);
}

export function rehearsals(page: Page, words: OutlookWords, dateOffset: number): void {
  const { backtest, past } = words.outlook;
  if (!backtest) return page.note("The past is too short to try the forecast on.");
  const format = amountFormat(words);
  const row = (one: Rehearsal): Cell[] => {
    const scale = words.perPeriod / (words.isAveraged ? one.periods.length : 1);
    const added = (part: "actual" | "forecast" | "repeated") =>
      figure(scale * sum(one.periods.map((each) => each[part])), format);
    const from = past.findLast(({ period }) => period <= one.origin) ?? past[0];
    const sides = (["forecast", "repeated"] as const).flatMap((by) => [
      added(by),
      text(words.offBy(one, by), STYLES.right),
    ]);
    return [periodCell(words, from.time, dateOffset), added("actual"), ...sides];
  };
  page.table(
    headings("With the past up to", "Actual", "Forecast", "Off by", "Repeating", "Off by"),
    backtest.rehearsals.map(row),
  );
  page.note(
    `Each row is the ${words.summary.toLowerCase()} of the next ${words.periods(backtest.reach)}, forecast afresh from the rows up to then, beside ${words.repeating}.`,
  );
}

export const scaleNote = (name: string): string => `In logs the outcome is ln(${name}), so 0.05 is about 5%.`;

export function forecastCoefficients(page: Page, words: OutlookWords): void {
  const { series, outcome } = words.outlook;
  const [{ coefficients, isLogged, carryOver }] = series;
  const all = coefficients();
  const cellsLike = rowsLike(all.map(({ standardError }) => standardError));
  const rows = all.map((one) => [
    text(words.coefficient(one)),
    ...[one.estimate, one.standardError, one.lower, one.upper].map(cellsLike(one.standardError)),
    pValue(one.kind === "driver" ? one.p : undefined),
  ]);
  page.table(headings(isLogged ? `ln(${outcome})` : outcome, "Coefficient", "Std. error", ...bounds(words), "p"), rows);
  page.note(
    "A coming period's pattern is the level, plus the trend for each period ahead, its season, and each driver's value times its coefficient.",
    isLogged && scaleNote(outcome),
    "The trend and the seasons are shrunk towards 0 as far as the past leaves them in doubt.",
    `Errors carry over as ARMA(1,1), on average with φ = ${numberText(carryOver.phi, 2)} and θ = ${numberText(carryOver.theta, 2)}.`,
  );
}

export function pastChart(page: Page, words: OutlookWords, dateOffset: number): void {
  const { past, outcome } = words.outlook;
  if (past.length < 2) return page.note("The series have too few periods in common to chart.");
  const line = (part: "actual" | "fitted") => past.map((one) => words.perPeriod * one[part]);
  const chart = timeChart(page.workings, {
    title: `${outcome} and its pattern`,
    ...axisOf(
      words,
      past.map(({ time }) => time),
      dateOffset,
    ),
    lines: [
      { name: "Actual", values: line("actual"), look: LOOKS.grey },
      { name: "Pattern alone", values: line("fitted"), look: LOOKS.curve },
    ],
  });
  const caption =
    "Long runs above or below the pattern are what the carry-over allows for. A lone spike may be an error in the data.";
  page.figures([{ chart, caption, isWide: true, height: 260 }]);
}
