// Charts of the outcome against one driver.
import { packCells } from "../../core/data/cells";
import { readTable } from "../../core/data/read-table";
import { isIndicator } from "../../core/formula/coding";
import { columnsOf, looksBack } from "../../core/formula/expression";
import { neededColumns } from "../../core/inference/new-rows";
import { hasClasses, isPlainLeastSquares } from "../../core/model/traits";
import { gather, range, tabulate } from "../../core/numeric/vectors";
import { exists } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { intervalKind } from "../../findings/forecast";
import { addedVariable } from "../../tables/added-variable";
import { predictionTable } from "../../tables/predictions";
import { DATE_UNITS, dateOffset, SHARE_UNITS, type Units, unitsOf } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { rowDots, LOOKS, parted, series, thinned } from "./series";

const LINE_POINTS = 41;

const kindOf = (units: Units) => (units === DATE_UNITS ? "date" : units === SHARE_UNITS ? "share" : undefined);

/** For a model of one number: the rows, the fitted line and its band. */
export function lineAndBand(workings: Workings, analysis: Analysis): Figure[] {
  const { model, outcome } = analysis;
  const [name, ...others] = neededColumns(model);
  const isPlain = model.coding.factors.every(({ levels, expression }) => !levels && !looksBack(expression));
  if (
    name === undefined ||
    others.length > 0 ||
    !isPlain ||
    model.equation.absorbed ||
    hasClasses(model) ||
    !analysis.hasOwnUnits
  )
    return [];
  const read = model.frame.source.numbers(name);
  const values = gather(read.values, model.sample.rows);
  const { min, max } = range(values);
  const grid = [...tabulate(LINE_POINTS, (at) => min + ((max - min) * at) / (LINE_POINTS - 1))];
  const rows = readTable(packCells([[name], ...grid.map((value) => [value])]), { totals: "keep", zeros: "real" });
  const [{ estimate, lower, upper }] = predictionTable(model, rows, {
    interval: intervalKind(analysis) && "confidence",
  }).outcomes;
  const units = unitsOf(model.table, name);
  const offset = read.holds === "dates" ? dateOffset(model.options) : 0;
  const x = grid.map((value) => value - offset);
  const points = thinned(values.length, (at) => values[at] - offset, analysis.actualAt);
  const healthy = outcome.isChance
    ? "Rows lie at 0 or 100%. If all is well, the line is highest where those at the top are thickest."
    : "If all is well, points scatter evenly about the line.";
  const band = lower && upper && parted([lower, upper].map((side) => ({ x, y: [...side] })));
  return [
    {
      isWide: true,
      height: 280,
      chart: {
        title: shortened(`${outcome.label} against ${name}`, 80),
        xAxis: axisFor(name, [x], kindOf(units)),
        yAxis: axisFor(outcome.label, [points.y, estimate, band?.y ?? []], kindOf(outcome.units)),
        series: [
          rowDots(workings, points),
          ...(band ? [series(workings, "Band", band, LOOKS.guide)] : []),
          series(workings, "Fitted", { x, y: estimate }, LOOKS.fit),
        ],
      },
      caption: `${healthy}${band ? ` The dashed band is the ${analysis.level} interval of the line itself, not of single rows.` : ""}${points.note}`,
    },
  ];
}

/** For the strongest numbers that enter by one straight term. */
export function addedVariables(workings: Workings, analysis: Analysis, most: number): Figure[] {
  const { model } = analysis;
  if (!isPlainLeastSquares(model) || (analysis.drivers().length < 2 && !model.equation.absorbed)) return [];
  const columns = analysis.drivers().flatMap(({ terms, effects: [{ kind }] }) => {
    const own = model.coefficients.filter(({ column, estimate }) => exists(estimate) && column?.term === terms[0]);
    const parts = own[0]?.column?.parts ?? [];
    const isStraight =
      terms.length === 1 && parts.length === 1 && !isIndicator(parts[0]) && columnsOf(parts[0].base).length === 1;
    return isStraight && kind !== "binary" ? [own[0].column!] : [];
  });
  return columns.slice(0, most).map((column) => {
    const { x, y, slope } = addedVariable(model, column);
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
