import { hasClasses } from "../../core/model/traits";
import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import { plainly } from "../../words/plainly";
import { chanceCharts } from "../charts/chances";
import { addedVariables, lineAndBand } from "../charts/drivers";
import { effectsChart } from "../charts/effects";
import { actualAgainstPredicted, errorsAgainstPredicted, normalQuantiles } from "../charts/fit";
import { overTime } from "../charts/time";
import type { Figure, Page } from "../layout/page";

const MOST_ADDED_VARIABLES = 3;

export function charts(page: Page, analysis: Analysis): void {
  const { model, outcome } = analysis;
  const { workings } = page;
  const reasons: string[] = [];
  const made = (make: () => Figure | Figure[]): Figure[] => {
    const { value = [], problem } = attempt(make);
    if (problem) reasons.push(`One chart could not be drawn. ${plainly(problem.cause)}`);
    return [value].flat();
  };
  const wide = [...made(() => effectsChart(workings, analysis)), ...made(() => lineAndBand(workings, analysis))];
  if (model.scope.ordering.times && !hasClasses(model)) wide.push(overTime(workings, analysis));
  const small = outcome.isChance
    ? made(() => (hasClasses(model) ? [] : chanceCharts(workings, analysis)))
    : [actualAgainstPredicted(workings, analysis)];
  if (!outcome.isChance && !model.fit.isExact) {
    small.push(errorsAgainstPredicted(workings, analysis), ...normalQuantiles(workings, analysis));
    small.push(...made(() => addedVariables(workings, analysis, MOST_ADDED_VARIABLES)));
  }
  if (small.length % 2 === 1) small[0].isWide = true;
  page.figures([...wide, ...small]);
  page.note(wide.length + small.length === 0 && "This model has nothing to chart.", ...reasons);
}
