import { Analysis } from "../../findings/analysis";
import type { Elasticity, PriceFinding } from "../../findings/price";
import { confidenceText } from "../../words/figures";
import { driverName } from "../../words/moves";
import { levelHeading } from "../../words/names";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { elasticityByGroupSentence } from "../../words/price";
import { axisFor, shortened } from "../charts/scale";
import { LOOKS, series } from "../charts/series";
import { type Cell, figure, headings, text } from "../layout/cells";
import { type Figure, Page } from "../layout/page";
import { Workings } from "../layout/workings";

export function priceChart(
  workings: Workings,
  { model, predicted }: Analysis,
  { driver, prices, curve }: PriceFinding,
): Figure {
  const [outcome, name] = [new OutcomeWords(model, predicted), driverName(model, driver)];
  return {
    chart: {
      title: shortened(`${outcome.label} at each ${name}`, 70),
      xAxis: axisFor(name, [prices]),
      yAxis: axisFor(outcome.label, [curve]),
      series: [series(workings, "Expected", { x: prices, y: curve }, LOOKS.curve)],
    },
    caption: `The average ${outcome.label} that the model expects at each ${name} in the data, with the other drivers as they were.`,
  };
}

export function elasticities(page: Page, { model }: Analysis, { driver, elasticity, byGroup }: PriceFinding): void {
  const level = confidenceText(model);
  const rowOf = (label: string, { estimate, lower, upper }: Elasticity): Cell[] => [
    text(label),
    ...[estimate, lower, upper].map((share) => figure(100 * share, FORMATS.statistic)),
  ];
  const groups = byGroup?.levels.map((one) =>
    rowOf(levelHeading(model, byGroup.group.factor!, one.level), one.elasticity),
  );
  page.table(
    headings("Rows", "Elasticity", `Lower ${level}`, `Upper ${level}`),
    [rowOf("All", elasticity)],
    groups ?? [],
  );
  page.note(
    `The elasticity is the percentage by which ${new OutcomeWords(model).name} moves for 1% on ${driverName(model, driver)}.`,
    byGroup && `Each group's is from this model with a slope for each. ${elasticityByGroupSentence(model, byGroup)}`,
  );
}
