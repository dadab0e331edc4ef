import type { ReportRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import { evaluate } from "../core/formula/evaluate";
import type { Formula } from "../core/formula/expression";
import { retransformation } from "../core/inference/predict";
import { lazy } from "../core/lazy";
import { fitModel, type Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import type { Assignment } from "../core/options/syntax";
import { attempt } from "../core/refusal";
import { exists, type Value } from "../core/value";
import { languageOf } from "../guides";
import { fittedValues, influenceTable } from "../tables/by-row";
import { coefficientTable } from "../tables/coefficients";
import { type EffectRow, effectTable } from "../tables/effects";
import { firstStageTable } from "../tables/first-stage";
import { indexEffectTable } from "../tables/index-effects";
import { fitStatistics } from "../tables/statistics";
import { levelText } from "../words/figures";
import { OutcomeWords } from "../words/outcome";
import { PLAIN_UNITS } from "../words/units";
import { blankRowsOf, liesAhead } from "./blank-rows";
import { driversOf } from "./drivers";
import { cautiousP } from "../tables/cautious";
import { forecastOf } from "./forecast";
import { interactionsOf } from "./interactions";

/** A fitted model, and the tables that several parts of a report share, each computed when first needed. */
export class Analysis {
  readonly model: Model;
  readonly outcome: OutcomeWords;

  constructor(
    table: Table,
    readonly request: ReportRequest,
    /** Another formula than the request's, on these rows only. */
    variant?: { formula: Formula; allowed: Int32Array },
  ) {
    this.model = fitModel(table, variant?.formula ?? request.formula, request.options, variant);
    this.outcome = new OutcomeWords(this.model);
  }

  readonly coefficients = lazy(() => coefficientTable(this.model));
  readonly statistics = lazy(() => fitStatistics(this.model));
  readonly allEffects = lazy(() => this.effects());
  readonly drivers = lazy(() => driversOf(this));
  /** That none of the listed terms matters. */
  readonly overallP = lazy(() => cautiousP(this.model, this.model.coding.terms));
  readonly interactions = lazy(() => interactionsOf(this));
  readonly influence = lazy(() => attempt(() => influenceTable(this.model)).value);
  readonly firstStages = lazy(() => firstStageTable(this.model));
  readonly blankRows = lazy(() => blankRowsOf(this.model));
  readonly wantsForecast = lazy(() => this.request.goal.kind === "forecast" || liesAhead(this.model, this.blankRows()));
  readonly forecast = lazy(() => forecastOf(this));
  /** On the scale of the outcome as it is written, along the sample's rows. */
  readonly fitted = lazy(() => fittedValues(this.model));
  private readonly back = lazy(() => attempt(() => retransformation(this.model)).value);

  /** The model can give predictions in the outcome's own units. If not, they stay logarithms. */
  get hasOwnUnits(): boolean {
    return !this.model.outcome.logged || this.back() !== undefined;
  }

  /** The outcome in its own units, along the sample's rows. */
  readonly actual = lazy(() =>
    this.back() ? evaluate(this.outcome.expression, this.model.frame) : this.model.equation.y,
  );

  readonly actualAt = (at: number): number => this.actual()[at];

  /** As OLS.PREDICT gives it. */
  readonly expectedAt = (at: number): number => {
    const back = this.back();
    return back ? Math.exp(this.outcome.toLog! * this.fitted()[at]) * back.smearing : this.fitted()[at];
  };

  /** About how large the outcome is, as predictions give it. */
  readonly typicalSize = lazy(() => {
    const [median, most] = quantilesOf(this.model.equation.y.length, (at) => Math.abs(this.actualAt(at)), [0.5, 1]);
    return this.outcome.isChance ? 1 : median || most / 10;
  });

  /** The number format for the outcome and its predictions. */
  formatOfOutcome(): string {
    return (this.hasOwnUnits ? this.outcome.units : PLAIN_UNITS).format(this.typicalSize());
  }

  /** Average effects, on the scale that `outcome.change` takes. */
  effects(held: Assignment[] = []): EffectRow[] {
    // Numbers that are held are written here, with a point whatever the sheet's own mark.
    const model: Model = { ...this.model, options: { ...this.model.options, decimal: "point" } };
    return (languageOf(model).ratio === "Rate ratio" ? indexEffectTable : effectTable)(model, held);
  }

  statistic(name: string): number | undefined {
    const value = this.statistics().find((statistic) => statistic.name === name)?.value;
    return exists(value) ? value : undefined;
  }

  /** The chance of a false alarm that goes with the intervals: 0.05 for 95%. */
  get alpha(): number {
    return 1 - this.model.settings.level;
  }

  /** `95%` */
  get level(): string {
    return levelText(this.model.settings.level);
  }

  isClear(p: Value | undefined): boolean {
    return exists(p) && p < this.alpha;
  }

  get notes(): string[] {
    const { notes, fit } = this.model;
    return [...notes, ...(fit.precision ? this.model.covariance().notes : [])];
  }
}
