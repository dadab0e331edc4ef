import type { Analysis } from "../../findings/analysis";
import { forecasts, MOST_FORECASTS } from "../../sheet/parts/forecast";
import { forecastSentence } from "../../words/forecast";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer, ReportSection } from "./answer";

/** Other reports have it too, further down, when blank rows lie ahead. */
export const FORECAST_SECTION: ReportSection = ["Forecast", forecasts];

export const forecastAnswer = (analysis: Analysis): GoalAnswer => ({
  question: `What comes next for ${new OutcomeWords(analysis.model, analysis.predicted).label}?`,
  page: (_, sentences) => ({ sentences: sentences.slice(0, 1) }),
  opening: () => ({ sentences: [forecastSentence(analysis)], covers: [] }),
  section: FORECAST_SECTION,
  needsSheetByRow: analysis.blankRows().length > MOST_FORECASTS,
});
