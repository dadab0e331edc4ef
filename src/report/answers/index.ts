import type { Goal } from "../../advice/request";
import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import { overviewOf } from "../../findings/overview";
import { tieOf } from "../../findings/system";
import { plainProblem } from "../../words/plainly";
import { sentencesOf } from "../../words/sentences";
import { tieSentence } from "../../words/system";
import type { GoalAnswer, GoalOfKind } from "./answer";
import { changeAnswer } from "./change";
import { driversAnswer } from "./drivers";
import { gapAnswer } from "./gap";
import { predictAnswer } from "./predict";
import { readyCurveAnswer } from "./ready-curve";
import { spendingAnswer } from "./spending";

/** A forecast chooses its own model, and so makes its own report. */
type ModelGoal = Exclude<Goal, { kind: "forecast" }>;

const ANSWERS: { [Kind in ModelGoal["kind"]]: (analysis: Analysis, goal: GoalOfKind<Kind>) => GoalAnswer } = {
  drivers: (analysis) => readyCurveAnswer(analysis) ?? driversAnswer(analysis),
  gap: gapAnswer,
  change: changeAnswer,
  predict: predictAnswer,
  spending: spendingAnswer,
};

const answerTo = <Kind extends ModelGoal["kind"]>(kind: Kind, analysis: Analysis, goal: GoalOfKind<Kind>): GoalAnswer =>
  ANSWERS[kind](analysis, goal);

export const answerOf = (analysis: Analysis, goal: ModelGoal): GoalAnswer => answerTo(goal.kind, analysis, goal);

/** "What this says": the answer, and then all else that the model found. */
export function whatThisSays(analysis: Analysis, { opening, withoutFigure }: GoalAnswer): string[] {
  const { value, problem } = attempt(opening);
  const { sentences, covers } = value ?? { sentences: [plainProblem(problem)], covers: [] };
  const all = sentencesOf(analysis, sentences, overviewOf(analysis, { drivers: covers, withoutFigure }));
  const tie = tieOf(analysis.model);
  return tie ? all.toSpliced(1, 0, tieSentence(analysis.model, tie)) : all;
}
