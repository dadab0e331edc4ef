import { sourceOf } from "../core/formula/expression";
import { listed, wholeNumber } from "../core/text";
import { exists } from "../core/value";
import type { Balance, ComparedModels, NamedModel, Nesting } from "../findings/comparison";
import { errorText } from "./accuracy";
import { named, numberText, pClause } from "./figures";
import { termName } from "./names";

/** Where likelihoods cannot be compared, predictions of the same thing still can. */
function accuracySentence(all: NamedModel[]): string {
  const scored = all
    .flatMap(({ name, analysis }) =>
      [analysis.accuracy()?.error].filter(exists).map((error) => ({ name, analysis, error })),
    )
    .sort((a, b) => a.error - b.error);
  const outcomes = new Set(all.map(({ analysis }) => sourceOf(analysis.predicted)));
  if (scored.length < Math.max(all.length, 2) || outcomes.size > 1)
    return "These models do not all measure fit on one scale, so compare their coefficients and not their R² or AIC.";
  const [best, next] = scored;
  const [least, more] = [best, next].map(({ analysis, error }) => errorText(analysis, error));
  return `${named(best.name)} predicts unseen rows best: it is typically off by ${least}, against ${more} for ${named(next.name)}.`;
}

function balanceSentence(balance: Balance): string {
  const [best, next, lead] = [named(balance.best), named(balance.next), numberText(balance.lead, 1)];
  return balance.isClose
    ? `${best} and ${next} strike about the same balance between fit and simplicity (their AIC differs by ${lead}).`
    : `${best} strikes the best balance between fit and simplicity: its AIC is ${lead} below that of ${next}.`;
}

export const addedNames = ({ large, added }: Nesting): string =>
  listed(added.map((term) => termName(large.model, term)));

function nestingSentence(nesting: Nesting): string[] {
  const { small, large, test } = nesting;
  const { p, evidence } = test;
  if (!exists(p)) return [];
  const verdict =
    evidence === "weak"
      ? `It seems to do better (${pClause(p)}), but among so many drivers that could be chance.`
      : `There is ${evidence === "clear" ? "clear" : "no clear"} evidence that it does better (${pClause(p)}).`;
  return [`${named(large.name)} adds ${addedNames(nesting)} to ${named(small.name)}. ${verdict}`];
}

export const comparisonSentences = ({ all, balance, nestings }: ComparedModels): string[] => [
  balance ? balanceSentence(balance) : accuracySentence(all),
  ...nestings.flatMap(nestingSentence),
];

export function commonRowsSentence({ all, rowsLost }: ComparedModels): string {
  const apart =
    rowsLost > 0
      ? ` One of them could use ${wholeNumber(rowsLost)} more, so figures may differ from its own report.`
      : "";
  return `${wholeNumber(all[0].model.sample.rows.length)}: those that every model can use.${apart}`;
}
