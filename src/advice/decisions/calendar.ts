// The trend and the seasons, which make any two series that have them look linked.
import { call, column as plain, columnsOf, type Expression, quoteName, sourceOf } from "../../core/formula/expression";
import { DAYS_PER_YEAR, type FunctionName } from "../../core/formula/functions";
import { parseTerms } from "../../core/formula/parse";
import { fitModel, type Model } from "../../core/model/model";
import { dot, gather, range, sumOfSquares } from "../../core/numeric/vectors";
import { optionsWhere } from "../../core/options/select";
import { attempt } from "../../core/refusal";
import { residualValues } from "../../tables/by-row";
import { jointP } from "../../tables/joint-test";
import { CARRY_OVER_MODEL } from "../defaults";
import { firstForm, type WizardDecision } from "../draft/draft";
import type { DraftTerm } from "../draft/terms";
import type { ColumnProfile } from "../profile";
import { asLevels, type Chronology, LEAST_DF } from "./chronology";

/**
 * Seasons that are held for nothing cost a little precision, and those that are missed give a false finding. So a hint
 * of them in the outcome alone will do. Beside the drivers, which may have taken them over, the test is weaker.
 */
const LEVEL = { alone: 0.07, beside: 0.01, anyWave: 0.005 };

/** In days: a cycle's length, the span that it needs to come round again, and the steps between rows that it suits. */
const CYCLES = [
  { parts: ["weekday"], length: 7, span: 13, steps: [0, 2] },
  { parts: ["month", "quarter"], length: DAYS_PER_YEAR, span: 450, steps: [0, 45] },
  { parts: ["quarter"], length: DAYS_PER_YEAR, span: 450, steps: [45, 200] },
] as const;

/** The share of what is left unexplained that months must account for, beside a column such as Season. */
const WORTH_FINER_SEASONS = 0.1;

/** In periods. */
const LONGEST_WAVE = 53;

/** The analyst's model, as terms are held equal in it one after another. */
class Holding {
  readonly decisions: WizardDecision[] = [];

  constructor(
    private model: Model,
    private readonly time: string,
    private readonly isCarried: boolean,
  ) {}

  get outcome(): string {
    return columnsOf(this.model.formula.outcome)[0];
  }

  /** Undefined if the others already say as much, or too little would be left to judge by. */
  widened(forms: Expression[]): Model | undefined {
    const wide = this.fit([...this.model.formula.terms, ...forms.map((form) => [form])]);
    return wide && wide.fit.df < this.model.fit.df && wide.fit.df >= LEAST_DF ? wide : undefined;
  }

  hold(kind: string, says: string, adds: Expression[]): boolean {
    const wide = this.widened(adds);
    if (!wide) return false;
    this.model = wide;
    this.decisions.push({ kind, says, change: { adds } });
    return true;
  }

  /** The analyst has seasons of their own, which these would leave without a figure, and which leave little for these. */
  isCovered(forms: Expression[]): boolean {
    const [own, wide] = [this.model, this.widened(forms)];
    if (!wide) return false;
    const [before, after] = [own, wide].map((model) => sumOfSquares(residualValues(model)) / model.fit.df);
    const repeats = ({ equation }: Model) => equation.span.dependencies.length;
    return repeats(wide) > repeats(own) && after > (1 - WORTH_FINER_SEASONS) * before;
  }

  /** The outcome on time and categories alone. */
  alone(): DraftTerm[] {
    return this.model.coding.terms
      .filter(({ factors }) => factors.every(({ levels, variables }) => levels || variables.includes(this.time)))
      .map(({ factors }) => factors.map(({ expression }) => expression));
  }

  shows(forms: Expression[], level: number, beside = this.model.formula.terms): boolean {
    const wide = this.fit([...beside, ...forms.map((form) => [form])], this.isCarried);
    return (attempt(() => wide && jointP(wide, wide.coding.terms.slice(-forms.length))).value ?? 1) < level;
  }

  /** Clustered and Newey-West errors are too noisy to test a dozen months by. */
  fit(terms: DraftTerm[], isCarried = false): Model | undefined {
    const { table, formula, options } = this.model;
    const plainly = optionsWhere(options, (name) => !["se", "cluster", "lags"].includes(name));
    const how = isCarried ? { ...plainly, model: CARRY_OVER_MODEL } : plainly;
    return attempt(() => fitModel(table, { ...formula, terms }, how)).value;
  }
}

