// What drives a result, where the analyst has picked a curve for it.
import { exists, type Value } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { type CurveFound, readyCurveOf } from "../../findings/ready-curve";
import { lineAndBand } from "../../sheet/charts/drivers";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { headings, text, whole } from "../../sheet/layout/cells";
import { STYLES } from "../../sheet/layout/theme";
import type { Workings } from "../../sheet/layout/workings";
import { confidenceText } from "../../words/figures";
import { type CurveFigure, curveFigures, curveQuestion, readyCurveSentences } from "../../words/ready-curve";
import type { GoalAnswer } from "./answer";

const cellOf = ({ say }: CurveFigure, value: Value) => text(exists(value) ? say(value) : "n/a", STYLES.right);

function curvePage(analysis: Analysis, found: CurveFound, workings: Workings, sentences: string[]): AnswerPage {
  const { model } = analysis;
  const figures = curveFigures(model, found);
  const level = confidenceText(model);
  const shown = found.shows.last ? [figures.last, ...(found.shows.first ? [figures.place] : [])] : [];
  return {
    sentences: sentences.slice(0, 3),
    figures: [
      ...shown.map((one) => ({ label: one.label, value: text(one.say(Number(one.row.estimate))) })),
      { label: "rows", value: whole(model.fit.n) },
    ],
    chart: lineAndBand(workings, analysis, found.line())[0],
    table: {
      header: headings("The curve", "Estimate", `Lower ${level}`, `Upper ${level}`),
      rows: Object.values(figures).map((one) => [
        text(one.label),
        ...[one.row.estimate, one.row.lower, one.row.upper].map((value) => cellOf(one, value)),
      ]),
    },
    notes: [
      found.hasOthers && "The points and the curve are shown with the other drivers at their averages.",
      "This is an association: something that is not in the data may lie behind it.",
    ],
  };
}

export function readyCurveAnswer(analysis: Analysis): GoalAnswer | undefined {
  const found = readyCurveOf(analysis);
  return (
    found && {
      question: curveQuestion(analysis.model, found),
      page: (workings, sentences) => curvePage(analysis, found, workings, sentences),
      opening: () => ({ sentences: readyCurveSentences(analysis.model, found), covers: [found.driver] }),
    }
  );
}
