// The cells of OLS.FORECAST. This file and the forecaster are downloaded when it is first used.
import { quoteName } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import { unquoted } from "../../core/options/quoting";
import { refuse } from "../../core/refusal";
import { fold, listed, quote, wholeNumber } from "../../core/text";
import { type Forecast, forecastAhead, MOST_PERIODS } from "../../tables/forecast/forecast";
import type { Arguments, Grid } from "../protocol";
import { requiredText } from "./arguments";
import { readGiven } from "./given-model";

function periodsIn(text: string): number {
  const count = Number(text);
  if (Number.isInteger(count) && count >= 1 && count <= MOST_PERIODS) return count;
  const cure = `Give how many periods to forecast, from 1 to ${wholeNumber(MOST_PERIODS)}.`;
  return refuse("argument", `The argument periods cannot be ${quote(text)}.`, cure);
}

/** What was assumed of drivers that have no coming value. */
function heldNotes({ units }: Forecast): Grid {
  const notes = units.flatMap(({ forecast }) =>
    ("inputs" in forecast ? forecast.inputs : []).flatMap(({ name, values }) => {
      const held = values.find(({ from }) => from === "held" || from === "repeated");
      if (!held) return [];
      const own = held.from === "held" ? `is held at ${held.value}` : "repeats its last cycle";
      return `Where it has no coming value, ${name} ${units.length > 1 ? "goes on as is usual in each series" : own}.`;
    }),
  );
  return [...new Set(notes)].map((note) => [note]);
}

export function forecastGrid([y, x, periods]: Arguments, options: Options): Grid {
  const count = periodsIn(requiredText(periods, "periods"));
  const { table, formula } = readGiven(y, x, options);
  const isName = !formula.includes("~") || table.names.some((name) => fold(name) === fold(formula));
  const whole = table.names.find((name) => fold(name) === fold(unquoted(formula)));
  const result = forecastAhead(table, isName ? `${whole ? quoteName(whole) : formula} ~ 1` : formula, count, options);
  const { times, label, units, all } = result;
  const rowsOf = (made: NonNullable<typeof all> | { reason: string }, name?: string): Grid =>
    [...times.map(label), "Total"].map((period, at) => {
      const one = "reason" in made ? { forecast: made, lower: made, upper: made } : (made.coming.at(at) ?? made.total);
      return [period, one.forecast, one.lower, one.upper, ...(name === undefined ? [] : [name])];
    });
  const lacking = units.filter(({ forecast }) => "reason" in forecast).map(({ name }) => name!);
  return [
    ["Period", "Forecast", "Lower", "Upper", ...(all ? [table.names[table.indexOf(options.panel!)]] : [])],
    ...units.flatMap(({ name, forecast }) => rowsOf(forecast, name)),
    ...(all ? rowsOf(all, lacking.length > 0 ? `All but ${listed(lacking, "and", 4)}` : "All") : []),
    ...heldNotes(result),
  ];
}
