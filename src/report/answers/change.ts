import { lazy } from "../../core/lazy";
import type { Analysis } from "../../findings/analysis";
import { type JudgedLift, liftsOf } from "../../findings/change";
import { readsAny } from "../../findings/verdicts";
import { languageOf } from "../../guides";
import { barChart } from "../../sheet/charts/bars";
import { groupsOverTime } from "../../sheet/charts/time";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { figure, headings, text } from "../../sheet/layout/cells";
import { outcomeFormat } from "../../sheet/layout/number-formats";
import type { Workings } from "../../sheet/layout/workings";
import { beforeAndAfter } from "../../sheet/parts/change";
import { changeSentences, sideNames } from "../../words/change";
import { OutcomeWords } from "../../words/outcome";
import type { GoalAnswer, GoalOfKind } from "./answer";
import { changeFigures } from "./changes";

function changePage(analysis: Analysis, lifts: JudgedLift[], workings: Workings): AnswerPage {
  const { model, outcome } = analysis;
  const [lift] = lifts;
  const words = new OutcomeWords(model);
  const [groups, periods] = [lift.group, lift.period].map((sides) => sideNames(model, sides));
  const change = !languageOf(model).index || outcome.toLog ? words.change(lift.size) : undefined;
  const averages = lift.averages();
  const bars = averages.flatMap((pair, side) =>
    pair.map((value, when) => ({
      label: `${groups[side]}, ${periods[when]}`,
      value,
      text: Number.isNaN(value) ? "" : words.units.value(value),
      isMuted: side === 0,
    })),
  );
  const amount = (value: number) => figure(value, outcomeFormat(analysis));
  const sentences = changeSentences(model, lifts);
  return {
    sentences: [...sentences.slice(0, -1).slice(0, 2), ...sentences.slice(-1)],
    figures: change && changeFigures(model, `lift for ${groups[1]}`, change),
    chart: model.scope.ordering.times
      ? groupsOverTime(workings, analysis, lift)
      : barChart(workings, bars, { title: `Average ${words.label}` }),
    table: {
      header: headings(`Average ${words.label}`, ...periods, "Change"),
      rows: averages.map(([before, after], side) => [
        text(groups[side]),
        ...[before, after, after - before].map(amount),
      ]),
      note: "These are plain averages. The lift holds the other variables equal, so it need not be their difference.",
    },
  };
}

export function changeAnswer(analysis: Analysis, goal: GoalOfKind<"change">): GoalAnswer {
  const lifts = lazy(() => liftsOf(analysis, goal));
  const roles = [goal.group, goal.period];
  return {
    question: `Did the change move ${new OutcomeWords(analysis.model).label}?`,
    page: (workings) => changePage(analysis, lifts(), workings),
    opening: () => ({
      sentences: changeSentences(analysis.model, lifts()),
      covers: analysis.drivers().filter((driver) => readsAny(driver, roles)),
    }),
    // The group may be absorbed, and the period repeated by dates.
    withoutFigure: roles,
    section: ["Before and after", (page) => beforeAndAfter(page, analysis, lifts()[0])],
  };
}
