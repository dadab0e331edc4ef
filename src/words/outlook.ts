// "What comes next?" in words.
import type { Table } from "../core/data/table";
import { involves } from "../core/formula/coding";
import { sum } from "../core/numeric/vectors";
import { counted, listed, wholeNumber } from "../core/text";
import { checkEnding } from "../findings/forecast-checks";
import type { ForecastCoefficient } from "../tables/forecast/coefficients";
import { heldDrivers, type Outlook, type Rehearsal } from "../tables/forecast/outlook";
import type { Ranged } from "../tables/forecast/project";
import { dateText } from "./calendar";
import { levelText, named, shareText } from "./figures";
import { telling } from "./precision";
import { SHARE_UNITS, type Units, unitsOf } from "./units";

/** A change of less than this share is told as none. */
const NEGLIGIBLE = 0.001;

export class OutlookWords {
  readonly units: Units;
  /** What turns a sum over the series into the figure that is shown: a rate is averaged over them. */
  readonly perPeriod: number;
  /** The same for a sum over the series and the coming periods. */
  readonly overall: number;

  constructor(
    readonly outlook: Outlook,
    readonly table: Table,
    readonly panel: string | undefined,
    readonly isAveraged: boolean,
  ) {
    this.units = unitsOf(table, outlook.outcome);
    this.perPeriod = this.units === SHARE_UNITS ? 1 / outlook.series.length : 1;
    this.overall = this.perPeriod / (isAveraged ? outlook.times.length : 1);
  }

  get question(): string {
    return `What comes next for ${this.outlook.outcome}?`;
  }

  get summary(): string {
    return this.isAveraged ? "Average" : "Total";
  }

  periods = (count: number): string => counted(count, this.outlook.spacing);

  amount = (value: number, like = value): string =>
    this.units === SHARE_UNITS ? this.units.value(value) : this.units.difference(value, like);

  /** `Mar 2025`, `2025 Q1`, `3 March 2025`, `period 31` */
  when(time: number): string {
    const { spacing, label, timeline } = this.outlook;
    if (spacing === "day") return dateText(time);
    if (spacing === "week") return `the week of ${dateText(time)}`;
    return timeline.isDated || spacing === "year" ? String(label(time)) : `period ${label(time)}`;
  }

  /** `year`, `month`, `5 months` */
  private span(count: number): string {
    const { lag, series, spacing } = this.outlook;
    const cycle = series.find((one) => one.lag === lag)!.cycles.at(0);
    if (cycle && cycle.name !== "periods" && count === lag) return cycle.name;
    return count === 1 ? spacing : this.periods(count);
  }

  /** `a year`, `5 months` */
  private lapse(count: number): string {
    const span = this.span(count);
    return span === this.periods(count) ? span : `${span === "hour" ? "an" : "a"} ${span}`;
  }

  /** What the coming periods are compared with: `a year earlier`. */
  get earlier(): string {
    return `${this.lapse(this.outlook.earlier.shift)} earlier`;
  }

  /** The same, for the periods together: `a year earlier`, `the 28 days before`. */
  get before(): string {
    const { earlier, times } = this.outlook;
    const span = this.span(earlier.shift);
    return earlier.shift === times.length && span !== "year" ? `the ${span} before` : this.earlier;
  }

  /** The rival of a backtest: `repeating the year before`. */
  get repeating(): string {
    const { lag } = this.outlook;
    return lag === 1 ? "repeating the last value" : `repeating the ${this.span(lag)} before`;
  }

  /** How far one figure lies from another: as a share of it, where that means something. */
  private apart(value: number, from: number, [above, below]: string[]): string | undefined {
    const gap = Math.abs(value - from);
    if (gap <= NEGLIGIBLE * Math.abs(from)) return undefined;
    const size = this.isRelative(from) ? shareText(gap / from) : this.units.difference(gap);
    return `${size} ${value > from ? above : below}`;
  }

  isRelative(base: number): boolean {
    return this.units !== SHARE_UNITS && base > 0 && this.outlook.past.every(({ actual }) => actual >= 0);
  }

  private ranged({ forecast, lower, upper }: Ranged, scale: number): string[] {
    const like = scale * Math.max(telling(forecast, (upper - lower) / 2), Math.min(Math.abs(forecast), 100 / scale));
    const [middle, from, to] = [forecast, lower, upper].map((value) => this.amount(scale * value, like));
    return [middle, from === to ? "" : ` (${levelText(this.outlook.level)} range ${from} to ${to})`];
  }

  /** The drivers that have no value of their own in some coming period. */
  private held(): string[] {
    return heldDrivers(this.outlook).map(({ name, common, isRepeated }) => {
      if (common === undefined)
        return `${name} as ${isRepeated ? `${this.lapse(this.outlook.lag)} earlier` : `usual in each ${this.panel}`}`;
      return `${name} at ${typeof common === "string" ? named(common) : unitsOf(this.table, name).value(common)}`;
    });
  }

  /** A forecast leans on its last values, so a doubt about them goes wherever the first sentence does. */
  private caveat(): string {
    const { past } = this.outlook;
    if ((checkEnding(this.outlook)?.verdict ?? "fine") === "fine") return "";
    return ` But the figure for ${this.when(past[past.length - 1].time)} is out of line and sways this, so check it first.`;
  }

