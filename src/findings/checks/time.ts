import { type ModelChange, modelChange, switchModel } from "../../advice/remedies";
import { call, isCall, looksBack } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { errorsAllowFor } from "../../core/model/traits";
import { fold } from "../../core/text";
import { type Check, CHECK_LEVEL, diagnostic, hasResidualTests, possible } from "./check";

/** The correlation of each error with the one before it. Standard errors allow for only part of a strong one. */
const CORRELATION = { matters: 0.2, strong: 0.5, drifting: 0.9 };

export interface CarryOver {
  correlation: number;
  isStrong: boolean;
  isDrifting: boolean;
}

type Found = { found: "modelAllows" | "none" } | ({ found: "allowedFor" | "partlyAllowedFor" | "ignored" } & CarryOver);

/** Changes from one period to the next, for a model of plain numbers. */
function inChanges({ formula, coding, options, outcome }: Model): ModelChange | undefined {
  if (outcome.isBinary || coding.factors.some(({ levels, expression }) => levels || looksBack(expression)))
    return undefined;
  if (formula.terms.some((term) => term.length > 1 || isCall(term[0], "trend"))) return undefined;
  const terms = formula.terms.map(([factor]) => [call("diff", factor, 1)]);
  return modelChange({ kind: "inChanges" }, { ...formula, outcome: call("diff", formula.outcome, 1), terms }, options);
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
    const prais = switchModel(model, "prais");
    const neweyWest = modelChange({ kind: "neweyWest" }, formula, { ...options, se: "HAC", cluster: undefined });
    return {
      found: errorsAllow ? "partlyAllowedFor" : "ignored",
      ...carried,
      verdict: errorsAllow && !isDrifting ? "look" : "problem",
      remedies: isStrong ? possible(prais, inChanges(model)) : possible(neweyWest, prais),
    };
  },
};
