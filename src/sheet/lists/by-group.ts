import { quantilesOf } from "../../core/numeric/summaries";
import { tabulate } from "../../core/numeric/vectors";
import { counted, wholeNumber } from "../../core/text";
import { exists, type Value } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { groupModelsOf } from "../../findings/by-group";
import type { SheetPlan } from "../../plan/plan";
import type { GroupRow } from "../../tables/by-group";
import type { CoefficientRow } from "../../tables/coefficients";
import { numberText } from "../../words/figures";
import { errorWords, modelWords } from "../../words/model";
import { OutcomeWords } from "../../words/outcome";
import { decimalsFor, FORMATS, MOST_DECIMALS } from "../../words/precision";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { anySize } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { notesColumn } from "./columns";

const MOST_TERMS_SUMMED_UP = 3;

const numbersOf = (groups: GroupRow[], valueOf: (group: GroupRow) => Value | undefined): Float64Array =>
  tabulate(groups.length, (at) => {
    const value = valueOf(groups[at]);
    return exists(value) ? value : NaN;
  });

function termColumns(groups: GroupRow[], term: string, at: number): DataColumn[] {
  const [estimates, errors, ps] = (["estimate", "standardError", "p"] as const).map((key) =>
    numbersOf(groups, ({ coefficients }) => (coefficients[at] as Partial<CoefficientRow>)[key]),
  );
  const sizes = [...estimates, ...errors].map(Math.abs).filter((size) => size > 0);
  const [median = 1] = quantilesOf(sizes.length, (i) => sizes[i], [0.5]);
  const format = anySize(Math.min(decimalsFor(median, 3), MOST_DECIMALS));
  return [
    { heading: term, values: estimates, format },
    { heading: "Std. error", values: errors, format },
    { heading: "p", values: ps, format: FORMATS.p },
  ];
}

function summary({ heading, values }: DataColumn): string[] {
  const [low, median, high] = quantilesOf(values.length, (at) => values[at], [0.25, 0.5, 0.75]);
  if (median === undefined) return [];
  return [
    `${heading} has a median of ${numberText(median)}, and half of the groups lie from ${numberText(low)} to ${numberText(high)}.`,
  ];
}

export function byGroupSheet(analysis: Analysis, group: string): SheetPlan {
  const { model } = analysis;
  const words = new OutcomeWords(model);
  const { options, terms, groups, isIntercept } = groupModelsOf(analysis, group);
  const byTerm = terms.map((term, at) => termColumns(groups, term, at));
  const failed = groups.filter(({ problem }) => problem).length;
  const reasonOf = ({ problem, coefficients }: GroupRow): string | undefined =>
    problem?.cause ??
    coefficients.map((row) => ("term" in row ? row.standardError : row)).find((value) => typeof value === "object")
      ?.reason;
  const notes = notesColumn("Note", groups.length, (at) => reasonOf(groups[at]));
  const note = [
    `${modelWords(model)}, fitted anew for each of ${counted(groups.length, "group")}${failed > 0 ? `; ${wholeNumber(failed)} could not be fitted` : ""}.`,
    model.fit.precision ? `Standard errors within each group are ${errorWords(options)}.` : [],
    byTerm
      .filter((_, at) => !isIntercept(at))
      .slice(0, MOST_TERMS_SUMMED_UP)
      .flatMap(([estimates]) => summary(estimates)),
    "Among many groups the highest and lowest coefficients are partly luck, so weigh each by its standard error.",
  ];
  return dataSheet(
    sheetName(words.label, `by ${group}`),
    `${words.label}: one model for each ${group}`,
    note.flat().join(" "),
    [
      { heading: group, values: tabulate(groups.length, (at) => at), labels: groups.map(({ level }) => level) },
      { heading: "Rows", values: numbersOf(groups, ({ n }) => n), format: FORMATS.whole },
      {
        heading: model.fit.statistics().some(({ name }) => name === "r2") ? "R²" : "Pseudo R²",
        values: numbersOf(groups, ({ r2 }) => r2),
        format: FORMATS.ratio,
      },
      ...byTerm.flat(),
      ...(notes.labels?.length ? [notes] : []),
    ],
  );
}