  private headline(): string {
    const { outcome, times, total, earlier, series, units, spacing } = this.outlook;
    const [middle, range] = this.ranged(total, this.overall);
    const end = this.when(times[times.length - 1]);
    const span =
      times.length === 1
        ? `for ${end}`
        : `${this.isAveraged ? "on average" : "in total"} over the ${this.periods(times.length)} ${spacing === "week" ? `from ${dateText(times[0])}` : `to ${end}`}`;
    const some =
      series.length < units.length ? `, but for the ${wholeNumber(units.length - series.length)} left out,` : "";
    const over = units.length > 1 ? ` across every ${this.panel}${some}` : "";
    const before = this.overall * sum(earlier.values);
    const change = Number.isNaN(before)
      ? ""
      : `, ${this.apart(this.overall * total.forecast, before, ["more than", "less than"]) ?? "about the same as"} ${this.before}`;
    const held = this.held();
    return (
      `The forecast of ${outcome}${over} is ${middle} ${span}${range}${change}.` +
      (held.length > 0 ? ` That takes ${listed(held, "and", 4)}.` : "") +
      this.caveat()
    );
  }

  private shape(): string[] {
    const { times, coming, spacing } = this.outlook;
    if (times.length === 1) return [];
    const values = coming.map(({ forecast }) => forecast);
    const peak = values.indexOf(Math.max(...values));
    const last = times.length - 1;
    const at = (period: number) =>
      `${this.ranged(coming[period], this.perPeriod)[0]} ${spacing === "day" ? "on" : "in"} ${this.when(times[period])}`;
    const [, range] = this.ranged(coming[0], this.perPeriod);
    const isPeak = values[peak] - Math.max(values[0], values[last]) > (coming[peak].upper - values[peak]) / 2;
    return [`It starts at ${at(0)}${range}${isPeak ? `, peaks at ${at(peak)},` : ""} and ends at ${at(last)}.`];
  }

  /** `3% low` */
  offBy({ periods }: Rehearsal, by: "forecast" | "repeated"): string {
    const scale = this.perPeriod / (this.isAveraged ? periods.length : 1);
    const [made, actual] = [by, "actual" as const].map((part) => scale * sum(periods.map((one) => one[part])));
    return this.apart(made, actual, ["high", "low"]) ?? "spot on";
  }

  private rehearsed(): string[] {
    const { backtest, series } = this.outlook;
    if (!backtest) return [];
    const [latest] = backtest.rehearsals;
    const given = series.some(({ drivers }) => drivers.length > 0) ? " with the drivers known" : "";
    const since = backtest.reach > 1 ? ` over the ${this.periods(backtest.reach)} that followed` : "";
    return [
      `Run ${this.lapse(-latest.origin)} ago${given}, this would have been ${this.offBy(latest, "forecast")}${since}; ${this.repeating} would have been ${this.offBy(latest, "repeated")}.`,
    ];
  }

  sentences(): string[] {
    return [this.headline(), ...this.rehearsed(), ...this.shape()];
  }

  /** The drivers that have an effect in some series. */
  private measured(): string[] {
    const { drivers, series } = this.outlook;
    return drivers.filter((name) => series.some((one) => one.drivers.some(({ column }) => involves(column, name))));
  }

  /** What the forecast chose for itself. */
  method(): string {
    const { series } = this.outlook;
    const cycles = new Set(
      series.flatMap((one) =>
        one.cycles.map(({ name, length }) => (name === "periods" ? `${length} periods` : `the ${name}`)),
      ),
    );
    const parts = [
      "a trend",
      ...(cycles.size > 0 ? [`a pattern over ${[...cycles].join(" and over ")}`] : []),
      ...this.measured(),
    ];
    const logged = series.filter(({ isLogged }) => isLogged).length;
    const scale =
      logged === 0 ? "" : `, in percentage terms${logged < series.length ? ` for ${logged} of ${series.length}` : ""}`;
    const each = series.length > 1 ? `The forecast of each ${this.panel}` : "The forecast";
    return `${each} allows for ${listed([...parts, "carry-over from recent values"], "and", 9)}${scale}.`;
  }

  /** Where the drivers' coming values are from. */
  driverNotes(): string[] {
    const inputs = this.outlook.series.flatMap((one) => one.inputs);
    const given = new Set(
      inputs.filter(({ values }) => values.some(({ from }) => from === "row")).map(({ name }) => name),
    );
    const measured = this.measured();
    const idle = this.outlook.drivers.filter((name) => !measured.includes(name));
    return [
      ...(idle.length > 0 ? [`Not used, since constant or repeating others: ${listed(idle)}.`] : []),
      ...(given.size > 0 ? [`Coming values of ${listed([...given])} are from the data.`] : []),
      ...(inputs.length > 0 ? ["The ranges take the drivers as known."] : []),
    ];
  }

  get rowsUsed(): number {
    return sum(this.outlook.series.map(({ past }) => past.actual.length));
  }

  rows(): string {
    const { leftOut, series } = this.outlook;
    const first = Math.min(...series.map(({ past }) => past.times[0]));
    const old = { reason: "too far back", count: sum(series.map(({ tooOld }) => tooOld)) };
    const reasons = [...leftOut, ...(old.count > 0 ? [old] : [])].map(
      ({ reason, count }) => `${counted(count, "row")} (${reason})`,
    );
    return `${wholeNumber(this.rowsUsed)} used, from ${this.when(first)} on.${reasons.length > 0 ? ` Left out: ${reasons.join("; ")}.` : ""}`;
  }

  coefficient(one: ForecastCoefficient): string {
    if (one.kind === "driver") return one.column.name;
    if (one.kind === "season") return one.name;
    if (one.kind === "trend") return `Trend, each ${this.outlook.spacing}`;
    return this.measured().length > 0 ? "Level now, with drivers at 0" : "Level now";
  }
}
