import type { Analysis } from "../../findings/analysis";
import { instrumentedOf } from "../../findings/instrumented";
import { lineAndBand } from "../../sheet/charts/drivers";
import { effectsChart, typicalEffects } from "../../sheet/charts/effects";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { text, whole } from "../../sheet/layout/cells";
import type { Workings } from "../../sheet/layout/workings";
import { changesTable } from "../../sheet/parts/changes";
import { shareText } from "../../words/figures";
import { instrumentedSentence } from "../../words/instrumented";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer } from "./answer";

const MOST_SHOWN = 8;

function driversPage(analysis: Analysis, workings: Workings, sentences: string[]): AnswerPage {
  const { model } = analysis;
  const drivers = analysis.drivers();
  const clear = drivers.filter(({ evidence }) => evidence === "clear");
  const explained = analysis.accuracy()?.explained;
  const [effects] = effectsChart(workings, analysis, MOST_SHOWN);
  return {
    sentences: sentences.slice(0, 3),
    figures: [
      explained !== undefined && { label: "of the variation is explained", value: text(shareText(explained)) },
      model.fit.precision && {
        label: "drivers show a clear link",
        value: text(`${clear.length} of ${drivers.length}`),
      },
      { label: "rows", value: whole(model.fit.n) },
    ],
    chart: effects ?? lineAndBand(workings, analysis)[0],
    table: changesTable(model, "Driver", typicalEffects(analysis, MOST_SHOWN).effects),
    notes: ["These are associations: something that is not in the data may lie behind them."],
  };
}

/** The overview is the answer. But whoever brings instruments is asking about the drivers that they stand in for. */
export const driversAnswer = (analysis: Analysis): GoalAnswer => ({
  question: `What drives ${new OutcomeWords(analysis.model).label}?`,
  page: (workings, sentences) => driversPage(analysis, workings, sentences),
  opening() {
    const found = instrumentedOf(analysis);
    return {
      sentences: found.map((one) => instrumentedSentence(analysis.model, one)),
      covers: found.map(({ driver }) => driver),
    };
  },
});
