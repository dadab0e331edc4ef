import { spelling } from "../../core/design/formula-for";
import { lazy } from "../../core/lazy";
import type { Model } from "../../core/model/model";
import { gather, sum } from "../../core/numeric/vectors";
import { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import { type Gap, gapOf, type Shortfall } from "../../findings/gap";
import { fixedAddress } from "../../plan/address";
import { rangeChart, waterfallChart } from "../../sheet/charts/bars";
import type { AnswerPage, AnswerTable } from "../../sheet/layout/answer-sheet";
import { figure, liveFigure, text } from "../../sheet/layout/cells";
import { outcomeFormat } from "../../sheet/layout/number-formats";
import { Page } from "../../sheet/layout/page";
import { Workings } from "../../sheet/layout/workings";
import { shortfallSheet } from "../../sheet/lists/shortfalls";
import { changesTable, signedChange } from "../../sheet/parts/changes";
import { named } from "../../words/figures";
import { gapSentences, gapSteps, referenceName } from "../../words/gap";
import { sidesOf } from "../../words/moves";
import { type Change, OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { SHARE_UNITS } from "../../words/units";
import type { GoalAnswer, GoalOfKind } from "./answer";

const MOST_LEVELS = 10;
const MOST_STEPS = 5;
/** Each row of a live budget takes two cells of workings. */
const MOST_BUDGETED = 20_000;
const USUAL_TOLERANCE = 0.05;

const gapsOf = (model: Model, group: Driver, how: string) =>
  group.effects.slice(0, MOST_LEVELS).flatMap((effect) => {
    const change = new OutcomeWords(model).change(effect);
    const label = `${sidesOf(model, group, effect).join(" vs ")}, ${how}`;
    return change ? [{ ...change, label, evidence: effect.evidence, isClear: effect.evidence === "clear" }] : [];
  });

function gapTable(model: Model, gap: Gap): AnswerTable {
  const { group, raw } = gap;
  const parts = (gap.parts && gapSteps(model, gap)?.parts) ?? [];
  return changesTable(model, "Gap", [
    ...(raw ? gapsOf(raw.model, raw.group, "as it stands") : []),
    ...gapsOf(model, group, raw ? "like for like" : "as it stands"),
    ...parts.map((part) => ({ ...part, label: `Explained by ${part.name}`, evidence: "untested" as const })),
  ]);
}

/** What it takes to bring each row to within a share of its rate. The share is the reader's to change. */
function budgetOf(
  analysis: Analysis,
  { atRate, others }: Shortfall,
  workings: Workings,
): Pick<AnswerPage, "figures" | "inputs"> {
  const below = others.filter((at) => analysis.actualAt(at) < atRate[at] && atRate[at] > 0);
  if (below.length === 0 || below.length > MOST_BUDGETED) return {};
  const [rates, actuals] = [atRate, analysis.actual()].map((values) =>
    fixedAddress(workings.column(gather(values, below))),
  );
  const { cell, address } = workings.input(figure(USUAL_TOLERANCE, FORMATS.share));
  const short = `(${rates}*(1-${address})-${actuals})`;
  const most = sum(gather(atRate, below));
  return {
    inputs: [{ label: "Allowed shortfall", cell }],
    figures: [
      {
        label: "rows are further short than allowed",
        value: liveFigure(`SUMPRODUCT(1*(${short}>0))`, FORMATS.whole, below.length),
      },
      {
        label: "would bring each of them up to that",
        value: liveFigure(`SUMPRODUCT(${short}*(${short}>0))`, outcomeFormat(analysis), most / 5),
      },
    ],
  };
}

function gapPage(analysis: Analysis, gap: Gap, workings: Workings): Omit<AnswerPage, "sentences"> {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  const titles = { title: `The gap in ${words.label}`, isShare: Boolean(outcome.toLog) || words.units === SHARE_UNITS };
  const { figures = [], inputs } =
    gap.shortfall && words.units !== SHARE_UNITS ? budgetOf(analysis, gap.shortfall, workings) : {};
  const [table, steps] = [gapTable(model, gap), gapSteps(model, gap)];
  const notes = [
    gap.shortfall && `A later sheet lists each row against the rate of ${named(referenceName(model, gap))}.`,
  ];
  if (!steps) {
    const adjusted = gapsOf(model, gap.group, gap.raw ? "like for like" : "as it stands");
    return adjusted.length > 0 ? { figures, inputs, chart: rangeChart(workings, adjusted, titles), table, notes } : {};
  }
  const { before, after, parts } = steps;
  const bar = (label: string, value: number) => ({ label, value, text: signedChange(model, value, before.like) });
  const step = (name: string, explained: number) => ({ ...bar(`Explained by ${name}`, explained), value: -explained });
  const [shown, rest] =
    parts.length > MOST_STEPS ? [parts.slice(0, MOST_STEPS - 1), parts.slice(MOST_STEPS - 1)] : [parts, []];
  const bars = [
    { ...bar("As it stands", before.estimate), isTotal: true },
    ...shown.map(({ name, estimate }) => step(name, estimate)),
    ...(rest.length > 0 ? [step(`${rest.length} others`, sum(rest.map(({ estimate }) => estimate)))] : []),
    { ...bar("Like for like", after.estimate), isTotal: true, isMuted: gap.test.evidence === "none" },
  ];
  const keyFigure = (label: string, { estimate, like }: Change) => ({
    label,
    value: text(signedChange(model, estimate, like)),
  });
  return {
    figures: [
      keyFigure(`${sidesOf(model, gap.group, gap.group.effects[0]).join(" vs ")}, as it stands`, before),
      keyFigure(`like for like${gap.test.evidence === "none" ? ", which could be chance" : ""}`, after),
      ...figures,
    ],
    chart: waterfallChart(workings, bars, titles),
    inputs,
    table,
    notes,
  };
}

export function gapAnswer(analysis: Analysis, { group }: GoalOfKind<"gap">): GoalAnswer {
  const { model } = analysis;
  const name = lazy(() => spelling(model.table, group));
  const gap = lazy(() => gapOf(analysis, name()));
  const sentences = () => gapSentences(analysis, name(), gap());
  const writeTable = (page: Page) => {
    const { header, rows } = gapTable(model, gap()!);
    page.table(header, rows);
  };
  return {
    question: `Is there a gap in ${new OutcomeWords(model).label} by ${group}?`,
    opening: () => ({ sentences: sentences(), covers: gap() ? [gap()!.group] : [] }),
    page: (workings) => ({ sentences: sentences(), ...(gap() && gapPage(analysis, gap()!, workings)) }),
    section: () => gap() && ["The gap", writeTable],
    list: () => gap()?.shortfall && shortfallSheet(analysis, gap()!),
    expectation: () =>
      gap()?.shortfall && {
        values: gap()!.shortfall!.atRate,
        words: `at the rate of ${named(referenceName(model, gap()!))}`,
      },
  };
}
