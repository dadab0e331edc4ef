// What blanks=keep and merge= do to the predictors. It is settled on the fitted rows, and new rows are read alike.
import { BLANK, findLevel, levelKey } from "../data/levels";
import type { CategoryColumn, Column, NumberColumn } from "../data/table";
import { ANY_LEVEL_CODE } from "../formula/design-matrix";
import { columnsOf, type Expression, type Formula, isCall, looksBack, withoutCat } from "../formula/expression";
import { isCategorical } from "../formula/labels";
import type { ColumnReaders, ColumnSource, Frame } from "../formula/source";
import { hasUnknowns } from "../formula/unknowns";
import { remembered } from "../lazy";
import { gather } from "../numeric/vectors";
import type { Options } from "../options/options";
import { namedColumns } from "../options/select";
import { fold } from "../text";

export const OTHER = "Other";

/** Wraps the readers of any rows. */
export type Recoding = (source: ColumnSource) => ColumnSource;

/**
 * The columns that are recoded. A blank that a lag reads has no indicator in the row that it affects, and an instrument
 * says nothing of a median, so those columns stay as they are. So do the outcome, a curve's, those that options name, and one
 * that is both a number and a category.
 */
function recodedColumns(formulas: Formula[], source: ColumnReaders, options: Options) {
  const factors = formulas.flatMap(({ terms }) => terms.flat());
  const spared = [
    ...[
      ...formulas.map(({ outcome }) => outcome),
      ...factors.filter((one) => looksBack(one) || hasUnknowns(one)),
    ].flatMap(columnsOf),
    ...namedColumns({ ...options, where: undefined }).map(({ column }) => column),
    ...(options.endogenous ?? []),
  ].map(fold);
  const isLevels = (factor: Expression) => withoutCat(factor).kind === "column" && isCategorical(factor, source);
  const levels = factors.filter(isLevels).flatMap(columnsOf);
  const numbers = factors.filter((factor) => !isLevels(factor) && !isCall(factor, "blank")).flatMap(columnsOf);
  const only = (names: string[], others: string[]) =>
    new Set(names.filter((name) => !spared.includes(fold(name)) && !others.includes(name)));
  return { asLevels: only(levels, numbers), asNumbers: only(numbers, levels) };
}

function medianOf({ values, holds }: NumberColumn, rows: Int32Array): number {
  const known = gather(values, rows)
    .filter((value) => !Number.isNaN(value))
    .sort();
  const middle = (known.length - 1) / 2;
  const median = (known[Math.floor(middle)] + known[Math.ceil(middle)]) / 2;
  return holds === "dates" ? Math.floor(median) : median;
}

/** An error value is no blank. */
function withBlanksAs(column: NumberColumn, median: () => number): NumberColumn {
  if (!column.values.includes(NaN)) return column;
  const fill = median();
  const values = column.values.map((value) => (Number.isNaN(value) ? fill : value));
  for (const { row } of column.errors) values[row] = NaN;
  return { ...column, values, fill };
}

/** The levels that the fitted rows are left with. Other and (blank) come last, so that neither is the default base. */
function levelsLeft({ name, codes, levels }: CategoryColumn, rows: Int32Array, options: Options): string[] {
  const { merge, blanks, base = [] } = options;
  const blank = findLevel(levels, BLANK) < 0 ? levels.length : findLevel(levels, BLANK);
  const names = [...levels, BLANK];
  const counts = new Int32Array(names.length);
  for (const row of rows) if (codes[row] >= 0 || blanks === "keep") counts[codes[row] < 0 ? blank : codes[row]]++;
  const bases = base.filter(({ column }) => fold(column) === fold(name)).map(({ value }) => findLevel(names, value));
  const other = merge === undefined ? -1 : findLevel(levels, OTHER);
  const present = [...names.keys()].filter((code) => counts[code] > 0);
  const kept = present.filter((code) => code !== other && (counts[code] >= (merge ?? 0) || bases.includes(code)));
  return [
    ...kept.filter((code) => code !== blank).map((code) => levels[code]),
    ...(kept.length < present.length ? [levels[other] ?? OTHER] : []),
    ...(kept.includes(blank) ? [BLANK] : []),
  ];
}

/** Where the fitted rows had no such level and no Other, a blank or a merged level is any of their levels. */
function inLevels(column: CategoryColumn, left: string[], { merge, blanks }: Options): CategoryColumn {
  const other = merge === undefined ? -1 : findLevel(left, OTHER);
  const levels = [...left];
  const codeOf = (level: string) => {
    const code = findLevel(left, level);
    if (code >= 0 || other >= 0) return code >= 0 ? code : other;
    return merge !== undefined || levelKey(level) === BLANK ? ANY_LEVEL_CODE : levels.push(level) - 1;
  };
  const [renumbered, blank] = [column.levels.map(codeOf), blanks === "keep" ? codeOf(BLANK) : -1];
  const codes = column.codes.map((code) => (code < 0 ? blank : renumbered[code]));
  for (const { row } of column.errors) codes[row] = -1;
  return { ...column, levels, codes };
}

/** @param fitted The rows that settle the medians and the levels, as they were given. */
export function recodingFor(formulas: Formula[], fitted: Frame, options: Options): Recoding {
  if (options.blanks !== "keep" && options.merge === undefined) return (source) => source;
  const { asLevels, asNumbers } = recodedColumns(formulas, fitted.source, options);
  const filled = new Set(options.blanks === "keep" ? asNumbers : []);
  const medians = new Map<string, number>();
  const levels = new Map<string, string[]>();
  return (given) => {
    const known = new Map<string, Column>();
    const filling = (view: "numbers" | "dates") => (name: string) => {
      if (!filled.has(name)) return given[view](name);
      const key = `${view} ${name}`;
      const median = () => remembered(medians, key, () => medianOf(fitted.source[view](name), fitted.rows));
      return remembered(known, key, () => withBlanksAs(given[view](name), median)) as NumberColumn;
    };
    const categories = (name: string) => {
      if (!asLevels.has(name)) return given.categories(name);
      const left = remembered(levels, name, () => levelsLeft(fitted.source.categories(name), fitted.rows, options));
      return remembered(known, `levels ${name}`, () =>
        inLevels(given.categories(name), left, options),
      ) as CategoryColumn;
    };
    return { ...given, numbers: filling("numbers"), dates: filling("dates"), categories, recoded: { given, filled } };
  };
}
