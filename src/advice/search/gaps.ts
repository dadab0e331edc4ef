// Blanks and rare levels, which would cost a model rows or leave new rows without a prediction.
import type { Table } from "../../core/data/table";
import { readOutcome } from "../../core/design/outcome";
import { recodingFor } from "../../core/design/recoding";
import type { Sample } from "../../core/design/sample";
import { column, columnsOf, type Formula, withoutCat } from "../../core/formula/expression";
import { evaluateLabels, isCategorical, occurring } from "../../core/formula/labels";
import type { Frame } from "../../core/formula/source";
import { groupSums } from "../../core/numeric/groups";
import { sum } from "../../core/numeric/vectors";
import { resolve } from "../../core/settings/resolve";
import type { Decision, Specification } from "./decision";
import type { SearchTask } from "./task";

/** Losing a smaller share of the rows does less harm than filling in their blanks. */
const MANY_LOST = 0.05;
const MOST_MERGED = 20;

export function findBlanks(
  { rows, leftOut }: Sample,
  { outcome }: Formula,
  { aim, open }: SearchTask,
): { decision: Decision; isCalledFor: boolean } | undefined {
  const isOfDriver = (name: string) => !columnsOf(outcome).includes(name);
  const lost = leftOut.filter(({ kind, columns }) => kind === "missing" && columns.every(isOfDriver));
  const columns = lost.flatMap((group) => group.columns);
  const count = sum(lost.map((group) => group.count));
  const decision: Decision = { kind: "keepBlanks", columns, rows: count, change: { options: { blanks: "keep" } } };
  if (aim === "predict") return { decision, isCalledFor: true };
  if (count === 0 || !columns.every((name) => open.includes(name))) return undefined;
  return { decision, isCalledFor: count >= MANY_LOST * (count + rows.length) };
}

interface Level {
  rows: number;
  /** Of the outcome. */
  total: number;
}

function levelsOf(name: string, frame: Frame, y: Float64Array): Level[] {
  const groups = occurring(evaluateLabels(column(name), frame));
  return Array.from(groupSums(groups, y), (total, level) => ({ rows: groups.counts[level], total }));
}

function merged(levels: Level[], fewest: number): Level[] {
  const rare = levels.filter(({ rows }) => rows < fewest);
  const other = { rows: sum(rare.map(({ rows }) => rows)), total: sum(rare.map(({ total }) => total)) };
  return [...levels.filter(({ rows }) => rows >= fewest), ...(rare.length > 0 ? [other] : [])];
}

/** Merges the levels that are too rare to measure, and then any more that it takes for every effect to be finite. */
export function findRareLevels(
  table: Table,
  used: Frame,
  { formula, options }: Specification,
  { aim, open, optional }: SearchTask,
): Decision[] {
  const frame = { ...used, source: recodingFor([formula], used, options)(used.source) };
  const { estimator } = resolve(options);
  const { y } = readOutcome(table, formula.outcome, frame, estimator, options);
  const isExtreme = (mean: number) =>
    estimator.outcome === "binary" ? mean === 0 || mean === 1 : estimator.link === "log" && mean === 0;
  const factors = formula.terms
    .flat()
    .filter((part) => withoutCat(part).kind === "column" && isCategorical(part, frame.source));
  const categories = [...new Set(factors.flatMap(columnsOf))].map((name) => ({
    name,
    levels: levelsOf(name, frame, y),
  }));
  const separatingAt = (fewest: number) =>
    categories.filter(({ levels }) => merged(levels, fewest).some(({ rows, total }) => isExtreme(total / rows)));
  const least = Math.min(Math.max(Math.round(Math.sqrt(y.length) / 4), 2), MOST_MERGED);
  const tried = Array.from({ length: MOST_MERGED - least + 1 }, (_, more) => least + more);
  const merge = tried.reduce((best, next) => (separatingAt(next).length < separatingAt(best).length ? next : best));
  const touched = categories.filter(({ levels }) => levels.some(({ rows }) => rows < merge));
  const columns = touched.map(({ name }) => name);
  const merging: Decision = { kind: "mergeRare", columns, change: { options: { merge } } };
  if (aim === "explain") {
    const shortens = touched.some(({ levels }) => merged(levels, merge).length < levels.length);
    const leavesLevels = touched.every(({ levels }) => merged(levels, merge).length > 1);
    return shortens && leavesLevels && columns.every((name) => open.includes(name)) ? [merging] : [];
  }
  const without = separatingAt(merge).flatMap(({ name }) => (optional.includes(name) ? name : []));
  const leaving = without.map((name): Decision => ({ kind: "separates", column: name, change: { without: [name] } }));
  return categories.length > 0 ? [merging, ...leaving] : [];
}
