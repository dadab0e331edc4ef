// The default model: what a statistician would change in the analyst's, judged from the rows that it uses.
import type { Table } from "../../core/data/table";
import { sampleFor } from "../../core/design/design";
import { formulaFor } from "../../core/design/formula-for";
import { readOutcome } from "../../core/design/outcome";
import { recodingFor } from "../../core/design/recoding";
import { columnsOf } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { isCategorical } from "../../core/formula/labels";
import type { Frame } from "../../core/formula/source";
import { attempt } from "../../core/refusal";
import { accepts, resolve } from "../../core/settings/resolve";
import type { ModelBasis } from "../model";
import { profileColumn } from "../profile";
import type { ModelRequest } from "../request";
import { changed, type Decision, keyOf, type Specification } from "./decision";
import { driversIn, searchDrivers } from "./drivers";
import { findExposure } from "./exposure";
import { type WorkingFamily, familyOf } from "./family";
import { findBlanks, findRareLevels } from "./gaps";
import { modelFor } from "./outcome";
import { rowsToJudge } from "./rows";
import { searchScale } from "./scale";
import { isLongList, needsShortlist, shortlistOf } from "./shortlist";
import type { SearchTask } from "./task";

export interface SearchResult {
  /** The task's model with every decision applied. */
  request: ModelRequest;
  /** Taken. Each was judged beside the others, so to undo one, decline it and search again. */
  decisions: Decision[];
  /** Not taken, but worth a button. */
  offers: Decision[];
}

class Search {
  readonly decisions: Decision[] = [];
  readonly offers: Decision[] = [];
  model: Specification;

  constructor(
    private readonly table: Table,
    private readonly task: SearchTask,
    private readonly allowed?: Int32Array,
  ) {
    this.model = { formula: formulaFor(task.formula, table, task.options), options: task.options };
  }

  run(): void {
    const used = this.settleBlanks();
    const basis = this.chooseModel(used);
    this.mergeLevels(used);
    // Without an intercept, a log would depend on the units.
    if (this.model.formula.intercept)
      this.chooseShapes(used, this.chooseExposure(used, basis) ? basis && "count" : basis);
  }

  private isDeclined(decision: Parameters<typeof keyOf>[0]): boolean {
    return this.task.declined.includes(keyOf(decision));
  }

  private take(decision: Decision | undefined): boolean {
    if (!decision || this.isDeclined(decision)) return false;
    this.decisions.push(decision);
    this.model = changed(this.model, decision.change);
    return true;
  }

  /** Returns the rows that the model will use, as they were given. */
  private settleBlanks(): Frame {
    const draw = () => sampleFor(this.table, this.model.formula, this.model.options, { allowed: this.allowed });
    const { scope, sample } = draw();
    const blanks = this.task.options.blanks ? undefined : findBlanks(sample, this.model.formula, this.task);
    if (blanks && !blanks.isCalledFor) this.offers.push(blanks.decision);
    const isKept = blanks?.isCalledFor && this.take(blanks.decision);
    return { source: scope.source, rows: (isKept ? draw().sample : sample).rows };
  }

  /** Undefined where the model is not the search's to choose. */
  private chooseModel({ source, rows }: Frame): ModelBasis | undefined {
    const { outcome } = this.model.formula;
    if (outcome.kind !== "column" || this.task.options.model) return undefined;
    const { basis, options } = modelFor(profileColumn(source.column(outcome.name), rows), this.task.aim);
    return this.take({ kind: "model", column: outcome.name, basis, change: { options } }) ? basis : undefined;
  }

  private mergeLevels(used: Frame): void {
    const { formula, options } = this.model;
    if (options.merge !== undefined) return;
    const frame = { ...used, source: recodingFor([formula], used, options)(used.source) };
    const { estimator } = resolve(options);
    const { y } = readOutcome(this.table, formula.outcome, frame, estimator, options);
    const isExtreme = (mean: number) =>
      estimator.outcome === "binary" ? mean === 0 || mean === 1 : estimator.link === "log" && mean === 0;
    const categories = formula.terms
      .flat()
      .filter((part) => part.kind === "column" && isCategorical(part, frame.source));
    const names = [...new Set(categories.flatMap(columnsOf))];
    for (const decision of findRareLevels(names, frame, y, isExtreme, this.task)) this.take(decision);
  }

  private chooseExposure(used: Frame, basis?: ModelBasis): boolean {
    const { formula, options } = this.model;
    const isCount = basis === "count" || (basis === undefined && accepts(resolve(options).name, "exposure"));
    if (options.exposure !== undefined || !(isCount || basis === "amount")) return false;
    const rows = rowsToJudge(this.table, used, this.model);
    return this.take(findExposure(rows, driversIn(formula.terms, rows, this.task), isCount));
  }

  private chooseShapes(used: Frame, basis?: ModelBasis): void {
    const { task, model } = this;
    const rows = rowsToJudge(this.table, used, model);
    const family = familyOf(model.options, rows);
    if (!family) return;
    const drivers = driversIn(model.formula.terms, rows, task);
    const mayShorten = !this.isDeclined({ kind: "shortlist" });
    const shortens = mayShorten && needsShortlist(drivers, used.rows.length, task);
    const searchOn = (one: WorkingFamily) => searchDrivers(drivers, rows, one, task.aim, shortens);
    const plain = searchOn(family);
    const isScaleOpen = basis && !this.isDeclined({ kind: "scale", column: rows.outcome.label });
    const rival = isScaleOpen ? searchScale({ model, basis, rows, aim: task.aim, plain, searchOn }) : undefined;
    const searched = rival?.searched ?? plain;
    for (const decision of [rival?.decision, ...searched.shapes]) this.take(decision);
    if (shortens) this.take(shortlistOf(drivers, searched.kept));
    else if (mayShorten && task.aim === "explain" && isLongList(task)) {
      const { kept } = searchDrivers(searched.kept, rows, searched.family, task.aim, true);
      const offer = kept.length > 0 && shortlistOf(drivers, kept);
      if (offer) this.offers.push(offer);
    }
  }
}

/**
 * A model that cannot be fitted comes back as far as the search got, for the fit to say why.
 * @param allowed The only table rows to judge by.
 */
export function searchModel(table: Table, task: SearchTask, allowed?: Int32Array): SearchResult {
  const search = new Search(table, task, allowed);
  attempt(() => search.run());
  const { model, decisions, offers } = search;
  return { request: { formula: formatFormula(model.formula), options: model.options }, decisions, offers };
}
