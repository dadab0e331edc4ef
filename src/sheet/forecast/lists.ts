// With many series: each one's periods, and each one's coefficients.
import type { SheetPlan } from "../../plan/plan";
import { capitalised, levelText } from "../../words/figures";
import type { OutlookWords } from "../../words/outlook";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { anySize } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { notesColumn } from "../lists/columns";
import { scaleNote } from "./details";

/** Makes the columns of a list with these rows. */
const columnsOf = <Row>(rows: Row[]) => ({
  words: (heading: string, of: (row: Row) => string | undefined) =>
    notesColumn(heading, rows.length, (at) => of(rows[at])),
  numbers: (heading: string, of: (row: Row) => number, format?: string): DataColumn => ({
    heading,
    values: Float64Array.from(rows, of),
    format,
  }),
});

function periodsSheet({ outlook, panel = "", units }: OutlookWords): SheetPlan {
  const { series, times, outcome, spacing, label, level, total } = outlook;
  const rows = series.flatMap((one) => one.coming.map((ranged, at) => ({ ...ranged, one, at })));
  const { words, numbers } = columnsOf(rows);
  const format = units.format(total.forecast / rows.length);
  const drivers = [...new Set(series.flatMap(({ inputs }) => inputs.map(({ name }) => name)))].map((name) => {
    const valueOf = ({ one, at }: (typeof rows)[number]) =>
      one.inputs.find((input) => input.name === name)?.values[at].value;
    return rows.some((row) => typeof valueOf(row) === "string")
      ? words(name, (row) => valueOf(row)?.toString())
      : numbers(name, (row) => Number(valueOf(row)));
  });
  const note = `A ${spacing} should fall between Lower and Upper ${levelText(level)} of the time. Forecasts can be added up, and ranges cannot.`;
  return dataSheet(sheetName(outcome, `by ${panel}`), `The forecast of ${outcome}, row by row`, note, [
    words(panel, ({ one }) => one.name),
    words(capitalised(spacing), ({ at }) => String(label(times[at]))),
    numbers("Forecast", ({ forecast }) => forecast, format),
    numbers("Lower", ({ lower }) => lower, format),
    numbers("Upper", ({ upper }) => upper, format),
    ...drivers,
  ]);
}

function modelsSheet(outlookWords: OutlookWords): SheetPlan {
  const { outlook, panel = "" } = outlookWords;
  const { words, numbers } = columnsOf(
    outlook.series.flatMap((one) => one.coefficients().map((term) => ({ one, term }))),
  );
  const parts = { estimate: "Coefficient", standardError: "Std. error", lower: "Lower", upper: "Upper" } as const;
  return dataSheet(
    sheetName(outlook.outcome, "models"),
    `${outlook.outcome}: one model for each ${panel}`,
    scaleNote(outlook.outcome),
    [
      words(panel, ({ one }) => one.name),
      words("Scale", ({ one }) => (one.isLogged ? "Logs" : "Plain")),
      words("Term", ({ term }) => outlookWords.coefficient(term)),
      ...(Object.keys(parts) as (keyof typeof parts)[]).map((part) =>
        numbers(parts[part], ({ term }) => term[part], anySize(4)),
      ),
    ],
  );
}

export const seriesSheets = (words: OutlookWords): SheetPlan[] => [periodsSheet(words), modelsSheet(words)];
