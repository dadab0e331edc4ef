import { Analysis } from "../../findings/analysis";
import { type Impact, impactsOf } from "../../findings/change";
import { askedColumns, readsAny } from "../../findings/verdicts";
import { barChart } from "../../sheet/charts/bars";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { text } from "../../sheet/layout/cells";
import { Workings } from "../../sheet/layout/workings";
import { averagesTable, beforeAndAfter, courseChart, courseTable, liftsTable } from "../../sheet/parts/change";
import { signedChange } from "../../sheet/parts/changes";
import { changeSentences, sideLabels, totalWords } from "../../words/change";
import { OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";
import type { GoalAnswer, GoalOfKind } from "./answer";

/** Without a course over time: the averages, or each lift with its range where there are several. */
function barsOf(analysis: Analysis, impacts: Impact[], workings: Workings): AnswerPage["chart"] {
  const { model } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const [{ period }] = impacts;
  const bars = impacts.flatMap(({ group, averages = [] }, at) =>
    averages.slice(at === 0 ? 0 : 1).flatMap((pair, after) => {
      const side = at === 0 ? after : 1;
      const labels = (when: number) => [
        group && sideLabels(model, group, "group")[side],
        period && sideLabels(model, period, "period")[when],
      ];
      return pair.flatMap((value, when) =>
        Number.isNaN(value)
          ? []
          : {
              label: labels(when).filter(Boolean).join(", "),
              value,
              text: words.units.value(value),
              isMuted: side === 0 || when === 0,
            },
      );
    }),
  );
  return barChart(workings, bars, { title: words.average, isShare: words.units === SHARE_UNITS });
}

function changePage(analysis: Analysis, impacts: Impact[], workings: Workings): AnswerPage {
  const { model } = analysis;
  const [first, ...others] = impacts;
  const { course } = first;
  const sentences = changeSentences(analysis, impacts);
  const shown = { sentences: [...sentences.slice(0, -1).slice(0, 2), sentences.at(-1)!] };
  if (others.length > 0)
    return { ...shown, chart: barsOf(analysis, impacts, workings), table: liftsTable(analysis, impacts, "Lift") };
  const change = new OutcomeWords(model).change(first.size);
  const total = totalWords(analysis, first);
  const unclear = first.test.evidence === "none" ? ", which could be chance" : "";
  return {
    ...shown,
    figures: [
      change && { label: `with the change${unclear}`, value: text(signedChange(model, change.estimate, change.like)) },
      total?.each && { label: `a ${total.each.period}`, value: text(total.each.amount) },
      total && { label: total.over, value: text(total.all) },
    ],
    chart: course ? { chart: courseChart(workings, analysis, course) } : barsOf(analysis, impacts, workings),
    table: course ? courseTable(analysis, course) : averagesTable(analysis, first),
  };
}

export function changeAnswer(analysis: Analysis, goal: GoalOfKind<"change">): GoalAnswer {
  const impacts = () => impactsOf(analysis, goal);
  const roles = askedColumns(goal);
  return {
    question: `Did the change move ${new OutcomeWords(analysis.model).label}?`,
    page: (workings) => changePage(analysis, impacts(), workings),
    opening: () => ({
      sentences: changeSentences(analysis, impacts()),
      covers: analysis.drivers().filter((driver) => readsAny(driver, roles)),
    }),
    // The group may be absorbed, and the period repeated by dates.
    withoutFigure: roles,
    section: () => ["Before and after", (page) => beforeAndAfter(page, analysis, impacts())],
    ignores: ["spread"],
  };
}
