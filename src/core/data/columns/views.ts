import { lazy } from "../../lazy";
import { attempt } from "../../refusal";
import type { CategoryColumn, Column, NumberColumn } from "../table";
import { numbersAsCategories, readLabelColumn } from "./categories";
import { numbersAsDates, readDates } from "./dates";
import { checkNotMeasures, kindOf } from "./kind";
import { readNumbers } from "./numbers";
import type { Survey } from "./survey";
import { hasUncheckedZeros } from "./zeros";
import { readTicks } from "./ticks";

/** The ways to read one column. Each is read when first asked for, and may refuse. */
interface Views {
  column(): Column;
  numbers(): NumberColumn;
  dates(): NumberColumn;
  categories(): CategoryColumn;
  hasUncheckedZeros(): boolean;
}

function refuseLabels(survey: Survey, wanted: "numbers" | "dates"): never {
  const [first] = [...survey.marks("text", "measure"), ...survey.marks("code", "period")];
  const isCode = wanted === "numbers" && survey.readings[first].kind === "code";
  survey.refuse(
    `not-${wanted}`,
    first,
    `holds text, such as ${survey.example(first)}, where ${wanted} are needed.`,
    isCode
      ? `Add numbers=${survey.name} if these codes are numbers.`
      : `Use a column of ${wanted}${wanted === "dates" ? ", such as 2025-01-31" : ""}.`,
    isCode ? [{ label: "Read it as numbers", options: { numbers: [survey.name] } }] : undefined,
  );
}

export function viewsOf(survey: Survey): Views {
  const { dropsText, isCategories, isTicks } = survey.answers;
  const kind = isTicks ? "numbers" : kindOf(survey);

  const numbers = lazy(() => {
    if (isTicks) return readTicks(survey);
    if (kind === "labels" && !dropsText) refuseLabels(survey, "numbers");
    return kind === "dates" ? readDates(survey) : readNumbers(survey);
  });

  const dates = lazy(() => {
    const dateCells = survey.cellsWith(survey.marks("date", "period"));
    if (kind === "numbers" || (dropsText && dateCells === 0)) return numbersAsDates(numbers(), survey.answers);
    const isMostlyText = dateCells <= survey.cellsWith(survey.marks("text", "measure", "code"));
    if (kind === "labels" && isMostlyText && !dropsText) refuseLabels(survey, "dates");
    return readDates(survey);
  });

  const asShown = () => (survey.series.display?.isDate && kind === "numbers" ? dates() : numbers());

  const categories = lazy(() => {
    const read = kind === "labels" ? undefined : attempt(asShown).value;
    // A column of nothing but NA holds a region, as far as anyone can tell.
    return read?.values.some(Number.isFinite) ? numbersAsCategories(read) : readLabelColumn(survey);
  });

  const column = lazy(() => {
    if (isCategories) return categories();
    if (kind !== "labels" || dropsText) return asShown();
    checkNotMeasures(survey);
    return categories();
  });

  return { column, numbers, dates, categories, hasUncheckedZeros: () => hasUncheckedZeros(survey) };
}
