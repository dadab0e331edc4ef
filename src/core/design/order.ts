import { findLevel } from "../data/levels";
import { refuse } from "../refusal";
import { listed, quote } from "../text";

/**
 * The positions of an outcome's levels, from the lowest up. `order` may name levels that no row has.
 * @param areNumbers The levels stand for numbers, and so are in order already.
 */
export function ranked(label: string, levels: string[], areNumbers: boolean, order: string[] = []): number[] {
  if (areNumbers && order.length === 0) return [...levels.keys()];
  const named = order.map((level) => findLevel(levels, level)).filter((at) => at >= 0);
  const [lacking, twice] = [
    levels.filter((_, at) => !named.includes(at)),
    named.find((at, i) => named.indexOf(at) < i),
  ];
  if (twice !== undefined) refuse("order", `order= names ${quote(levels[twice])} twice.`, "Name each level once.");
  if (lacking.length === 0) return named;
  const names = listed(
    lacking.map((level) => quote(level)),
    "and",
    7,
  );
  return refuse(
    "order",
    order.length > 0
      ? `The outcome ${quote(label)} also has ${names}, which order= does not name.`
      : `The outcome ${quote(label)} holds words (${names}), and their order is not known.`,
    "List every level from the lowest up, as in order=Low, Medium, High.",
    {
      fixes: [
        { label: "Explain the categories without an order", options: { model: "multinomial", order: undefined } },
      ],
    },
  );
}
