import type { Remedy } from "../../advice/request";
import type { DiagnosticName } from "../../core/estimators/diagnostic";
import type { Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { diagnosticTable } from "../../tables/diagnostics";
import type { TrustLine } from "../../words/checks/trust-line";
import type { Analysis } from "../analysis";

export type Finding = Pick<TrustLine, "verdict" | "why" | "advice"> & { remedies?: (Remedy | false | undefined)[] };

/** One line of "Can I trust it?". */
export interface Check {
  id: string;
  title: string;
  /** Nothing where the check does not apply. If it refuses, the line says why it could not be made. */
  run(analysis: Analysis): Finding | undefined;
}

export const fine = (why: string): Finding => ({ verdict: "fine", why });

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
