// The rows that the search judges by, and its columns on them.
import type { Table } from "../../core/data/table";
import { groupsOf } from "../../core/design/equation";
import { type Outcome, readOutcome } from "../../core/design/outcome";
import { recodingFor } from "../../core/design/recoding";
import { codeTerms } from "../../core/formula/coding";
import { ColumnBuilder } from "../../core/formula/design-matrix";
import { evaluate } from "../../core/formula/evaluate";
import { column, type Expression } from "../../core/formula/expression";
import type { Frame } from "../../core/formula/source";
import { remembered } from "../../core/lazy";
import type { Groups } from "../../core/numeric/groups";
import { spreadOver } from "../../core/numeric/summaries";
import { filled, mean, times } from "../../core/numeric/vectors";
import { resolve } from "../../core/settings/resolve";
import type { Specification } from "./decision";

/** A shape that this many rows cannot show is too slight to be worth explaining. */
const MOST_ROWS = 5_000;

export interface JudgedRows {
  frame: Frame;
  /** Of the rows that the model uses, the share that is here. */
  share: number;
  outcome: Outcome;
  /** Ranks are spread from 0 to 1. */
  y: Float64Array;
  weights: Float64Array;
  /** The log of the exposure, or 0. */
  offset: Float64Array;
  /** Each has its own intercept. There is one unless some are absorbed. */
  groups: Groups;
  clusters: Groups[];
  isInTimeOrder: boolean;
  /** The same column is always the same array. */
  columnsFor(terms: Expression[][]): Float64Array[];
}

export function rowsToJudge(table: Table, used: Frame, { formula, options }: Specification): JudgedRows {
  const picked = spreadOver(used.rows.length, MOST_ROWS);
  const source = recodingFor([formula], used, options)(used.source);
  const frame = { source, rows: Int32Array.from(picked, (at) => used.rows[at]) };
  const { estimator } = resolve(options);
  const { y, outcome } = readOutcome(table, formula.outcome, frame, estimator, options);
  const sizesIn = (name?: string) => (name === undefined ? filled(picked.length, 1) : evaluate(column(name), frame));
  const weights = sizesIn(options.weights);
  const usual = mean(weights);
  const builder = new ColumnBuilder(frame);
  const known = new Map<string, Float64Array>();
  return {
    frame,
    share: picked.length / used.rows.length,
    outcome,
    y: estimator.isRanked ? y.map((rank) => rank / (outcome.levels!.length - 1)) : y,
    weights: times(
      weights.map((weight) => weight / usual),
      sizesIn(options.trials),
    ),
    offset: sizesIn(options.exposure).map(Math.log),
    groups: options.absorb
      ? groupsOf(options.absorb[0], { table, frame })
      : { codes: new Int32Array(y.length), count: 1 },
    clusters: (options.cluster ?? []).map((name) => groupsOf(name, { table, frame })),
    isInTimeOrder: options.time !== undefined || options.se === "HAC" || estimator.allowsFor.includes("time"),
    columnsFor: (terms) =>
      codeTerms(terms, true, frame)
        .columns.slice(1)
        .map((described) => remembered(known, described.name, () => builder.column(described))),
  };
}
