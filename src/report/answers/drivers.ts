import type { Analysis } from "../../findings/analysis";
import { instrumentedOf } from "../../findings/instrumented";
import { instrumentedSentence } from "../../words/instrumented";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer } from "./answer";

/** The overview is the answer. But whoever brings instruments is asking about the drivers that they stand in for. */
export const driversAnswer = (analysis: Analysis): GoalAnswer => ({
  title: `What explains ${new OutcomeWords(analysis.model).label}`,
  opening() {
    const found = instrumentedOf(analysis);
    return {
      sentences: found.map((one) => instrumentedSentence(analysis.model, one)),
      covers: found.map(({ driver }) => driver),
    };
  },
});
