// A search flatters the model that it finds, so each fold of a validation gets a search of its own.
import { column, columnsOf } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { fitModel, type Model } from "../../core/model/model";
import { type Unseen, unseenScores } from "../../tables/unseen/predictions";
import type { SearchRecord } from "../request";
import { searchDriversAgain } from "./index";
import type { SearchTask } from "./task";

const FOLDS = 5;
/** A choice made by chance explains some ten rows' worth of noise. With this many rows for each, that is 1% of the error. */
const ROWS_FOR_A_CHOICE = 500;

/** The model as it was before its drivers were shaped and shortlisted. */
function taskBehind(
  { formula, options, table }: Model,
  { aim, shaped, candidates, categories }: SearchRecord,
): SearchTask {
  const used = formula.terms.flat().flatMap(columnsOf);
  const optional = candidates.filter(
    (name) => table.names.includes(name) && !columnsOf(formula.outcome).includes(name),
  );
  const reopened = [
    ...shaped.filter((name) => used.includes(name)),
    ...optional.filter((name) => !used.includes(name)),
  ];
  const others = formula.terms.filter((term) => term.length > 1 || !reopened.includes(columnsOf(term[0])[0]));
  const terms = [...others, ...reopened.map((name) => [column(name)])];
  const labels = [...(options.categories ?? []), ...categories.filter((name) => optional.includes(name))];
  return {
    formula: formatFormula({ ...formula, terms }),
    // No prediction depends on a base, and a fold may lack its level.
    options: { ...options, base: undefined, categories: labels },
    aim,
    open: terms.flatMap(([first, ...rest]) => (first.kind === "column" && rest.length === 0 ? first.name : [])),
    optional,
    declined: [],
  };
}

/** Each row's prediction from a model that was neither fitted to it nor shaped or shortlisted by it. */
export function unseenAfterSearch(model: Model, record: SearchRecord | undefined, enoughRows?: number): Unseen {
  const isKept = (name: string) => model.coding.factors.some(({ variables }) => variables.includes(name));
  const choices = [...(record?.shaped ?? []), ...(record?.candidates ?? [])].filter(isKept).length;
  if (!record || model.sample.rows.length >= ROWS_FOR_A_CHOICE * choices) return unseenScores(model, { enoughRows });
  const task = taskBehind(model, record);
  const procedure = (allowed: Int32Array) => {
    const { formula, options } = searchDriversAgain(model.table, task, allowed);
    return fitModel(model.table, formula, options, { allowed });
  };
  return unseenScores({ ...model, options: { folds: FOLDS, ...model.options } }, { procedure, enoughRows });
}
