import type { Term } from "../../core/formula/coding";
import type { Estimate } from "../../core/inference/estimates";
import type { Model } from "../../core/model/model";
import { hasBase, isCurve, isPlainLeastSquares } from "../../core/model/traits";
import { exists, type Value } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import type { Evidence, Judged } from "../../findings/evidence";
import { tieOf } from "../../findings/system";
import { languageOf } from "../../guides";
import type { CoefficientRow } from "../../tables/coefficients";
import { EVIDENCE_LABELS, evidenceKey } from "../../words/evidence";
import { confidenceText, named } from "../../words/figures";
import { notesOf } from "../../words/model";
import { columnHeading, levelHeading } from "../../words/names";
import { plainly } from "../../words/plainly";
import { formatFor, FORMATS, telling } from "../../words/precision";
import {
  type Cell,
  figure,
  headings,
  pValue,
  remark,
  rowsLike,
  testStatistic,
  text,
  whole,
  wide,
} from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { accuracyTable } from "./accuracy";

const MOST_REASONS = 4;
/** The term and its coefficient. */
const WITHOUT_ERRORS = 2;

/** Why some of a table's numbers do not exist. */
export function reasonsOf(values: (Value | undefined)[]): string[] {
  const reasons = [...new Set(values.flatMap((value) => (value === undefined || exists(value) ? [] : value.reason)))];
  return reasons
    .slice(0, MOST_REASONS)
    .map(plainly)
    .map((reason, at) => (at === 0 ? `n/a: ${reason}` : reason));
}

export const evidenceCell = (evidence: Evidence): Cell =>
  remark(EVIDENCE_LABELS[evidence], evidence === "clear" ? STYLES.subheading : STYLES.muted);

export const estimateHeadings = ({ model }: Analysis, first: string): Cell[] =>
  headings(
    first,
    "Coefficient",
    "Std. error",
    model.estimator.tests,
    "p",
    `Lower ${confidenceText(model)}`,
    `Upper ${confidenceText(model)}`,
    remark("Evidence"),
  );

/** Makes the cells of a table of estimates, after its first. A row's four amounts share their decimals. */
export function estimateCells(rows: Estimate[]): (row: Estimate) => Cell[] {
  const sizeOf = ({ estimate, standardError }: Estimate): Value =>
    exists(estimate) && exists(standardError) && standardError > 0 ? telling(estimate, standardError) : estimate;
  const cellsLike = rowsLike(rows.map(sizeOf));
  return (row) => {
    const amount = cellsLike(sizeOf(row));
    return [
      amount(row.estimate),
      amount(row.standardError),
      testStatistic(row.statistic),
      pValue(row.p),
      amount(row.lower),
      amount(row.upper),
    ];
  };
}

/** Powers and logs of one variable stand together. */
function byVariable(rows: Judged<CoefficientRow>[], { coding }: Model): Judged<CoefficientRow>[] {
  const keyOf = ({ factors }: Term): string => JSON.stringify(factors.map(({ variables }) => variables));
  const keys = coding.terms.map(keyOf);
  const rank = ({ column }: CoefficientRow): number =>
    column?.term ? keys.indexOf(keyOf(column.term)) : column ? -1 : keys.length;
  return rows
    .map((row) => ({ row, rank: rank(row) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ row }) => row);
}

/** The levels of a category form a group, led by its base; so does each run of other terms. */
function groupsOf(analysis: Analysis, rows: Judged<CoefficientRow>[], cellsOf: (row: Estimate) => Cell[]): Cell[][][] {
  const { model } = analysis;
  const groups: Cell[][][] = [];
  let last: Term | undefined;
  for (const row of byVariable(rows, model)) {
    const term = row.column?.term;
    const category = term?.factors.some(({ levels }) => levels) ? term : undefined;
    if (groups.length === 0 || category !== last) {
      const [factor, ...others] = category?.factors ?? [];
      const isBased = factor && others.length === 0 && hasBase(model, factor);
      groups.push(
        isBased
          ? [[text(levelHeading(model, factor, factor.base!)), text("base", { ...STYLES.muted, ...STYLES.right })]]
          : [],
      );
    }
    groups[groups.length - 1].push([
      text(row.column ? columnHeading(model, row.column) : row.term),
      ...cellsOf(row),
      evidenceCell(term ? row.evidence : "untested"),
    ]);
    last = category;
  }
  return groups;
}

export function coefficients(page: Page, analysis: Analysis): void {
  const { model, outcome } = analysis;
  const all = analysis.coefficients();
  const cellsOf = estimateCells(all);
  for (const { label, first: start } of model.fit.indices) {
    const first = label === undefined ? "Term" : `${named(label)} against ${named(outcome.classes[0])}`;
    if (start > 0) page.gap();
    const groups = groupsOf(
      analysis,
      all.filter((row) => row.indexLabel === label),
      cellsOf,
    );
    const columns = model.fit.precision ? Infinity : WITHOUT_ERRORS;
    page.table(
      estimateHeadings(analysis, first).slice(0, columns),
      ...groups.map((group) => group.map((cells) => cells.slice(0, columns))),
    );
  }
  const shared = model.formula.among?.before.length === 0 ? tieOf(model)!.shared : [];
  if (shared.length > 0) {
    page.gap();
    page.table(
      estimateHeadings(analysis, "Across the equations"),
      shared.map((row) => [text(row.term), ...estimateCells(shared)(row)]),
    );
  }
  page.note(
    isCurve(model) && "The unknowns are named as in the formula, and are not changes per unit.",
    `For one more unit of a term, or for a level against its base, the coefficient is the change in ${languageOf(model).index ?? model.outcome.label}.`,
    analysis.drivers().some(({ terms }) => terms.length > 1) &&
      `Terms of a curve or an interaction work together, so read those under "Effects".`,
    ...evidenceKey(all.filter(({ column }) => column?.term)),
    ...notesOf(model),
    ...reasonsOf(all.filter(({ estimate }) => model.fit.precision && exists(estimate)).map(({ p }) => p)),
  );
  fitFigures(page, analysis);
  page.gap();
  accuracyTable(page, analysis);
}

/** The overall test has a section of its own, and the measures of accuracy a table. */
const TOLD_ELSEWHERE = ["f", "p", "r2", "rmse", "mae", "correct"];

/** In two columns. */
function fitFigures(page: Page, analysis: Analysis): void {
  const { model, predicted } = analysis;
  // Any other R² is of logs, or of rows that were weighted or filtered, and would not be the report's own.
  const isOwnScale = isPlainLeastSquares(model) && model.outcome.expression === predicted;
  const cells = analysis
    .statistics()
    .filter(({ name }) => !TOLD_ELSEWHERE.includes(name) && (isOwnScale || (name !== "adjr2" && name !== "withinr2")))
    .map(({ name, label, value, unit }) => {
      const shown =
        unit === "count"
          ? whole(value)
          : unit === "share"
            ? figure(value, FORMATS.share)
            : figure(value, (size) => formatFor(size, name.endsWith("r2") ? 3 : 4));
      return { label, shown };
    });
  const half = Math.ceil(cells.length / 2);
  const rows = cells.slice(0, half).map(({ label, shown }, at) => {
    const beside = cells[half + at];
    return [text(label), shown, ...(beside ? [text(beside.label, { align: "left", indent: 3 }, 4), beside.shown] : [])];
  });
  page.gap();
  page.table([wide("Fit")], rows);
}
