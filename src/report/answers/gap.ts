import { spelling } from "../../core/design/formula-for";
import { lazy } from "../../core/lazy";
import type { Model } from "../../core/model/model";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import { type Gap, gapOf } from "../../findings/gap";
import { rangeChart, waterfallChart } from "../../sheet/charts/bars";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import { text } from "../../sheet/layout/cells";
import type { Workings } from "../../sheet/layout/workings";
import { changesTable, signedChange } from "../../sheet/parts/changes";
import { gapSentences } from "../../words/gap";
import { sidesOf } from "../../words/moves";
import { OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";
import type { GoalAnswer, GoalOfKind } from "./answer";

const MOST_LEVELS = 10;

const gapsOf = (model: Model, group: Driver, how: string) =>
  group.effects.slice(0, MOST_LEVELS).flatMap((effect) => {
    const change = new OutcomeWords(model).change(effect);
    const label = `${sidesOf(model, group, effect).join(" vs ")}, ${how}`;
    return change ? [{ ...change, label, evidence: effect.evidence, isClear: effect.evidence === "clear" }] : [];
  });

function gapPage({ model, outcome }: Analysis, { group, raw }: Gap, workings: Workings): Omit<AnswerPage, "sentences"> {
  const words = new OutcomeWords(model);
  const adjusted = gapsOf(model, group, raw ? "like for like" : "as it stands");
  if (adjusted.length === 0) return {};
  const all = [...(raw ? gapsOf(raw.model, raw.group, "as it stands") : []), ...adjusted];
  const titles = { title: `The gap in ${words.label}`, isShare: Boolean(outcome.toLog) || words.units === SHARE_UNITS };
  const table = changesTable(model, "Gap", all);
  if (adjusted.length > 1 || all.length === 1) return { chart: rangeChart(workings, adjusted, titles), table };
  const [before, after] = all;
  const bar = (label: string, value: number) => ({ label, value, text: signedChange(model, value, before.like) });
  const steps = [
    { ...bar("As it stands", before.estimate), isTotal: true },
    bar("Explained by other factors", after.estimate - before.estimate),
    { ...bar("Like for like", after.estimate), isTotal: true },
  ];
  return {
    figures: all.map(({ label, estimate, like }) => ({ label, value: text(signedChange(model, estimate, like)) })),
    chart: waterfallChart(workings, steps, titles),
    table,
  };
}

export function gapAnswer(analysis: Analysis, { group }: GoalOfKind<"gap">): GoalAnswer {
  const name = lazy(() => spelling(analysis.model.table, group));
  const gap = lazy(() => gapOf(analysis, name()));
  const sentences = () => gapSentences(analysis, name(), gap());
  return {
    question: `Is there a gap in ${new OutcomeWords(analysis.model).label} by ${group}?`,
    opening: () => ({ sentences: sentences(), covers: gap() ? [gap()!.group] : [] }),
    page: (workings) => ({
      sentences: sentences().slice(0, gap()?.raw ? 2 : 1),
      ...(gap() && gapPage(analysis, gap()!, workings)),
    }),
    gapBy: group,
  };
}
