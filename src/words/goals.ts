// The direct answer to the question that the analyst started from.
import { columnsOf } from "../core/formula/expression";
import { spelling } from "../core/design/formula-for";
import { attempt, refuse } from "../core/refusal";
import { counted, fold, listed } from "../core/text";
import { exists } from "../core/value";
import { Analysis } from "../findings/analysis";
import type { Driver } from "../findings/drivers";
import { type Lift, liftsOf } from "../findings/lift";
import { languageOf } from "../guides";
import { highest } from "../core/numeric/summaries";
import { RowNames } from "./row-names";
import { effectClause } from "./driver";
import { capitalised, named, numberText, pClause } from "./figures";

export interface GoalAnswer {
  sentences: string[];
  /** The drivers that the answer has dealt with. */
  covers: Driver[];
}

const driversOn = ({ drivers }: Analysis, ...columns: string[]): Driver[] =>
  drivers().filter(({ expression }) => columnsOf(expression).some((name) => columns.map(fold).includes(fold(name))));

/** The gap on the same rows with nothing held equal. */
function rawGap({ model, request }: Analysis, group: Driver): string[] {
  const own = group.terms.filter(({ factors }) => factors.length === 1);
  const formula = { ...model.formula, intercept: true, terms: own.map(({ factors }) => [factors[0].expression]) };
  const base = group.factor && [{ column: group.factor.label, value: group.factor.levels![group.factor.base!] }];
  const options = { ...model.options, base, absorb: undefined, intercept: undefined };
  const { value } = attempt(() => {
    const raw = new Analysis(model.table, { ...request, options }, { formula, allowed: model.sample.rows });
    return raw.drivers().map((driver) => `With nothing held equal, ${effectClause(raw, driver)}`);
  });
  return value ?? [];
}

const NAMES_IN_A_SENTENCE = 3;

function furthestBelow(analysis: Analysis): string[] {
  const { model, request, outcome } = analysis;
  if (request.identifier === undefined || outcome.isChance) return [];
  const names = new RowNames(model, request.identifier);
  const [fitted, { y }] = [analysis.fitted(), model.equation];
  const rows = highest(y.length, NAMES_IN_A_SENTENCE, (at) => fitted[at] - y[at]).map((at) =>
    names.of(model.sample.rows[at]),
  );
  return [
    `Furthest below the ${outcome.name} that the model expects are ${listed(rows)}. "Unusual rows" has the figures.`,
  ];
}

function gapAnswer(analysis: Analysis, column: string): GoalAnswer {
  const { model, outcome } = analysis;
  const name = spelling(model.table, column);
  const [group] = driversOn(analysis, name);
  if (!group)
    refuse(
      "no-gap",
      `The gap by ${name} cannot be measured apart from the model's other variables.`,
      "Add it as a driver, or leave out what it repeats.",
    );
  const others = [
    ...analysis
      .drivers()
      .filter((driver) => driver !== group)
      .map((driver) => driver.name),
    ...(model.equation.absorbed ? [model.equation.absorbed.name] : []),
  ];
  const held = others.length > 0 ? `, with ${listed(others, "and", 5)} held equal.` : ".";
  // A gap that differs from row to row is judged by its average.
  const p = group.effects.length === 1 ? group.effects[0].p : group.p;
  const size = capitalised(effectClause(analysis, group)).replace(
    /\.( There is no clear evidence .*)?$/,
    (_, rest = "") => held + rest,
  );
  const answer =
    exists(p) && !analysis.isClear(p)
      ? `There is no clear evidence of a gap in ${outcome.name} by ${name} (${pClause(p)}). ${size}`
      : size + (exists(p) ? ` The evidence of a gap is clear (${pClause(p)}).` : "");
  const raw = others.length > 0 ? rawGap(analysis, group) : [];
  return { sentences: [answer, ...raw, ...furthestBelow(analysis)], covers: [group] };
}

/** `a lift of 8.0% in Sales (95% interval …)`. Where the model is not linear, it is told on the model's own scale. */
function liftSize({ outcome, model }: Analysis, { size }: Lift): string | undefined {
  const change = outcome.change(size);
  if (!change) return undefined;
  const { index, ratio } = languageOf(model);
  const kind = change.estimate < 0 ? "a drop" : "a lift";
  if (!index || outcome.toLog)
    return `${kind} of ${outcome.amount(change.estimate, change.like)} in ${outcome.subject()}${outcome.interval(change)}`;
  if (!ratio) return `${kind} of ${numberText(Math.abs(change.estimate))} in ${index}`;
  const odds = `the odds that ${outcome.name} is ${named(outcome.classes[1])}`;
  return `${kind} in ${odds} (odds ratio ${numberText(Math.exp(change.estimate))})`;
}

