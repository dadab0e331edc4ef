import { asPower, type Expression, type Formula, quoteName, sourceOf } from "./expression";
import { curveIn, ordinaryTerms } from "./unknowns";

const isAtom = ({ kind }: Expression): boolean => kind === "column" || kind === "call";

/** As a factor of a term, where arithmetic other than a whole power needs `I()`. */
const formatFactor = (factor: Expression): string =>
  isAtom(asPower(factor).base) ? sourceOf(factor) : `I(${sourceOf(factor)})`;

export const formatTerm = (term: Expression[]): string => term.map(formatFactor).join(":");

/** The text that `formulasFor` reads back as the same formula, with any others that it is among. */
export function formatFormula({ outcome, terms, intercept, name, among }: Formula): string {
  const left = name === undefined ? sourceOf(outcome) : `${quoteName(name)} = ${sourceOf(outcome)}`;
  const [curve, ordinary] = [curveIn(terms), ordinaryTerms(terms)];
  const sum = (ordinary.map(formatTerm).join(" + ") || "1") + (intercept ? "" : " - 1");
  const right = curve ? sourceOf(curve) + (ordinary.length > 0 ? ` + terms(${sum})` : "") : sum;
  const own = `${left} ~ ${right}`;
  return among ? [...among.before.map(formatFormula), own, ...among.after.map(formatFormula)].join("; ") : own;
}
