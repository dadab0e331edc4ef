import { asPower, type Expression, type Formula, sourceOf } from "./expression";

const isAtom = ({ kind }: Expression): boolean => kind === "column" || kind === "call";

/** As a factor of a term, where arithmetic other than a whole power needs `I()`. */
const formatFactor = (factor: Expression): string =>
  isAtom(asPower(factor).base) ? sourceOf(factor) : `I(${sourceOf(factor)})`;

/** The text that `parseFormula` reads back as the same formula. */
export function formatFormula({ outcome, terms, intercept }: Formula): string {
  const right = terms.map((term) => term.map(formatFactor).join(":")).join(" + ") || "1";
  return `${sourceOf(outcome)} ~ ${right}${intercept ? "" : " - 1"}`;
}
