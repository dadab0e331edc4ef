import { offers } from "../../core/covariance/kinds";
import type { Model } from "../../core/model/model";
import { quantilesOf } from "../../core/numeric/summaries";
import { tabulate } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { counted, fold, wholeNumber } from "../../core/text";
import { exists, type Value } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import type { SheetPlan } from "../../plan/plan";
import { type GroupRow, groupTable } from "../../tables/by-group";
import type { CoefficientRow } from "../../tables/coefficients";
import { numberText } from "../../words/figures";
import { type DataColumn, dataSheet } from "../layout/data-sheet";
import { anySize, decimalsFor, FORMATS, MOST_DECIMALS } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { modelWords } from "../parts/heading";
import { notesColumn } from "./columns";

const MOST_TERMS_SUMMED_UP = 3;

/** Within one group its column is constant, so it can be no cluster, series or absorbed category there. */
function optionsWithin({ options, estimator }: Model, group: string): Options {
  const unlessGroup = (name?: string): string | undefined =>
    name !== undefined && fold(name) === fold(group) ? undefined : name;
  const cluster = options.cluster?.filter(unlessGroup) ?? [];
  const within = {
    ...options,
    cluster: cluster.length > 0 ? cluster : undefined,
    panel: unlessGroup(options.panel),
    absorb: unlessGroup(options.absorb),
  };
  if (cluster.length > 0 || !options.cluster?.length) return within;
  return { ...within, se: options.time !== undefined && offers(estimator, "HAC") ? "HAC" : "robust" };
}

function errorWords({ cluster, se = "classical" }: Options): string {
  return cluster ? `clustered by ${cluster.join(" and ")}` : se === "HAC" ? "Newey-West (HAC)" : se;
}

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

export function byGroupSheet({ model, outcome, request }: Analysis, group: string): SheetPlan {
  const options = optionsWithin(model, group);
  const { terms, groups } = groupTable(model.table, request.formula, options, group);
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
      .filter(([{ heading }]) => heading !== "Intercept")
      .slice(0, MOST_TERMS_SUMMED_UP)
      .flatMap(([estimates]) => summary(estimates)),
    "Among many groups the highest and lowest coefficients are partly luck, so weigh each by its standard error.",
  ];
  return dataSheet(
    sheetName(outcome.label, `by ${group}`),
    `${outcome.label}: one model for each ${group}`,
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
