import type { Goal } from "../../advice/request";
import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import { overviewOf } from "../../findings/overview";
import { plainProblem } from "../../words/plainly";
import { sentencesOf } from "../../words/sentences";
import type { GoalAnswer, GoalOfKind } from "./answer";
import { changeAnswer } from "./change";
import { driversAnswer } from "./drivers";
import { forecastAnswer } from "./forecast";
import { gapAnswer } from "./gap";

const ANSWERS: { [Kind in Goal["kind"]]: (analysis: Analysis, goal: GoalOfKind<Kind>) => GoalAnswer } = {
  drivers: driversAnswer,
  gap: gapAnswer,
  change: changeAnswer,
  forecast: forecastAnswer,
};

const answerTo = <Kind extends Goal["kind"]>(kind: Kind, analysis: Analysis, goal: GoalOfKind<Kind>): GoalAnswer =>
  ANSWERS[kind](analysis, goal);

export const answerOf = (analysis: Analysis): GoalAnswer =>
  answerTo(analysis.request.goal.kind, analysis, analysis.request.goal);

/** "What this says": the answer, and then all else that the model found. */
export function whatThisSays(analysis: Analysis, { opening, withoutFigure }: GoalAnswer): string[] {
  const { value, problem } = attempt(opening);
  const { sentences, covers } = value ?? { sentences: [plainProblem(problem)], covers: [] };
  return sentencesOf(analysis, sentences, overviewOf(analysis, { drivers: covers, withoutFigure }));
}
