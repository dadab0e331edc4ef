// The rows that pile up at the limits of a censored outcome.
import { indicesWhere } from "../numeric/vectors";
import { refuse } from "../refusal";
import { counted, listed, quote } from "../text";
import type { Limits } from "./fit";

export function limitNotes(y: Float64Array, { lower, upper }: Limits, label: string): string[] {
  const count = (test: (value: number) => boolean) => indicesWhere(y.length, (i) => test(y[i])).length;
  const piles = [
    ...(lower > -Infinity
      ? [
          `${counted(
            count((value) => value <= lower),
            "row",
          )} at its lower limit of ${lower}`,
        ]
      : []),
    ...(upper < Infinity
      ? [
          `${counted(
            count((value) => value >= upper),
            "row",
          )} at its upper limit of ${upper}`,
        ]
      : []),
  ];
  const beyond = count((value) => value < lower || value > upper);
  return [`${quote(label)} has ${listed(piles)}${beyond > 0 ? `, counting ${beyond} beyond a limit` : ""}.`];
}

/** The least share of the rows, and the least number, that make a pile. */
const PILE = { share: 0.05, rows: 3 };

/** A limit that no row reaches is a slip, if the rows pile up at an end of their range that is no limit. */
export function checkPiles(y: Float64Array, { lower, upper }: Limits, label: string): void {
  const sorted = y.toSorted();
  const ends = [
    { option: "lower", limit: lower, inwards: sorted, isReached: sorted[0] <= lower },
    { option: "upper", limit: upper, inwards: sorted.toReversed(), isReached: sorted.at(-1)! >= upper },
  ].filter(({ isReached }) => !isReached);
  const idle = ends.find(({ limit }) => Number.isFinite(limit));
  if (!idle) return;
  for (const { option, inwards } of ends) {
    const [end] = inwards;
    const rows = inwards.lastIndexOf(end) + 1;
    const atNextValue = inwards.lastIndexOf(inwards[rows]) + 1 - rows;
    if (rows < Math.max(PILE.rows, PILE.share * y.length) || rows <= atNextValue) continue;
    refuse(
      "option-value",
      `No row of ${quote(label)} is at the ${idle.option} limit of ${idle.limit}, but ${counted(rows, "row")} are at ${end}.`,
      `If that is the limit, give ${option}=${end} in its place. If there is none, use model=ols.`,
      { fixes: [{ label: `The limit is ${end}`, options: { [idle.option]: undefined, [option]: end } }] },
    );
  }
}
