import { range } from "../../numeric/vectors";
import { numberLabel } from "../reading";
import type { NumberColumn } from "../table";
import { evidenceIn, type Way } from "../two-ways";
import { checkNoCodes, looksLikeCode } from "./codes";
import { refuseStrays } from "./kind";
import type { Survey } from "./survey";
import { checkNoFalseZeros } from "./zeros";

function decimalWay(survey: Survey, texts: number[]): Way {
  const { decimal, dropsText } = survey.answers;
  const evidence = evidenceIn(texts, (code) => survey.readings[code].values);
  if ("shown" in evidence) return evidence.shown;
  if (decimal && ("doubt" in evidence || dropsText)) return decimal === "point" ? 0 : 1;
  if ("clash" in evidence) {
    const [point, comma] = evidence.clash;
    const cause = `has a decimal point in ${survey.example(point)} but a decimal comma in ${survey.example(comma)}.`;
    survey.refuse("decimal-clash", comma, cause, "Write them all in one way.");
  }
  const [point, comma] = survey.readings[evidence.doubt].values.map(numberLabel);
  return survey.refuse(
    "decimal-doubt",
    evidence.doubt,
    `has numbers kept as text, and ${survey.example(evidence.doubt)} could be ${point} or ${comma}.`,
    `Add ${survey.typed("decimal", "point")} for ${point}, or ${survey.typed("decimal", "comma")} for ${comma}.`,
    [
      { label: `It is ${point} (decimal point)`, options: { decimal: survey.answer("point") } },
      { label: `It is ${comma} (decimal comma)`, options: { decimal: survey.answer("comma") } },
    ],
  );
}

/** One for each currency that the column's texts name. */
function currencyMarks(survey: Survey): number[] {
  const first = new Map<string, number>();
  for (const code of survey.marks("number", "dash")) {
    const { currency } = survey.readings[code];
    if (currency && !first.has(currency)) first.set(currency, code);
  }
  return [...first.values()];
}

function refuseCurrencies(survey: Survey, [one, other]: number[]): never {
  survey.refuse(
    "mixed-currencies",
    other,
    `mixes currencies: ${survey.example(one)} and ${survey.example(other)}.`,
    `Convert them to one currency, or add numbers=${survey.name} to take the amounts as they stand.`,
    [{ label: "Take the amounts as they stand", options: { numbers: [survey.name] } }],
  );
}

function refuseDash(survey: Survey, dash: number): never {
  survey.refuse(
    "dash-doubt",
    dash,
    `has a dash among amounts of money, ${survey.example(dash)}, which could mean zero or missing.`,
    `Add ${survey.typed("dash", "zero")} or ${survey.typed("dash", "missing")}.`,
    [
      { label: "A dash is zero", options: { dash: survey.answer("zero") } },
      { label: "A dash is missing", options: { dash: survey.answer("missing") } },
    ],
  );
}

/** Among 0s and 1s, TRUE and FALSE are 1 and 0. Among other numbers FALSE is an IF with no else, and TRUE a stray. */
function withBooleans(
  survey: Survey,
  values: Float64Array,
  dropsText: boolean,
): Pick<NumberColumn, "values" | "holds"> {
  const booleans = survey.marks("boolean");
  if (booleans.length === 0) return { values, holds: "numbers" };
  if (values.every((value) => value === 0 || value === 1 || Number.isNaN(value))) {
    const holds = values.every(Number.isNaN) ? "booleans" : "numbers";
    return { values: survey.withValues(booleans, (reading) => reading.values[0], values), holds };
  }
  const trues = booleans.filter((code) => survey.readings[code].values[0] === 1);
  if (trues.length > 0 && !dropsText) refuseStrays(survey, trues, "numbers");
  return { values, holds: "numbers" };
}

/** `#N/A`, other marks and codes for "not known" stay missing. */
function withEmptyAsZero(survey: Survey, values: Float64Array): Float64Array {
  const cells = survey.series.numbers.subarray(survey.body.from);
  const all = values.map((value, row) => (Number.isNaN(value) && Number.isNaN(cells[row]) ? 0 : value));
  survey.forEachMark((row, code) => {
    if (survey.text(code) !== "") all[row] = values[row];
  });
  for (const row of survey.skippedRows) all[row] = NaN;
  return all;
}

/** Reads a column of numbers. */
export function readNumbers(survey: Survey): NumberColumn {
  const { dropsText, dash } = survey.answers;
  const strays = survey.marks("text", "measure", "period", "date", "code");
  if (strays.length > 0 && !dropsText) refuseStrays(survey, strays, "numbers");
  const [currencies, dashes] = [currencyMarks(survey), survey.marks("dash")];
  if (currencies.length > 1 && !dropsText) refuseCurrencies(survey, currencies);
  if (currencies.length > 0 && dashes.length > 0 && !dash) refuseDash(survey, dashes[0]);

  const texts = survey.marks("number", "code");
  const way = decimalWay(survey, texts);
  const valued = dash === "zero" ? [...texts, ...dashes] : texts;
  const values = survey.withValues(valued, (reading) => (reading.kind === "dash" ? 0 : reading.values[way]));
  // What does not belong lies at an end, so most columns are passed over only once.
  const { min, max } = range(values);
  if ([min, max].some(looksLikeCode)) checkNoCodes(survey, values);
  if (min === 0 || max === 0) checkNoFalseZeros(survey, values);
  const all = survey.answers.empty === "zero" ? withEmptyAsZero(survey, values) : values;
  return { kind: "number", name: survey.name, errors: survey.errors(), ...withBooleans(survey, all, dropsText) };
}
