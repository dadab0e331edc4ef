import { type ReportRequest, rolloutOf } from "../advice/request";
import { unseenAfterSearch } from "../advice/search/validation";
import type { Table } from "../core/data/table";
import { leadingFormula } from "../core/design/formula-for";
import { evaluate } from "../core/formula/evaluate";
import type { Expression, Formula } from "../core/formula/expression";
import type { Predictions } from "../core/inference/predict";
import { retransformation } from "../core/inference/retransformation";
import { lazy } from "../core/lazy";
import { fitModel, type Model } from "../core/model/model";
import { quantilesOf } from "../core/numeric/summaries";
import { attempt } from "../core/refusal";
import { exists, type Value } from "../core/value";
import { fittedValues } from "../tables/by-row";
import { firstStageTable } from "../tables/first-stage";
import { importanceOf } from "../tables/importance";
import { rowsNotYetChanged } from "../tables/rollout";
import { fitStatistics } from "../tables/statistics";
import { fittedScores, unseenScores } from "../tables/unseen/predictions";
import { accuracyOf } from "./accuracy";
import { blankRowsOf, liesAhead } from "./blank-rows";
import { type Driver, driversOf, effectsLike } from "./drivers";
import { effectsOver } from "./effects";
import { evidenceOf, judged } from "./evidence";
import { predictionsFor } from "./forecast";
import { influenceIn } from "./influence";
import { interactionsOf } from "./interactions";
import { type OutcomeFacts, outcomeFacts } from "./outcome";
import { sharesOf } from "./shares";
import { typicalSteps } from "./steps";
import { verdictsOf } from "./verdicts";

/** So many measure the error to about 1%, which spares a large table most of its folds. */
const ENOUGH_UNSEEN = 20_000;

/** A fitted model, and the findings that several parts of a report share, each computed when first needed. */
export class Analysis {
  readonly model: Model;
  readonly outcome: OutcomeFacts;

  constructor(
    table: Table,
    readonly request: ReportRequest,
    /** Another formula than the request's, on these rows only. */
    variant?: { formula: Formula; allowed?: Int32Array },
  ) {
    const rollout = rolloutOf(request.goal);
    const rows = rollout && {
      allowed: rowsNotYetChanged(table, rollout),
      whyNot: "they have the change, and are set against this model",
    };
    this.model = fitModel(
      table,
      variant?.formula ?? leadingFormula(request.formula, table, request.options),
      request.options,
      variant ?? rows,
    );
    this.outcome = outcomeFacts(this.model);
  }

  readonly verdicts = lazy(() => verdictsOf(this.model, this.request));
  readonly coefficients = () => this.verdicts().coefficients;
  readonly statistics = lazy(() => fitStatistics(this.model));
  /** Over round steps. */
  readonly allEffects = lazy(() => effectsOver(this.model));
  private readonly overTypicalSteps = lazy(() => effectsOver(this.model, typicalSteps(this.model)));
  readonly importance = lazy(() => attempt(() => importanceOf(this.model)).value);
  readonly drivers = lazy(() => driversOf(this.model, this.verdicts().movers, this.allEffects(), this.importance()));
  readonly shares = lazy(() => sharesOf(this.verdicts(), this.drivers(), this.importance()));
  /** A driver's effects over about one standard deviation, to set beside those of others. */
  readonly typicalEffects = (driver: Driver) => effectsLike(this.model, driver, this.overTypicalSteps());
  readonly interactions = lazy(() => interactionsOf(this.model, this.drivers(), this.verdicts().crossings));
  readonly influence = lazy(() => attempt(() => influenceIn(this.model)).value);
  readonly firstStages = lazy(() =>
    firstStageTable(this.model).map((stage) => ({ ...stage, rows: stage.rows.map((row) => judged(this.model, row)) })),
  );
  readonly blankRows = lazy(() => blankRowsOf(this.model));
  readonly wantsForecast = lazy(() => liesAhead(this.model, this.blankRows()));
  readonly ownPredictions = lazy(() => this.predictions(this.model.table));
  /** On the scale of the outcome as it is written, along the sample's rows. */
  readonly fitted = lazy(() => fittedValues(this.model));
  /** Each row's prediction from a fit of this very formula that never saw it: for setting two formulas side by side. */
  readonly heldOut = lazy(() => attempt(() => unseenScores(this.scored, { enoughRows: ENOUGH_UNSEEN })));
  /** The same, with any search that found the formula run again without the row, or else why there are none. */
  readonly unseen = lazy(() => {
    const { search } = this.request;
    return search ? attempt(() => unseenAfterSearch(this.scored, search, ENOUGH_UNSEEN)) : this.heldOut();
  });
  readonly fittedScores = lazy(() => fittedScores(this.scored));
  /** Every typical error and R² that a report tells comes from here. Undefined without unseen rows. */
  readonly accuracy = lazy(() => accuracyOf(this));
  private readonly back = lazy(() => attempt(() => retransformation(this.model)));

  /** The model can give predictions in the outcome's own units. If not, they stay as it is written. */
  get hasOwnUnits(): boolean {
    return !this.back().problem;
  }

  private get scored(): Model {
    return this.hasOwnUnits ? this.model : { ...this.model, options: { ...this.model.options, scale: "model" } };
  }

  /** What predictions are of. Effects may be on something else: on sqrt(Sales), where Sales is predicted. */
  get predicted(): Expression {
    return this.back().value?.expression ?? this.model.outcome.expression;
  }

  /** The outcome in its own units, along the sample's rows. */
  readonly actual = lazy(() =>
    this.back().value ? evaluate(this.predicted, this.model.frame) : this.model.equation.y,
  );

  readonly actualAt = (at: number): number => this.actual()[at];

  /** As OLS.PREDICT gives it. */
  readonly expectedAt = (at: number): number => this.back().value?.expected(this.fitted()[at]) ?? this.fitted()[at];

  /** About how large the outcome is, as predictions give it. */
  readonly typicalSize = lazy(() => {
    const [median, most] = quantilesOf(this.model.equation.y.length, (at) => Math.abs(this.actualAt(at)), [0.5, 1]);
    return this.outcome.isChance ? 1 : median || most / 10;
  });

  predictions(rows: Table): Predictions {
    return predictionsFor(this.model, rows, this.hasOwnUnits);
  }

  statistic(name: string): number | undefined {
    const value = this.statistics().find((statistic) => statistic.name === name)?.value;
    return exists(value) ? value : undefined;
  }

  isClear(p: Value | undefined): boolean {
    return evidenceOf(this.model, p) === "clear";
  }
}
