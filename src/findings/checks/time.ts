import { type ModelChange, modelChange, switchModel } from "../../advice/remedies";
import { call, column, looksBack } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { errorsAllowFor } from "../../core/model/traits";
import { attempt } from "../../core/refusal";
import { fold } from "../../core/text";
import { withTerm } from "../../tables/added-term";
import { type Check, CHECK_LEVEL, diagnostic, hasResidualTests, possible } from "./check";
import { missedCycle } from "./seasons";

/** The correlation of each error with the one before it. Standard errors allow for only part of a strong one. */
const CORRELATION = { matters: 0.2, strong: 0.5, drifting: 0.9 };

export interface Lingering {
  correlation: number;
  isStrong: boolean;
  isDrifting: boolean;
}

type Found = { found: "modelAllows" | "none" } | ({ found: "allowedFor" | "partlyAllowedFor" | "ignored" } & Lingering);

/** What the wizard gives a series: the carry-over, with the trend and the seasons that it could be mistaken for. */
function overTime(model: Model): ModelChange | undefined {
  const { table, options, formula, coding } = model;
  const { time } = options;
  const isDated = time !== undefined && attempt(() => table.dates(table.indexOf(time))).value?.holds === "dates";
  const hasTrend = coding.factors.some(({ variables, levels }) => !levels && variables.includes(time!));
  const cycle = missedCycle(model);
  const added = [
    ...(isDated && !hasTrend ? [{ name: "trend", term: call("trend", column(time)) }] : []),
    ...(cycle ? [{ name: cycle.cycle, term: cycle.term }] : []),
  ];
  const switched = switchModel(
    model,
    "arma",
    added.reduce((wider, { term }) => withTerm(wider, term), formula),
  );
  return switched && { kind: "overTime", added: added.map(({ name }) => name), request: switched.request };
}

export const carryOverInTime: Check<Found> = {
  id: "time",
  run({ model }) {
    const { options, formula, estimator } = model;
    if (estimator.allowsFor.includes("time")) return { found: "modelAllows", verdict: "fine" };
    const errorsAllow = errorsAllowFor(model, "time");
    const isOrdered =
      options.time !== undefined || errorsAllow || [formula.outcome, ...formula.terms.flat()].some(looksBack);
    if (!isOrdered || !hasResidualTests(model)) return undefined;
    const [test, pairs] = (["Breusch-Godfrey", "Durbin-Watson"] as const).map((name) =>
      diagnostic({ ...model, options: { ...options, lags: 1 } }, name),
    );
    if (!test || !pairs) return undefined;
    const correlation = pairs.size;
    if (test.p >= CHECK_LEVEL || Math.abs(correlation) < CORRELATION.matters) return { found: "none", verdict: "fine" };

    const [isStrong, isDrifting] = [correlation >= CORRELATION.strong, correlation >= CORRELATION.drifting];
    const carried = { correlation, isStrong, isDrifting };
    const isClustered = options.panel !== undefined && options.cluster?.map(fold).includes(fold(options.panel));
    if (isClustered || (errorsAllow && !isStrong)) return { found: "allowedFor", ...carried, verdict: "fine" };
    const neweyWest = modelChange({ kind: "neweyWest" }, formula, { ...options, se: "HAC", cluster: undefined });
    return {
      found: errorsAllow ? "partlyAllowedFor" : "ignored",
      ...carried,
      verdict: errorsAllow && !isDrifting ? "look" : "problem",
      remedies: possible(overTime(model), !isStrong && neweyWest),
    };
  },
};
