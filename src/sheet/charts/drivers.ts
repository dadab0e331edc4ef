// Charts of the outcome against one driver.
import { range } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import { addedVariablesOf, fittedLineOf } from "../../findings/plots";
import { confidenceText } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { DATE_UNITS, dateOffset, SHARE_UNITS, type Units, unitsOf } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { LOOKS, parted, rowDots, series, thinned } from "./series";

const kindOf = (units: Units) => (units === DATE_UNITS ? "date" : units === SHARE_UNITS ? "share" : undefined);

/** For a model of one number: the rows, the fitted line and its band. */
export function lineAndBand(workings: Workings, analysis: Analysis, line = fittedLineOf(analysis)): Figure[] {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  if (!line) return [];
  const { name, holdsDates, values, actualAt, grid, estimate, lower, upper } = line;
  const units = unitsOf(model.table, name);
  const offset = holdsDates ? dateOffset(model.options) : 0;
  const x = grid.map((value) => value - offset);
  const points = thinned(values.length, (at) => values[at] - offset, actualAt);
  const healthy = outcome.isClass
    ? "Rows lie at 0 or 100%. If all is well, the line is highest where those at the top are thickest."
    : "If all is well, points scatter evenly about the line.";
  const band = lower && upper && parted([lower, upper].map((side) => ({ x, y: [...side] })));
  return [
    {
      isWide: true,
      height: 280,
      chart: {
        title: shortened(`${words.label} against ${name}`, 80),
        xAxis: axisFor(name, [x], kindOf(units)),
        yAxis: axisFor(words.label, [points.y, estimate, band?.y ?? []], kindOf(words.units)),
        series: [
          rowDots(workings, points),
          ...(band ? [series(workings, "Band", band, LOOKS.guide)] : []),
          series(workings, "Fitted", { x, y: estimate }, LOOKS.fit),
        ],
      },
      caption: `${healthy}${band ? ` The dashed band is the ${confidenceText(model)} interval of the line itself, not of single rows.` : ""}${points.note}`,
    },
  ];
}

export function addedVariables(workings: Workings, analysis: Analysis, most: number): Figure[] {
  const { model } = analysis;
  return addedVariablesOf(analysis, most).map(({ column, x, y, slope }) => {
    const points = thinned(
      x.length,
      (at) => x[at],
      (at) => y[at],
    );
    const { min, max } = range(points.x);
    const line = { x: [min, max], y: [slope * min, slope * max] };
    return {
      chart: {
        title: `${shortened(column.name, 24)}, all else held equal`,
        xAxis: axisFor(`${shortened(column.name, 24)}: its own part`, [points.x]),
        yAxis: axisFor(`${shortened(model.outcome.label, 20)}: the rest`, [points.y, line.y]),
        series: [rowDots(workings, points), series(workings, "Coefficient", line, LOOKS.fit)],
      },
      caption: `An added-variable plot: the line's slope is the coefficient. If all is well, the whole cloud follows it, not just a few far points.${points.note}`,
    };
  });
}
