import type { ModelChange } from "../../advice/remedies";
import type { DiagnosticName } from "../../core/estimators/diagnostic";
import type { Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { diagnosticTable } from "../../tables/diagnostics";
import type { Analysis } from "../analysis";

export const VERDICT_ORDER = ["fine", "look", "problem"] as const;

export type CheckVerdict = (typeof VERDICT_ORDER)[number];

/** Plain data: a tag for what was `found`, with its figures, and then one verdict and the remedies. */
export type CheckFinding<Found> = Found & {
  verdict: CheckVerdict;
  /** The driver or the row that is at fault, where the check looks at several. */
  about?: string | number;
  /** Not yet tried. The plainest is first. */
  remedies?: ModelChange[];
};

/** One line of "Can I trust it?", before it has words. */
export interface Check<Found extends { found: string }> {
  id: string;
  /** Nothing where the check does not apply. If it refuses, the line says why it could not be made. */
  run(analysis: Analysis): CheckFinding<Found> | undefined;
}

/** Those of the remedies that can be made. */
export const possible = (...remedies: (ModelChange | false | undefined)[]): ModelChange[] =>
  remedies.filter((remedy) => !!remedy);

/** A report makes several checks, so each takes stronger evidence than usual to raise a flag. */
export const CHECK_LEVEL = 0.01;

/** One of the textbook tests, where the model has it and it can be computed. */
export function diagnostic(
  model: Model,
  name: DiagnosticName,
): { statistic: number; p: number; size: number } | undefined {
  const found = attempt(() => diagnosticTable(model, [name])).value?.find((test) => test.name === name);
  if (!found || !exists(found.statistic)) return undefined;
  return { statistic: found.statistic, p: exists(found.p) ? found.p : NaN, size: found.size ?? NaN };
}

/** The errors are those of least squares, and there are some. */
export const hasResidualTests = ({ fit }: Model): boolean =>
  fit.leastSquares !== undefined && !fit.leastSquares.isExact && fit.df > 0 && !fit.diagnostics;
