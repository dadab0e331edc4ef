// The right side of a formula with unknowns: arithmetic, to which categories and `terms(…)` may be added.
import { refuse } from "../refusal";
import { quote } from "../text";
import { ArithmeticParser, type Resolve } from "./arithmetic";
import {
  columnsOf,
  type Expression,
  type Formula,
  labelOf,
  operation,
  partsOf,
  sourceOf,
  traitsOf,
} from "./expression";
import type { Tokens } from "./tokens";
import { hasFixedSize, hasUnknowns } from "./unknowns";

export type RightSide = Omit<Formula, "outcome">;

interface Summand {
  sign: string;
  part: Expression;
}

const makesCategory = (expression: Expression): boolean => Boolean(traitsOf(expression).isCategory);

function total([{ sign, part }, ...rest]: Summand[]): Expression {
  const first: Expression = sign === "-" ? { kind: "negate", operand: part } : part;
  return rest.reduce((sum, next) => operation(sum, next.sign === "-" ? "-" : "+", next.part), first);
}

/** @param readTerms Reads ordinary terms, given the columns that the arithmetic has used so far. */
export function readCurve(
  tokens: Tokens,
  { resolve, isCategory = makesCategory }: { resolve: Resolve; isCategory?(expression: Expression): boolean },
  readTerms: (inCurve: string[]) => RightSide,
): RightSide {
  const arithmetic = new ArithmeticParser(tokens, resolve, new Map());
  const summands: Summand[] = [];
  const listed: RightSide[] = [];
  for (let sign: string | undefined = "+"; sign; sign = tokens.accept("+-")) {
    if (sign === "+" && tokens.acceptWord("terms", "("))
      listed.push(tokens.enclosed(() => readTerms(summands.flatMap(({ part }) => columnsOf(part)))));
    else summands.push({ sign, part: arithmetic.product() });
  }
  if (!summands.some(({ part }) => hasUnknowns(part))) tokens.reject("Join the parts with + or -.");
  const misused = summands
    .flatMap(({ part }) => partsOf(part, (inner) => traitsOf(inner).readsDates || isCategory(inner)).slice(1))
    .find(isCategory);
  if (misused) {
    const cure = `Add it on by itself, as in + ${sourceOf(misused)}, or cross it with others inside terms().`;
    refuse("not-a-number", `${quote(labelOf(misused))} is a category, so no arithmetic can be done with it.`, cure);
  }
  if (listed.length === 0 && !summands.some(({ part }) => isCategory(part)))
    return { terms: [[total(summands)]], intercept: true };

  // Beside ordinary terms, a part that nothing multiplies is a term like them, and so gets a coefficient.
  const isBare = ({ part }: Summand) => hasFixedSize(part) && columnsOf(part).length > 0;
  const plain = summands.filter((summand) => isBare(summand) && !hasUnknowns(summand.part));
  const curve = summands
    .filter((summand) => !plain.includes(summand))
    .map(({ sign, part }) =>
      isBare({ sign, part })
        ? { sign: "+", part: operation({ kind: "unknown", name: labelOf(part) }, "*", part) }
        : { sign, part },
    );
  const terms = [...plain.map(({ part }) => [part]), ...listed.flatMap((side) => side.terms)];
  return {
    terms: [[total(curve)], ...new Map(terms.map((term) => [term.map(sourceOf).join(":"), term])).values()],
    intercept: listed.every(({ intercept }) => intercept),
  };
}
