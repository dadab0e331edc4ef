import { frequenciesOf, hasBaseClass } from "../../core/model/traits";
import { sum } from "../../core/numeric/vectors";
import { classificationTable } from "../../tables/classification";
import type { Analysis } from "../analysis";
import type { Check } from "./check";

export const ROWS_PER_COEFFICIENT = { enough: 10, tooFew: 3 };
/** With this many rows to spare the estimates stand, however many coefficients there are. */
const AMPLE_DF = 100;

export interface RowSupply {
  rows: number;
  rarest?: { count: number; level: string };
  slopes: number;
  hasIntercept: boolean;
  isPerClass: boolean;
  /** Those that are absorbed. */
  groups?: number;
}

/** A yes/no model learns only as much as its rarer outcome can teach. */
function rarestClass({ model, outcome }: Analysis): RowSupply["rarest"] {
  const counts = classificationTable(model).map(sum);
  const count = Math.min(...counts);
  return { count: Math.round(count), level: outcome.classes[counts.indexOf(count)] };
}

export const enoughRows: Check<{ found: "enough" | "few" } & RowSupply> = {
  id: "rows",
  run(analysis) {
    const { model } = analysis;
    const { fit, equation } = model;
    const slopes = equation.described.filter(({ term }) => term).length;
    const rarest = analysis.outcome.isChance ? rarestClass(analysis) : undefined;
    const groups = equation.absorbed?.count;
    const rows = Math.round(sum(frequenciesOf(model) ?? [fit.n]));
    const hasIntercept = slopes < equation.described.length;
    const supply = { rows, rarest, slopes, hasIntercept, isPerClass: hasBaseClass(model.estimator), groups };
    const each = (rarest?.count ?? fit.n - (groups ?? 0)) / Math.max(slopes, 1);
    const { enough, tooFew } = ROWS_PER_COEFFICIENT;
    if (each >= enough || (!rarest && fit.df >= AMPLE_DF)) return { found: "enough", ...supply, verdict: "fine" };
    return { found: "few", ...supply, verdict: Math.min(each, fit.df) < tooFew ? "problem" : "look" };
  },
};
