import { listed, wholeNumber } from "../core/text";
import { exists } from "../core/value";
import type { Balance, ComparedModels, Nesting } from "../findings/comparison";
import { named, numberText, pClause } from "./figures";

function balanceSentence(balance?: Balance): string {
  if (!balance)
    return "These models do not all measure fit on one scale, so compare their coefficients and not their R² or AIC.";
  const [best, next, lead] = [named(balance.best), named(balance.next), numberText(balance.lead, 1)];
  return balance.isClose
    ? `${best} and ${next} strike about the same balance between fit and simplicity (their AIC differs by ${lead}).`
    : `${best} strikes the best balance between fit and simplicity: its AIC is ${lead} below that of ${next}.`;
}

function nestingSentence({ small, large, added, test: { p, evidence } }: Nesting): string[] {
  if (!exists(p)) return [];
  const verdict =
    evidence === "clear"
      ? `There is clear evidence that it does better (${pClause(p)}).`
      : `There is no clear evidence that it does better (${pClause(p)}).`;
  return [`${named(large.name)} adds ${listed(added)} to ${named(small.name)}. ${verdict}`];
}

export const comparisonSentences = ({ balance, nestings }: ComparedModels): string[] => [
  balanceSentence(balance),
  ...nestings.flatMap(nestingSentence),
];

export function commonRowsSentence({ all, rowsLost }: ComparedModels): string {
  const apart =
    rowsLost > 0
      ? ` One of them could use ${wholeNumber(rowsLost)} more, so figures may differ from its own report.`
      : "";
  return `${wholeNumber(all[0].model.sample.rows.length)}: those that every model can use.${apart}`;
}
