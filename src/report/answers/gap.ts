import { spelling } from "../../core/design/formula-for";
import type { Analysis } from "../../findings/analysis";
import { gapOf } from "../../findings/gap";
import { gapSentences } from "../../words/gap";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer, GoalOfKind } from "./answer";

export const gapAnswer = (analysis: Analysis, { group }: GoalOfKind<"gap">): GoalAnswer => ({
  title: `The gap in ${new OutcomeWords(analysis.model).label} by ${group}`,
  opening() {
    const name = spelling(analysis.model.table, group);
    const gap = gapOf(analysis, name);
    return { sentences: gapSentences(analysis, name, gap), covers: gap ? [gap.group] : [] };
  },
  gapBy: group,
});
