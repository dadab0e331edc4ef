import type { Analysis } from "../../findings/analysis";
import { rankingOf } from "../../tables/ranking";
import { named, numberText } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { LOOKS, series } from "./series";

/** The ROC curve and the calibration plot of a yes/no model. */
export function chanceCharts(workings: Workings, { model, outcome }: Analysis): Figure[] {
  const words = new OutcomeWords(model);
  const { falseAlarms, hits, area, calibration } = rankingOf(model);
  const [other, event] = outcome.classes.map((level) => named(shortened(level, 14)));
  const name = shortened(words.name, 18);
  const diagonal = (label: string, from: number, to: number) =>
    series(workings, label, { x: [from, to], y: [from, to] }, LOOKS.guide);
  const groups = { x: calibration.map(({ predicted }) => predicted), y: calibration.map(({ observed }) => observed) };
  const square = axisFor("Predicted chance", [groups.x, groups.y, [0]], "share");
  return [
    {
      chart: {
        title: `Telling ${name} apart (ROC curve)`,
        xAxis: axisFor(`Share of ${other} flagged in error`, [[0, 1]], "share"),
        yAxis: axisFor(`Share of ${event} caught`, [[0, 1]], "share"),
        series: [diagonal("Guessing", 0, 1), series(workings, "Model", { x: falseAlarms, y: hits }, LOOKS.curve)],
      },
      caption: `If all is well, the curve bows far towards the top left. The area under it is ${numberText(area, 2)}, where 0.5 is guessing and 1 is perfect.`,
    },
    {
      chart: {
        title: `Chances of ${name} (calibration)`,
        xAxis: square,
        yAxis: { ...square, title: `Share that are ${event}` },
        series: [
          diagonal("True chances", square.min, square.max),
          series(workings, "Groups of rows", groups, { color: COLORS.accent, marker: { size: 7 } }),
        ],
      },
      caption:
        "Each point is a group of rows with much the same predicted chance. If all is well, the points lie close to the dashed line.",
    },
  ];
}
