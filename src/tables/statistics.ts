import type { Statistic } from "../core/estimators/fit";
import type { System } from "../core/model/model";
import { sum } from "../core/numeric/vectors";
import type { Value } from "../core/value";
import { overallTest, testsAbsorbedGroups } from "./tests";

export type { Statistic };

function counts({ fit, sample }: System): Statistic[] {
  const dropped = sum(sample.leftOut.map(({ count }) => count)) + sample.rows.length - fit.n;
  return [
    { name: "n", label: "Rows used", unit: "count", value: fit.n },
    { name: "dropped", label: "Rows left out", unit: "count", value: dropped },
    { name: "df", label: "Residual degrees of freedom", unit: "count", value: fit.df },
  ];
}

function overall(model: System): Statistic[] {
  const { statistic, p } = overallTest(model);
  const name = model.estimator.tests === "z" ? "Chi-square" : "F";
  const isSlopesOnly = model.design.equations[0].absorbed && !testsAbsorbedGroups(model);
  return [
    { name: "f", label: isSlopesOnly ? `${name} (listed predictors)` : name, value: statistic },
    { name: "p", label: `p of ${name}`, value: p },
  ];
}

const ORDER = ["n", "dropped", "df", "r2", "adjr2", "rmse", "f", "p", "loglik", "aic", "bic"];

export function fitStatistics(model: System): Statistic[] {
  const rank = ({ name }: Statistic) => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length);
  return [...counts(model), ...model.fit.statistics(), ...overall(model)].sort((a, b) => rank(a) - rank(b));
}

/** Undefined if the model has no statistic of that name. */
export function statistic(model: System, name: string): Value | undefined {
  const candidates = name === "f" || name === "p" ? overall(model) : [...counts(model), ...model.fit.statistics()];
  return candidates.find((candidate) => candidate.name === name)?.value;
}
