// A remedy is fitted before it is offered. It must mend its check, keep what the analyst chose, and predict no worse.
import type { ModelChange } from "../../advice/remedies";
import { columnsOf, type Expression } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { fold } from "../../core/text";
import { exists } from "../../core/value";
import { errorRatio } from "../accuracy";
import { Analysis } from "../analysis";
import { askedColumns } from "../verdicts";
import { type Check, type CheckFinding, VERDICT_ORDER } from "./check";

/** The error on unseen rows, over what it was, that a remedy may come to; and what counts as a clear gain. */
const ERROR_RATIO = { most: 1.05, clearGain: 0.9 };
const MOST_OFFERED = 2;

export interface TriedRemedy {
  change: ModelChange;
  /** The typical error on unseen rows, over the present one. Absent where that cannot be measured. */
  ratio?: number;
}

type Finding = CheckFinding<{ found: string }>;

const keyOf = (term: Expression[]): string => JSON.stringify([...new Set(term.flatMap(columnsOf))].sort());

/** The columns, and sets of columns that interact, which have a figure. */
const measuredIn = ({ coefficients }: Model): string[] =>
  coefficients.flatMap(({ column, estimate }) =>
    column?.term && exists(estimate) ? keyOf(column.term.factors.map(({ expression }) => expression)) : [],
  );

/** Only the column that the remedy names may lose its figure, and never one that the question is about. */
function keepsChoices({ model, request }: Analysis, after: Model, change: ModelChange): boolean {
  const isAsked = (name: string) => askedColumns(request.goal).map(fold).includes(fold(name));
  const given = "column" in change && !isAsked(change.column) ? [JSON.stringify([change.column])] : [];
  const kept = new Set([...measuredIn(after), ...given]);
  return measuredIn(model).every((key) => kept.has(key));
}

/** The verdict is better, or it is the same and now about something else. */
function mends(before: Finding, after: Finding | undefined, ratio = 1): boolean {
  const gain = VERDICT_ORDER.indexOf(before.verdict) - VERDICT_ORDER.indexOf(after?.verdict ?? "fine");
  if (!after || gain !== 0) return gain > 0;
  return after.about !== before.about && (after.found === before.found || ratio <= ERROR_RATIO.clearGain);
}

/** Clusters decide which rows are held out together, so the present model is tested with the remedy's. */
function ratioAgainst(before: Analysis, after: Analysis): number | undefined {
  const { model, request } = before;
  const { se, cluster } = after.request.options;
  if (String(cluster) === String(request.options.cluster)) return errorRatio(before, after);
  const alike = attempt(() => new Analysis(model.table, { ...request, options: { ...request.options, se, cluster } }));
  return alike.value && errorRatio(alike.value, after);
}

function tried(analysis: Analysis, check: Check<{ found: string }>, finding: Finding, change: ModelChange) {
  const after = new Analysis(analysis.model.table, { ...analysis.request, ...change.request });
  if (!keepsChoices(analysis, after.model, change)) return [];
  const again = check.run(after);
  if (!mends(finding, again, 0)) return [];
  const isSameFit = ["robustErrors", "neweyWest", "cluster"].includes(change.kind);
  const ratio = isSameFit ? 1 : ratioAgainst(analysis, after);
  return mends(finding, again, ratio) && (ratio ?? 1) <= ERROR_RATIO.most ? [{ change, ratio }] : [];
}

/** Those of a finding's remedies that help. The best predictors come first, and among them the plainest. */
export function helpfulRemedies(analysis: Analysis, check: Check<{ found: string }>, finding: Finding): TriedRemedy[] {
  const helpful = (finding.remedies ?? []).flatMap(
    (change) => attempt(() => tried(analysis, check, finding, change)).value ?? [],
  );
  const good = ERROR_RATIO.most * Math.min(...helpful.map(({ ratio = 1 }) => ratio));
  const rank = ({ ratio = 1 }: TriedRemedy): number => Math.max(ratio, good);
  return helpful.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_OFFERED);
}
