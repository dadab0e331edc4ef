// Charts of how well a model of a quantity fits.
import { weightedResiduals } from "../../core/diagnostics/subject";
import { ignoresLimits } from "../../core/model/traits";
import { normalQuantile } from "../../core/numeric/distributions";
import { mean, range, standardDeviation } from "../../core/numeric/vectors";
import type { Analysis } from "../../findings/analysis";
import { OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";
import type { Figure } from "../layout/page";
import type { Workings } from "../layout/workings";
import { axisFor, shortened } from "./scale";
import { LOOKS, rowDots, series, thinned } from "./series";

const OFF_NEAR_LIMIT =
  "If all is well, points scatter evenly about the line far from the limit. Near it they lie to one side, since the predictions ignore the limit.";

export function actualAgainstPredicted(workings: Workings, analysis: Analysis): Figure {
  const { model } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const points = thinned(model.equation.y.length, analysis.expectedAt, analysis.actualAt);
  const kind = words.units === SHARE_UNITS ? "share" : undefined;
  const { min, max } = range(points.x);
  const line = { x: [min, max], y: [min, max] };
  return {
    chart: {
      title: shortened(`Actual against predicted ${words.label}`),
      xAxis: axisFor("Predicted", [points.x], kind),
      yAxis: axisFor("Actual", [points.y, line.y], kind),
      series: [rowDots(workings, points), series(workings, "Perfect fit", line, LOOKS.fit)],
    },
    caption:
      (ignoresLimits(model)
        ? OFF_NEAR_LIMIT
        : "If all is well, points scatter evenly about the line, and the closer the better.") + points.note,
  };
}

export function errorsAgainstPredicted(workings: Workings, { model, fitted }: Analysis): Figure {
  const [{ y }, predicted] = [model.equation, fitted()];
  const points = thinned(
    y.length,
    (at) => predicted[at],
    (at) => y[at] - predicted[at],
  );
  const xAxis = axisFor(`Predicted ${model.outcome.label}`, [points.x]);
  const healthy = model.fit.responses[0].isLinear
    ? "the band is level and even, with no pattern. A bend suggests a missed curve, and a funnel an uneven spread"
    : "the errors average zero all the way along. Stripes and a widening band are normal for this kind of outcome";
  return {
    chart: {
      title: shortened(`Errors (residuals) in ${model.outcome.label}`),
      xAxis,
      yAxis: axisFor("Actual less predicted", [points.y, [0]]),
      series: [
        rowDots(workings, points),
        series(workings, "Zero", { x: [xAxis.min, xAxis.max], y: [0, 0] }, LOOKS.fit),
      ],
    },
    caption: (ignoresLimits(model) ? OFF_NEAR_LIMIT : `If all is well, ${healthy}.`) + points.note,
  };
}

export function normalQuantiles(workings: Workings, { model }: Analysis): Figure[] {
  const { leastSquares, residuals } = model.fit;
  const sorted = (
    leastSquares ? weightedResiduals(leastSquares) : model.estimator.tests === "z" ? undefined : residuals
  )?.toSorted();
  if (!sorted || sorted.length < 3 || model.fit.quantile) return [];
  const [centre, spread] = [mean(sorted), standardDeviation(sorted)];
  // The ranks are thinned, and only then turned into quantiles.
  const {
    x: ranks,
    y,
    note,
  } = thinned(
    sorted.length,
    (rank) => rank,
    (rank) => (sorted[rank] - centre) / spread,
  );
  const x = ranks.map((rank) => normalQuantile((rank + 0.5) / sorted.length));
  const { min, max } = range(x);
  return [
    {
      chart: {
        title: shortened(`Errors in ${model.outcome.label} against a bell curve`),
        xAxis: axisFor("Expected (normal quantile)", [x]),
        yAxis: axisFor("Error, in standard deviations", [x, y]),
        series: [
          rowDots(workings, { x, y }),
          series(workings, "Bell curve", { x: [min, max], y: [min, max] }, LOOKS.fit),
        ],
      },
      caption: `If all is well, points follow the line. Ends that peel away mean more extreme rows than usual, which matters for single predictions.${note}`,
    },
  ];
}
