// Two series that both grow, have seasons or wander look linked when they are not. So the model allows for all three.
import { call, column as plain, type Expression, type Formula } from "../../core/formula/expression";
import { fitModel, type Model } from "../../core/model/model";
import { gather, range } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { optionsWhere } from "../../core/options/select";
import { attempt } from "../../core/refusal";
import { resolve } from "../../core/settings/resolve";
import { withTerm } from "../../tables/added-term";
import { jointP } from "../../tables/joint-test";
import { followsErrorAdvice } from "../choices/errors";
import { outcomeName, type WizardDecision } from "../draft/draft";
import { formsOf } from "../draft/terms";
import { USUAL_MODEL } from "../model";
import { holdsLabels } from "../profile";
import type { Situation } from "./decider";
import type { Timeline } from "./timeline";

/**
 * Seasons that are held for nothing cost a little precision, and those that are missed give a false finding. So a hint
 * of them in the outcome alone will do. Beside the drivers, which may have taken them over, the test is weaker.
 */
const SEASON_LEVEL = { alone: 0.1, beside: 0.01 };

/** Finest first. A cycle has to come round more than once, and a period must be shorter than the next coarser part. */
const CYCLES = [
  { parts: ["weekday"], leastDays: 13, mostStep: 2 },
  { parts: ["month", "quarter"], leastDays: 450, mostStep: 45 },
  { parts: ["quarter"], leastDays: 450, leastStep: 45, mostStep: 200 },
] as const;

/** Only if the errors and the model are the wizard's to choose, and the outcome's own past is not already a driver. */
export function carryOverOptions({ own, request }: Situation, { model, units }: Timeline): Options | undefined {
  const hasPast = formsOf(own.terms, outcomeName(own)!).length > 0;
  const isUsual = !own.options.model && model.settings.model === USUAL_MODEL;
  if (hasPast || !isUsual || !followsErrorAdvice(own)) return undefined;
  const options: Options = { model: "arma", time: request.options.time, panel: units?.name };
  const { se, cluster, ...rest } = request.options;
  return resolve({ ...rest, absorb: own.options.absorb, ...options }).conflicts.length > 0 ? undefined : options;
}

export const carryOver = (options: Options, says: string): WizardDecision => ({
  kind: "carryOver",
  says,
  change: { options, hasOwnErrors: true },
});

const refit = ({ table }: Model, formula: Formula, options: Options) =>
  attempt(() => fitModel(table, formula, options)).value;

/** Whether the term says anything that the others do not, and leaves something to judge by. */
function adds(model: Model, formula: Formula, term: Expression): boolean {
  const [narrow, wide] = [formula, withTerm(formula, term)].map((one) =>
    one === model.formula ? model : refit(model, one, model.options),
  );
  return !!narrow && !!wide && wide.fit.df < narrow.fit.df && wide.fit.df >= LEAST_DF;
}

const LEAST_DF = 5;

function trendOf({ time, year }: Timeline): Expression | undefined {
  const { name, kind, numbers } = year ?? time;
  if (kind === "date") return call("trend", plain(name));
  return kind === "number" && numbers ? plain(name) : undefined;
}

/** For each cycle, the terms that could stand for it. */
function cyclesOf({ model, time, year, periods }: Timeline): Expression[][] {
  const own = plain(time.name);
  if (year) return [[holdsLabels(time) ? own : call("cat", own)]];
  if (time.kind !== "date") return [];
  const { table, sample } = model;
  const { min, max } = range(gather(table.dates(table.indexOf(time.name)).values, sample.rows));
  const step = (max - min) / (periods.count - 1);
  return CYCLES.filter(
    (cycle) =>
      max - min >= cycle.leastDays && step < cycle.mostStep && step >= ("leastStep" in cycle ? cycle.leastStep : 0),
  ).map(({ parts }) => parts.map((part) => call(part, own)));
}

/** The trend, and each cycle that shows in tests made with these options. */
export function calendarDecisions(timeline: Timeline, testedWith: Options): WizardDecision[] {
  const { model, time } = timeline;
  const trend = trendOf(timeline);
  const hasTrend = trend && adds(model, model.formula, trend);
  const formula = hasTrend ? withTerm(model.formula, trend) : model.formula;
  const isAmount = (term: Expression[]) =>
    model.coding.factors.some(
      ({ expression, levels, variables }) => term.includes(expression) && !levels && !variables.includes(time.name),
    );
  const alone = { ...formula, terms: formula.terms.filter((term) => !isAmount(term)) };
  const options = optionsWhere({ ...model.options, se: undefined, cluster: undefined, ...testedWith });
  const shows = (term: Expression, others: Formula, level: number) => {
    const wider = refit(model, withTerm(others, term), options);
    return (attempt(() => wider && jointP(wider, wider.coding.terms.slice(-1))).value ?? 1) < level;
  };
  const seasons = cyclesOf(timeline)
    .flatMap((terms) => terms.find((term) => adds(model, formula, term)) ?? [])
    .filter((term) => shows(term, alone, SEASON_LEVEL.alone) || shows(term, formula, SEASON_LEVEL.beside));
  return [
    ...(hasTrend
      ? [
          {
            kind: "trend",
            says: `The trend over ${time.name} is held equal, since any two things that grow look linked.`,
            change: { adds: [trend] },
          },
        ]
      : []),
    ...seasons.map((term) => {
      const part = term.kind === "call" && term.name !== "cat" ? term.name : time.name;
      return {
        kind: "seasons",
        subject: part,
        says: `The ${part} is held equal, since ${model.outcome.label} seems to follow the calendar.`,
        change: { adds: [term] },
      };
    }),
  ];
}

export function seriesDecisions(situation: Situation, timeline: Timeline): WizardDecision[] {
  const wanted = carryOverOptions(situation, timeline);
  const options = timeline.model.fit.df > LEAST_DF ? wanted : undefined;
  const says = `There is one row for each ${timeline.time.name}, so the model allows for each period carrying over into the next.`;
  return [...(options ? [carryOver(options, says)] : []), ...calendarDecisions(timeline, options ?? {})];
}
