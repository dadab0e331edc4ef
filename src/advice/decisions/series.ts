// Two series that both grow, have seasons or wander look linked when they are not. So the model allows for all three.
import { call, column as plain, columnsOf, type Expression, type Formula } from "../../core/formula/expression";
import { fitModel } from "../../core/model/model";
import { gather, range } from "../../core/numeric/vectors";
import type { Options } from "../../core/options/options";
import { optionsWhere } from "../../core/options/select";
import { attempt } from "../../core/refusal";
import { accepts } from "../../core/settings/resolve";
import { withTerm } from "../../tables/added-term";
import { jointP } from "../../tables/joint-test";
import { followsErrorAdvice } from "../choices/errors";
import { CARRY_OVER_MODEL } from "../defaults";
import { outcomeName, type WizardDecision } from "../draft/draft";
import { formsOf } from "../draft/terms";
import { USUAL_MODEL } from "../model";
import { type ColumnProfile, holdsLabels } from "../profile";
import type { Situation } from "./decider";
import type { Chronology } from "./chronology";

/** What must be left to judge by, once a term or the carry-over has been measured. */
const LEAST_DF = 5;

/**
 * Seasons that are held for nothing cost a little precision, and those that are missed give a false finding. So a hint
 * of them in the outcome alone will do. Beside the drivers, which may have taken them over, the test is weaker.
 */
const SEASON_LEVEL = { alone: 0.1, beside: 0.01 };

/** In days: the span that a cycle needs to come round again, and the steps between rows that it suits. */
const CYCLES = [
  { parts: ["weekday"], span: 13, steps: [0, 2] },
  { parts: ["month", "quarter"], span: 450, steps: [0, 45] },
  { parts: ["quarter"], span: 450, steps: [45, 200] },
] as const;

/** The model and its errors are the wizard's to choose, and the outcome's own past is not already a driver. */
export function canCarryOver({ own, draft }: Situation, { model }: Chronology): boolean {
  const hasPast = formsOf(own.terms, outcomeName(own)!).length > 0;
  const isUsual = !draft.options.model && model.settings.model === USUAL_MODEL;
  const takesAll = Object.keys(optionsWhere(draft.options, (name) => !accepts(CARRY_OVER_MODEL, name))).length === 0;
  return isUsual && takesAll && !hasPast && followsErrorAdvice(own) && model.fit.df > LEAST_DF;
}

export const carryOver = (why: string, options?: Options): WizardDecision => ({
  kind: "carryOver",
  says: `${why}. The model allows for each period carrying over into the next.`,
  change: { options: { model: CARRY_OVER_MODEL, ...options } },
});

export const asLevels = (column: ColumnProfile): Expression =>
  holdsLabels(column) ? plain(column.name) : call("cat", plain(column.name));

function trendOf({ time, year }: Chronology): Expression | undefined {
  const { name, kind } = year ?? time;
  if (kind === "date") return call("trend", plain(name));
  return kind === "number" ? plain(name) : undefined;
}

/** For each cycle, the terms that could stand for it, finest first. */
function cyclesOf({
  model: { table, sample },
  time,
  year,
  periods,
}: Chronology): { part: string; term: Expression }[][] {
  if (year) return [[{ part: time.name, term: asLevels(time) }]];
  if (time.kind !== "date") return [];
  const { min, max } = range(gather(table.dates(table.indexOf(time.name)).values, sample.rows));
  const step = (max - min) / (periods.count - 1);
  return CYCLES.filter(({ span, steps }) => max - min >= span && step >= steps[0] && step < steps[1]).map(({ parts }) =>
    parts.map((part) => ({ part, term: call(part, plain(time.name)) })),
  );
}

/** The trend, and each cycle that shows. Clustered and Newey-West errors are too noisy to test a dozen months by. */
export function calendarDecisions(chronology: Chronology, isCarried: boolean): WizardDecision[] {
  const { model, time } = chronology;
  const untested = { ...model.options, se: undefined, cluster: undefined, lags: undefined };
  const fitWith = (formula: Formula, term: Expression, options: Options) =>
    attempt(() => fitModel(model.table, withTerm(formula, term), optionsWhere(options))).value;
  /** A term that the others already say takes no degree of freedom. */
  const widened = (narrow: typeof model, term: Expression) => {
    const wide = fitWith(narrow.formula, term, untested);
    return wide && wide.fit.df < narrow.fit.df && wide.fit.df >= LEAST_DF ? wide : undefined;
  };
  const trend = trendOf(chronology);
  const trended = trend && widened(model, trend);
  const { formula, coding } = trended ?? model;
  const calendar = coding.terms
    .filter(({ factors }) => factors.every(({ levels, variables }) => levels || variables.includes(time.name)))
    .map(({ factors }) => factors.map(({ expression }) => expression));
  const shows = (term: Expression, terms: Expression[][], level: number) => {
    const wide = fitWith({ ...formula, terms }, term, { ...untested, ...(isCarried && { model: CARRY_OVER_MODEL }) });
    return (attempt(() => wide && jointP(wide, wide.coding.terms.slice(-1))).value ?? 1) < level;
  };
  const seasons = cyclesOf(chronology)
    .flatMap((parts) => parts.find(({ term }) => widened(trended ?? model, term)) ?? [])
    .filter(({ term }) => shows(term, calendar, SEASON_LEVEL.alone) || shows(term, formula.terms, SEASON_LEVEL.beside))
    .map(({ part, term }) => ({
      kind: `seasons by ${part}`,
      says: `The ${part} is held equal, since ${outcomeLabel(chronology)} seems to follow the calendar.`,
      change: { adds: [term] },
    }));
  const says = "The trend over time is held equal, since any two things that grow or shrink would look linked.";
  return trended ? [{ kind: "trend", says, change: { adds: [trend] } }, ...seasons] : seasons;
}

const outcomeLabel = ({ model }: Chronology): string => columnsOf(model.formula.outcome)[0];

export function seriesDecisions(situation: Situation, chronology: Chronology): WizardDecision[] {
  const isCarried = canCarryOver(situation, chronology);
  const carried = isCarried ? [carryOver(`There is one row for each ${chronology.time.name}`)] : [];
  return [...carried, ...calendarDecisions(chronology, isCarried)];
}
