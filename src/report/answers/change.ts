import { lazy } from "../../core/lazy";
import type { Analysis } from "../../findings/analysis";
import { liftsOf } from "../../findings/change";
import { readsAny } from "../../findings/drivers";
import { beforeAndAfter } from "../../sheet/parts/change";
import { changeSentences } from "../../words/change";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer, GoalOfKind } from "./answer";

export function changeAnswer(analysis: Analysis, goal: GoalOfKind<"change">): GoalAnswer {
  const lifts = lazy(() => liftsOf(analysis, goal));
  const roles = [goal.group, goal.period];
  return {
    title: `${new OutcomeWords(analysis.model).label} before and after, by ${goal.group}`,
    opening: () => ({
      sentences: changeSentences(analysis.model, lifts()),
      covers: analysis.drivers().filter((driver) => readsAny(driver, roles)),
    }),
    // The group may be absorbed, and the period repeated by dates.
    withoutFigure: roles,
    section: ["Before and after", (page) => beforeAndAfter(page, analysis, lifts()[0])],
  };
}
