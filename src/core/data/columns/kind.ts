import type { Fix } from "../../refusal";
import { counted } from "../../text";
import { numberLabel } from "../reading";
import type { Survey } from "./survey";

type Kind = "numbers" | "dates" | "labels";

/** More different values than this are a scale, and no longer a few labels that happen to be numbers. */
const FEW_VALUES = 5;
/** Beyond this many, levels that look like quantities are taken for a mistake. */
const MANY_LEVELS = 20;
/** 1927 to 2100. Other numbers beside dates kept as text are not dates. */
const PLAUSIBLE_SERIALS = { from: 10_000, to: 73_415 };

/** Stands for a number that is not given: `<0.5`, `(D)`, `[x]`, `*`. */
const WITHHELD = /^(?:[<>≤≥]=? ?[\d.,]+|[([]\p{L}{1,2}[)\]]|[^\p{L}\d]+)$/u;

const realCount = ({ numbers }: Survey): number =>
  numbers.reduce((count, value) => count + Number(!Number.isNaN(value)), 0);

/** The different numbers in the column, those kept as text included, until there are more than `enough`. */
function someValues(survey: Survey, enough: number): number[] {
  const values = new Set<number>();
  for (const value of survey.numbers) if (!Number.isNaN(value) && values.add(value).size > enough) break;
  for (const code of survey.marks("number")) values.add(survey.readings[code].values.find(Number.isFinite) ?? NaN);
  return [...values];
}

/** Whether the numbers among a column's texts are a measured quantity, which must not become indicators. */
function hasScale(survey: Survey, distinctTexts: number): boolean {
  const values = someValues(survey, Math.max(distinctTexts, MANY_LEVELS));
  const signs = [values.length > FEW_VALUES, values.length > distinctTexts, !values.every(Number.isInteger)];
  return signs.filter(Boolean).length >= 2;
}

/** Codes have one width. A few with leading zeros among many shorter or fractional numbers may be slips of typing. */
function areCodes(survey: Survey, codes: number[], numberCells: number): boolean {
  if (survey.cellsWith(codes) >= numberCells) return true;
  const width = codes.reduce((least, code) => Math.min(least, survey.text(code).length), Infinity);
  const values = someValues(survey, 1000);
  return (
    values.length <= FEW_VALUES ||
    values.every((value) => Number.isInteger(value) && numberLabel(value).length >= width)
  );
}

/** What most of the column is. Cells of another kind are then strays. */
export function kindOf(survey: Survey): Kind {
  const texts = survey.marks("text", "measure", "period");
  const [codes, dates] = [survey.marks("code"), survey.marks("date")];
  if (texts.length + codes.length + dates.length === 0) return "numbers";
  const numberCells = realCount(survey) + survey.cellsWith(survey.marks("number"));
  const [textCells, dateCells] = [survey.cellsWith(texts), survey.cellsWith(dates)];
  if (codes.length > 0 && areCodes(survey, codes, numberCells)) return "labels";
  const areMarks = numberCells > 0 && texts.every((code) => WITHHELD.test(survey.text(code)));
  if (textCells > 0 && textCells >= numberCells + dateCells && !areMarks && !hasScale(survey, texts.length))
    return "labels";
  if (dateCells === 0) return "numbers";
  const areSerials = !survey.numbers.some((value) => value < PLAUSIBLE_SERIALS.from || value > PLAUSIBLE_SERIALS.to);
  return areSerials && dateCells >= survey.cellsWith(survey.marks("number")) ? "dates" : "numbers";
}

export const asCategories = ({ name }: Survey): Fix => ({
  label: "Treat it as categories",
  options: { categories: [name] },
});

/** Refuses text in a column of numbers or dates. */
export function refuseStrays(survey: Survey, strays: number[], kind: "numbers" | "dates"): never {
  const { name } = survey;
  const more = survey.cellsWith(strays) - 1;
  const [first] = strays;
  const leaveOut = survey.readings[first].kind === "code" ? "Read it as numbers" : "Leave out the rows with text";
  const isFew =
    strays.length + someValues(survey, MANY_LEVELS).length <= MANY_LEVELS || survey.readings[first].kind === "code";
  survey.refuse(
    "stray-text",
    first,
    `holds ${kind}, but also the text ${survey.example(first)}${more > 0 ? ` and ${counted(more, "other cell")} of text` : ""}.`,
    `Correct it, or add numbers=${name} to leave out rows with text${isFew ? `, or categories=${name} if these are labels` : ""}.`,
    [{ label: leaveOut, options: { numbers: [name] } }, ...(isFew ? [asCategories(survey)] : [])],
  );
}

/** Refuses labels that are really quantities with a unit (12 kg, 13.5 kg), which would make an indicator each. */
export function checkNotMeasures(survey: Survey): void {
  const measures = survey.marks("measure");
  if (measures.length <= MANY_LEVELS || measures.length < survey.marks("text").length) return;
  const units = new Set(measures.map((code) => survey.text(code).replace(/[\d., -]/g, "")));
  if (units.size > 3) return;
  survey.refuse(
    "numbers-with-units",
    measures[0],
    `holds numbers with a unit, such as ${survey.example(measures[0])}, so they are text.`,
    `Remove the unit from the cells, or add categories=${survey.name} if these are labels.`,
    [asCategories(survey)],
  );
}
