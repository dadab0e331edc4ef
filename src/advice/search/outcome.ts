// The model that an outcome needs, judged by its values in the rows used.
import type { Options } from "../../core/options/options";
import { fold } from "../../core/text";
import { adviseModel, type ModelBasis, USUAL_MODEL } from "../model";
import type { DescribedColumn } from "../profile";
import type { Aim } from "../request";

/** Words that rank levels, from −2 to 2. */
const RUNGS = [
  "never none terrible",
  "low small mild poor bad worse rarely seldom disagree dissatisfied unsatisfied unhappy unlikely negative detractor",
  "medium moderate fair average ok same sometimes neutral neither passive",
  "high large severe good better often agree satisfied happy likely positive promoter",
  "always excellent critical",
].map((words) => words.split(" "));

const EMPHASIS = new Map(Object.entries({ very: 1.5, strongly: 1.5, extremely: 1.8, somewhat: 0.5, slightly: 0.4 }));

/** NaN for a level that is no rung. */
function heightOf(level: string): number {
  const words = fold(level).split(" ");
  const emphasis = EMPHASIS.get(words[0]);
  const word = words[0] === "neither" ? words[0] : words.slice(emphasis ? 1 : 0).join(" ");
  const rung = RUNGS.findIndex((rungs) => rungs.includes(word));
  return rung < 0 ? NaN : (rung - 2) * (emphasis ?? 1);
}

/** From the lowest up. Undefined unless the words give each level a place of its own. */
function inRankOrder(levels: string[]): string[] | undefined {
  const heights = new Set(levels.map(heightOf));
  const areRanks = heights.size === levels.length && !heights.has(NaN);
  return areRanks ? levels.toSorted((a, b) => heightOf(a) - heightOf(b)) : undefined;
}

export function modelFor(outcome: DescribedColumn, aim: Aim): { basis: ModelBasis; options: Options } {
  const { model, basis, limits } = adviseModel(outcome, false);
  // A limit matters to the size of an effect. To predict, the mean of the amount is enough.
  if (basis === "limit" && aim === "predict") return { basis: "amount", options: { model: USUAL_MODEL } };
  const order = basis === "categories" && inRankOrder(outcome.levels.map(({ name }) => name));
  return order ? { basis: "ranks", options: { model: "ordered", order } } : { basis, options: { model, ...limits } };
}
