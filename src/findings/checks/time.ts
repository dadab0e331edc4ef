import { call, looksBack } from "../../core/formula/expression";
import type { Model } from "../../core/model/model";
import { fold } from "../../core/text";
import { numberText } from "../../words/figures";
import { type Check, diagnostic, CHECK_LEVEL, fine, hasResidualTests } from "./check";
import { remedy, switchModel } from "../../advice/remedies";

/** The correlation of each error with the one before it. */
const CORRELATION = { matters: 0.2, tooStrongForHac: 0.5, drifting: 0.9 };

const isOrdered = ({ options, formula }: Model): boolean =>
  options.time !== undefined || options.se === "HAC" || [formula.outcome, ...formula.terms.flat()].some(looksBack);

/** Changes from one period to the next, for a model of plain numbers. */
function inChanges({ formula, coding, options, outcome }: Model) {
  if (outcome.isBinary || coding.factors.some(({ levels, expression }) => levels || looksBack(expression)))
    return undefined;
  if (formula.terms.some((term) => term.length > 1 || (term[0].kind === "call" && term[0].name === "trend")))
    return undefined;
  const terms = formula.terms.map(([factor]) => [call("diff", factor, 1)]);
  return remedy(
    "Explain changes, not levels",
    { ...formula, outcome: call("diff", formula.outcome, 1), terms },
    options,
  );
}

export const time: Check = {
  id: "time",
  title: "Carry-over in time",
  run({ model }) {
    if (model.estimator.allowsFor.includes("time"))
      return fine("The model allows for errors that carry over from one period to the next.");
    if (!isOrdered(model) || !hasResidualTests(model)) return undefined;
    const [test, pairs] = (["Breusch-Godfrey", "Durbin-Watson"] as const).map((name) =>
      diagnostic({ ...model, options: { ...model.options, lags: 1 } }, name),
    );
    if (!test || !pairs) return undefined;
    const strength = Math.abs(pairs.size);
    if (test.p >= CHECK_LEVEL || strength < CORRELATION.matters)
      return fine("There is no clear sign that one period's error carries over much into the next.");

    const { options, formula } = model;
    const found = `Each error tends to ${pairs.size > 0 ? "resemble" : "reverse"} the one before it (correlation ${numberText(pairs.size, 2)}).`;
    const isClustered = options.panel !== undefined && options.cluster?.map(fold).includes(fold(options.panel));
    const isHac = model.covariance().kind === "HAC";
    const isStrong = pairs.size >= CORRELATION.tooStrongForHac;
    if (isClustered || (isHac && !isStrong)) return fine(`${found} The standard errors allow for that.`);
    const prais = switchModel(model, "prais", "Model the carry-over (Prais-Winsten)");
    const hac = remedy("Use Newey-West standard errors", formula, { ...options, se: "HAC", cluster: undefined });
    const isDrifting = pairs.size >= CORRELATION.drifting;
    const drift = isDrifting ? " Series that merely drift over time can look related when they are not." : "";
    return {
      verdict: isHac && !isDrifting ? "look" : "problem",
      why: `${found} ${isHac ? "Newey-West errors allow for only part of so strong a carry-over." : "The standard errors do not allow for that."}${drift}`,
      advice: isStrong
        ? "Model the carry-over with Prais-Winsten, or explain changes in place of levels."
        : "Use Newey-West standard errors.",
      remedies: isStrong ? [prais, inChanges(model)] : [hac, prais],
    };
  },
};
