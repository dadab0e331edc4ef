import { asPower, type Expression, type Formula, sourceOf } from "./expression";
import { curveIn, ordinaryTerms } from "./unknowns";

const isAtom = ({ kind }: Expression): boolean => kind === "column" || kind === "call";

/** As a factor of a term, where arithmetic other than a whole power needs `I()`. */
const formatFactor = (factor: Expression): string =>
  isAtom(asPower(factor).base) ? sourceOf(factor) : `I(${sourceOf(factor)})`;

/** The text that `parseFormula` reads back as the same formula. */
export function formatFormula({ outcome, terms, intercept }: Formula): string {
  const [curve, ordinary] = [curveIn(terms), ordinaryTerms(terms)];
  const sum = (ordinary.map((term) => term.map(formatFactor).join(":")).join(" + ") || "1") + (intercept ? "" : " - 1");
  const right = curve ? sourceOf(curve) + (ordinary.length > 0 ? ` + terms(${sum})` : "") : sum;
  return `${sourceOf(outcome)} ~ ${right}`;
}