/** The sine and cosine that come round in this many days, or for numbered periods in this many of them. */
function waveOf({ name, kind }: ColumnProfile, length: number): Expression[] {
  const date = sourceOf(call("trend", plain(name)));
  const turns = kind === "date" ? `${DAYS_PER_YEAR}*${date}` : quoteName(name);
  return parseTerms(["sin", "cos"].map((wave) => `${wave}(2*pi()*${turns}/${length})`).join("+"), String).flat();
}

const timesOf = ({ table, sample }: Model, name: string): Float64Array =>
  gather(table.dates(table.indexOf(name)).values, sample.rows);

/**
 * Of these lengths, the one at the peak of the residuals' periodogram, once each residual is freed of the last.
 * Undefined if chance would often give such a peak: twice its height is a chi-square with 2 degrees of freedom.
 */
function peakLength(model: Model, time: string, lengths: number[]): number | undefined {
  const [residuals, times] = [residualValues(model), timesOf(model, time).subarray(1)];
  const [now, last] = [residuals.subarray(1), residuals.subarray(0, -1)];
  const carried = dot(now, last) / sumOfSquares(last);
  const white = now.map((value, at) => value - carried * last[at]);
  const heights = lengths.map((length) => {
    const along = [Math.sin, Math.cos].map((wave) =>
      dot(
        white,
        times.map((at) => wave((2 * Math.PI * at) / length)),
      ),
    );
    return Math.hypot(...along) ** 2 / sumOfSquares(white);
  });
  const peak = Math.max(...heights);
  return Math.exp(-peak) < LEVEL.alone ? lengths[heights.indexOf(peak)] : undefined;
}

/** @param smooth Two terms that show a smooth season far sooner than eleven do. */
function holdSeasons(holding: Holding, part: string, form: Expression, smooth?: Expression[]): boolean {
  if (attempt(() => holding.isCovered([form])).value) return true;
  const isHinted = [smooth, [form]].some((forms) => forms && holding.shows(forms, LEVEL.alone, holding.alone()));
  if (!isHinted && !holding.shows([form], LEVEL.beside)) return false;
  const says = `The ${part} is held equal, since ${holding.outcome} seems to follow the calendar.`;
  return holding.hold(`${part} seasons`, says, [form]);
}

/** Numbered periods have no calendar, and dates may have a cycle of another length, such as thirteen weeks. */
function holdWave(holding: Holding, { time, periods }: Chronology, step: number): void {
  const counts = Array.from({ length: Math.min(LONGEST_WAVE, periods.count / 2) - 2 }, (_, at) => at + 3);
  const lengths = counts.map((count) => Number((count * step).toPrecision(4)));
  const alone = holding.fit(holding.alone());
  const length = alone && peakLength(alone, time.name, lengths);
  if (!length || !holding.shows(waveOf(time, length), LEVEL.anyWave / lengths.length, holding.alone())) return;
  const count = counts[lengths.indexOf(length)];
  const says = `A wave of ${count} periods is held equal, since ${holding.outcome} rises and falls with it.`;
  holding.hold("wave", says, waveOf(time, length));
}

function holdCycles(holding: Holding, chronology: Chronology): void {
  const { model, time, periods, units } = chronology;
  const { min, max } = range(timesOf(model, time.name));
  const step = (max - min) / (periods.count - 1);
  const partOf = (part: FunctionName) => call(part, plain(time.name));
  const held = CYCLES.filter(({ parts, length, span, steps }) => {
    if (time.kind !== "date" || max - min < span || step < steps[0] || step >= steps[1]) return false;
    const part = parts.find((one) => holding.widened([partOf(one)]));
    return part !== undefined && holdSeasons(holding, part, partOf(part), waveOf(time, length));
  });
  if (held.length === 0 && !units) holdWave(holding, chronology, step);
}

const canCount = ({ kind }: ColumnProfile): boolean => kind === "date" || kind === "number";

export function calendarDecisions(chronology: Chronology, isCarried: boolean): WizardDecision[] {
  const { model, time, year } = chronology;
  const clock = year ?? time;
  const holding = new Holding(model, time.name, isCarried);
  const says = "The trend over time is held equal, since any two things that grow or shrink would look linked.";
  if (canCount(clock)) holding.hold("trend", says, [firstForm(clock)]);
  if (year) holdSeasons(holding, time.name, asLevels(time));
  else if (canCount(time)) holdCycles(holding, chronology);
  return holding.decisions;
}
