import type { Coefficient } from "../core/model/coefficients";
import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import { columnHeading, termName } from "./names";

const MOST_NAMED = 4;

const few = (names: string[]): string => listed([...new Set(names)], "and", MOST_NAMED);

/** One line for all the columns that the fit had to drop, by why. */
export function droppedLine(model: Model): string | undefined {
  const { coefficients, equation } = model;
  const dropped = coefficients.filter(({ alias, indexLabel }) => alias && indexLabel === coefficients[0].indexLabel);
  const sourcesOf = ({ alias }: Coefficient) => [...alias!.keys()].flatMap((at) => coefficients[at].column?.term ?? []);
  const repeats = dropped.filter((one) => sourcesOf(one).length > 0);
  const isEmpty = (one: Coefficient) => one.alias!.size === 0 && one.column!.parts.length > 1 && !equation.absorbed;
  const constant = dropped.filter((one) => !repeats.includes(one) && !isEmpty(one));
  const sources = few(repeats.flatMap(sourcesOf).map((term) => termName(model, term)));
  const kinds: [Coefficient[], string][] = [
    [repeats, `already told by ${sources}`],
    [constant, equation.absorbed ? `the same within each ${equation.absorbed.name}` : "the same in every row used"],
    [dropped.filter(isEmpty), "found in no row"],
  ];
  const clauses = kinds
    .filter(([own]) => own.length > 0)
    .map(([own, why]) => `${few(own.map(({ column }) => columnHeading(model, column!)))} (${why})`);
  return clauses.length > 0 ? `No separate figure can be given for ${clauses.join(", or for ")}.` : undefined;
}
