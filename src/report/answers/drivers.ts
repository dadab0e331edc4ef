import { lazy } from "../../core/lazy";
import { attempt } from "../../core/refusal";
import { Analysis } from "../../findings/analysis";
import { instrumentedOf } from "../../findings/instrumented";
import { type PriceFinding, priceOf } from "../../findings/price";
import { lineAndBand } from "../../sheet/charts/drivers";
import { effectsChart, typicalEffects } from "../../sheet/charts/effects";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { text, whole } from "../../sheet/layout/cells";
import { Workings } from "../../sheet/layout/workings";
import { changesTable } from "../../sheet/parts/changes";
import { elasticities, priceChart } from "../../sheet/parts/price";
import { sharesChart, sharesTable } from "../../sheet/parts/shares";
import { errorText } from "../../words/accuracy";
import { shareText } from "../../words/figures";
import { instrumentedSentence } from "../../words/instrumented";
import { driverName } from "../../words/moves";
import { OutcomeWords } from "../../words/outcome";
import { elasticityByGroupSentence, elasticitySentence, elasticityText } from "../../words/price";
import type { GoalAnswer } from "./answer";

function driversPage(analysis: Analysis, workings: Workings, sentences: string[], price?: PriceFinding): AnswerPage {
  const { model } = analysis;
  const shares = analysis.shares();
  const { explained, error } = analysis.accuracy() ?? {};
  const ofPrice = price && [
    elasticitySentence(model, price),
    ...(price.byGroup ? [elasticityByGroupSentence(model, price.byGroup)] : []),
  ];
  // With one driver, the first sentence is about the price already.
  const said = ofPrice ? [...(shares.length > 1 ? [sentences[0]] : []), ...ofPrice] : sentences.slice(0, 3);
  const [line] = lineAndBand(workings, analysis);
  return {
    sentences: said,
    figures: [
      explained !== undefined && { label: "of the variation is explained", value: text(shareText(explained)) },
      price && { label: `for 1% on ${driverName(model, price.driver)}`, value: text(elasticityText(price.elasticity)) },
      error !== undefined &&
        !model.fit.isExact && { label: "is how far it is typically off", value: text(errorText(analysis, error)) },
      !price && { label: "rows", value: whole(model.fit.n) },
    ],
    chart:
      line ??
      (price
        ? priceChart(workings, analysis, price)
        : shares.length > 1
          ? sharesChart(workings, analysis)
          : effectsChart(workings, analysis)[0]),
    table: shares.length > 1 ? sharesTable(analysis) : changesTable(model, "Driver", typicalEffects(analysis).effects),
    notes: ["These are associations: something that is not in the data may lie behind them."],
  };
}

/** The overview is the answer. But whoever brings instruments is asking about the drivers that they stand in for. */
export function driversAnswer(analysis: Analysis): GoalAnswer {
  const price = lazy(() => attempt(() => priceOf(analysis)).value);
  return {
    question: `What drives ${new OutcomeWords(analysis.model).label}?`,
    page: (workings, sentences) => driversPage(analysis, workings, sentences, price()),
    opening() {
      const found = instrumentedOf(analysis);
      return {
        sentences: found.map((one) => instrumentedSentence(analysis.model, one)),
        covers: found.map(({ driver }) => driver),
      };
    },
    section: () => price() && ["Elasticity", (page) => elasticities(page, analysis, price()!)],
  };
}