function liftSentence(analysis: Analysis, lift: Lift): string {
  const { estimate, p } = lift.size;
  const size = liftSize(analysis, lift);
  if (!size) return `The lift cannot be measured. ${exists(estimate) ? "" : estimate.reason}`;
  const [control, treated] = lift.group.labels.map(named);
  const [before, after] = lift.period.labels.map(named);
  const meaning = `That is its change from ${lift.period.name} ${before} to ${after}, over and above the change for ${control}.`;
  const where = `where ${lift.group.name} is ${treated}`;
  if (!exists(p) || analysis.isClear(p)) return `${capitalised(where)} there is ${size}. ${meaning}`;
  return `There is no clear evidence of a lift or a drop ${where} (${pClause(p)}). The estimate is ${size}. ${meaning}`;
}

function changeAnswer(analysis: Analysis, goal: { group: string; period: string }): GoalAnswer {
  const lifts = liftsOf(analysis.model, goal);
  const caveat =
    "This is a difference in differences. It holds if the groups would otherwise have moved in step, so check that they did beforehand.";
  return {
    sentences: [...lifts.map((lift) => liftSentence(analysis, lift)), caveat],
    covers: driversOn(analysis, goal.group, goal.period),
  };
}

function forecastAnswer(analysis: Analysis): GoalAnswer {
  const { outcome, model, request } = analysis;
  const blank = analysis.blankRows().length;
  if (blank === 0)
    refuse(
      "no-forecast",
      "There is nothing to forecast yet.",
      `Add rows with the drivers filled in and ${outcome.name} left blank, or use "What if" below.`,
    );
  const { rows, total, prediction } = analysis.forecast();
  const lacking =
    blank > rows.length
      ? ` ${counted(blank - rows.length, "more blank row")} cannot be forecast; "Forecast" says why.`
      : "";
  if (rows.length === 0)
    refuse(
      "no-forecast",
      `None of the ${counted(blank, "row")} with a blank ${outcome.name} can be forecast.`,
      prediction.reasonAt(analysis.blankRows()[0]),
    );
  const [{ estimate, lower, upper }] = prediction.outcomes;
  const [first] = rows;
  const { value } = outcome.units;
  const range =
    lower && upper && !Number.isNaN(lower[first] + upper[first])
      ? ` (${analysis.level} interval ${value(lower[first])} to ${value(upper[first])})`
      : "";
  const subject = outcome.subject(prediction.outcomes.length > 1 ? outcome.classes[0] : undefined);
  const own = `${value(estimate[first])}${range}`;
  const name = new RowNames(model, request.identifier).of(first);
  const sentence =
    rows.length > 1
      ? `Over the ${counted(rows.length, "row")} left blank, the forecast of ${subject} averages ${value(total / rows.length)}. For the first, ${name}, it is ${own}.`
      : `For ${name}, the forecast of ${subject} is ${own}.`;
  return { sentences: [sentence + lacking], covers: [] };
}

/** Whoever brings instruments is asking about the drivers that they stand in for. */
function instrumentedAnswer(analysis: Analysis): GoalAnswer {
  const { endogenous = [], instruments = [] } = analysis.model.options;
  const covers = driversOn(analysis, ...endogenous);
  const sentences = covers.map((driver) => {
    const size = `Using only the part of ${driver.name} that follows ${listed(instruments)}, ${effectClause(analysis, driver)}`;
    return driver.p === undefined || analysis.isClear(driver.p)
      ? size
      : `There is no clear evidence of a link with ${driver.name} (${pClause(driver.p)}). ${size}`;
  });
  return { sentences, covers };
}

export function answerOf(analysis: Analysis): GoalAnswer {
  const { goal } = analysis.request;
  const { value, problem } = attempt((): GoalAnswer => {
    if (goal.kind === "gap") return gapAnswer(analysis, goal.group);
    if (goal.kind === "change") return changeAnswer(analysis, goal);
    return goal.kind === "forecast" ? forecastAnswer(analysis) : instrumentedAnswer(analysis);
  });
  return value ?? { sentences: [`${problem.cause} ${problem.cure}`], covers: [] };
}
