// The default model: what a statistician would change in the analyst's, judged from the rows that it uses.
import type { Table } from "../../core/data/table";
import { sampleFor } from "../../core/design/design";
import { formulaFor } from "../../core/design/formula-for";
import { formatFormula } from "../../core/formula/format";
import { attempt } from "../../core/refusal";
import { adviseModel } from "../model";
import { profileColumn } from "../profile";
import type { ModelRequest } from "../request";
import { changed, type Decision } from "./decision";
import type { SearchTask } from "./task";

export interface SearchResult {
  /** The task's model with every decision applied. */
  request: ModelRequest;
  /** Taken. Each was judged beside the others, so to undo one, decline it and search again. */
  decisions: Decision[];
  /** Not taken, but worth a button. */
  offers: Decision[];
}

function search(table: Table, task: SearchTask): SearchResult {
  const given = { formula: formulaFor(task.formula, table, task.options), options: task.options };
  const { outcome } = given.formula;
  const { sample } = sampleFor(table, given.formula, given.options);
  const decisions: Decision[] = [];
  if (outcome.kind === "column" && !task.options.model) {
    const { model, basis, limits } = adviseModel(profileColumn(table, outcome.name, sample.rows), false);
    decisions.push({ kind: "model", column: outcome.name, basis, change: { options: { model, ...limits } } });
  }
  const { formula, options } = decisions.reduce((so, { change }) => changed(so, change), given);
  return { request: { formula: formatFormula(formula), options }, decisions, offers: [] };
}

/** Never refuses: a model that cannot be fitted comes back as it was, for the fit to say why. */
export const searchModel = (table: Table, task: SearchTask): SearchResult =>
  attempt(() => search(table, task)).value ?? {
    request: { formula: task.formula, options: task.options },
    decisions: [],
    offers: [],
  };
