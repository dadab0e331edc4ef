// The default model: what a statistician would change in the analyst's, judged from the rows that it uses.
import type { Table } from "../../core/data/table";
import { sampleFor } from "../../core/design/design";
import { formulaFor } from "../../core/design/formula-for";
import type { Sample } from "../../core/design/sample";
import { formatFormula } from "../../core/formula/format";
import type { Frame } from "../../core/formula/source";
import { hasUnknowns } from "../../core/formula/unknowns";
import { attempt } from "../../core/refusal";
import { accepts, resolve } from "../../core/settings/resolve";
import type { ModelBasis } from "../model";
import { profileColumn } from "../profile";
import type { ModelRequest } from "../request";
import { changed, type Decision, keyOf, type Specification, withRecord } from "./decision";
import { driversIn, searchDrivers } from "./drivers";
import { findExposure, untickedSizes } from "./exposure";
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
    // Without an intercept, a log would depend on the units. A curve with unknowns has its shape already.
    const { intercept, terms, among } = this.model.formula;
    if (!intercept || among || terms.flat().some(hasUnknowns)) return;
    const hasExposure = this.chooseExposure(used, basis);
    this.chooseShapes(used, hasExposure && basis ? "count" : basis);
  }

  /** Only the shapes, and a shortlist if any driver is optional. */
  runOnDrivers(): void {
    this.chooseShapes(this.draw().used, undefined, this.task.optional.length > 0);
  }

  /** The rows that the model uses, as they were given. */
  private draw(): { sample: Sample; used: Frame } {
    const { scope, sample } = sampleFor(this.table, this.model.formula, this.model.options, { allowed: this.allowed });
    return { sample, used: { source: scope.source, rows: sample.rows } };
  }

  private isDeclined(decision: Parameters<typeof keyOf>[0]): boolean {
    return this.task.declined.includes(keyOf(decision));
  }

  private take(decision: Decision | undefined): boolean {
    if (!decision || this.isDeclined(decision)) return false;
    this.decisions.push(withRecord(decision, this.task));
    this.model = changed(this.model, decision.change);
    return true;
  }

  private offer(decision: Decision | undefined): void {
    if (decision) this.offers.push(withRecord(decision, this.task));
  }

  private settleBlanks(): Frame {
    const { sample, used } = this.draw();
    const blanks = this.task.options.blanks ? undefined : findBlanks(sample, this.model.formula, this.task);
    if (!blanks?.isCalledFor) this.offer(blanks?.decision);
    return blanks?.isCalledFor && this.take(blanks.decision) ? this.draw().used : used;
  }

  /** Undefined where the model is not the search's to choose. */
  private chooseModel({ source, rows }: Frame): ModelBasis | undefined {
    const { outcome } = this.model.formula;
    if (outcome.kind !== "column" || this.task.options.model) return undefined;
    const { basis, options } = modelFor(profileColumn(source.column(outcome.name), rows), this.task.aim);
    return this.take({ kind: "model", column: outcome.name, basis, change: { options } }) ? basis : undefined;
  }

  private mergeLevels(used: Frame): void {
    if (this.model.options.merge !== undefined) return;
    for (const decision of findRareLevels(this.table, used, this.model, this.task)) this.take(decision);
  }

  private chooseExposure(used: Frame, basis?: ModelBasis): boolean {
    const { formula, options } = this.model;
    const isCount = basis === "count" || (basis === undefined && accepts(resolve(options).name, "exposure"));
    if (options.exposure !== undefined || !(isCount || basis === "amount")) return false;
    const rows = rowsToJudge(this.table, used, this.model);
    const drivers = driversIn(formula.terms, rows, this.task);
    const found = findExposure(rows, drivers, isCount);
    // A column that nobody ticked may as well be a result of the count, such as its cost.
    if (!found && isCount && this.task.aim === "explain")
      this.offer(findExposure(rows, [...drivers, ...untickedSizes(this.table, this.model, rows)], isCount));
    return this.take(found);
  }

  private chooseShapes(used: Frame, basis?: ModelBasis, mustShorten = false): void {
    const { task, model } = this;
    const rows = rowsToJudge(this.table, used, model);
    const family = familyOf(model.options, rows);
    if (!family) return;
    const drivers = driversIn(model.formula.terms, rows, task);
    const mayShorten = !this.isDeclined({ kind: "shortlist" });
    const shortens = mustShorten || (mayShorten && needsShortlist(drivers, used.rows.length, task));
    const searchOn = (one: WorkingFamily) => searchDrivers(drivers, rows, one, task.aim, shortens);
    const plain = searchOn(family);
    const isScaleOpen = basis && !this.isDeclined({ kind: "scale", column: rows.outcome.label });
    const rival = isScaleOpen ? searchScale({ model, basis, rows, aim: task.aim, plain, searchOn }) : undefined;
    const searched = rival?.searched ?? plain;
    for (const decision of [rival?.decision, ...searched.shapes]) this.take(decision);
    if (shortens) this.take(shortlistOf(drivers, searched.kept));
    else if (mayShorten && task.aim === "explain" && isLongList(task)) {
      const { kept } = searchDrivers(searched.kept, rows, searched.family, task.aim, true);
      if (kept.length > 0) this.offer(shortlistOf(drivers, kept));
    }
  }
}

/** A model that cannot be fitted comes back as far as the search got, for the fit to say why. */
export function searchModel(table: Table, task: SearchTask): SearchResult {
  const search = new Search(table, task);
  attempt(() => search.run());
  const { model, decisions, offers } = search;
  return { request: { formula: formatFormula(model.formula), options: model.options }, decisions, offers };
}

/** The task's model with its drivers shaped and shortlisted by these rows of the table alone. */
export function searchDriversAgain(table: Table, task: SearchTask, allowed: Int32Array): Specification {
  const search = new Search(table, task, allowed);
  search.runOnDrivers();
  return search.model;
}
