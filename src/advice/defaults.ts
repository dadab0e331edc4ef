import { hasNaturalFirst } from "../core/data/levels";
import type { ModelName } from "../core/options/names";
import type { Options } from "../core/options/options";
import { holdsTicks } from "./kinds";
import { soundsLikeName } from "./names";
import { type ColumnProfile, holdsLabels, type TableProfile } from "./profile";
import type { SkipReason } from "./request";
import type { Structure } from "./structure";
import { commonestFirst } from "./summary";

export type ErrorOptions = Pick<Options, "se" | "cluster" | "lags" | "time" | "panel">;

export interface ErrorAdvice {
  options: ErrorOptions;
  /** One sentence for the analyst. */
  why?: string;
}

/** The model that allows for carry-over itself, up to a random walk. */
export const CARRY_OVER_MODEL: ModelName = "arma";

/** With fewer, clustering leaves next to no degrees of freedom, so each unit is taken as a series of its own. */
const FEWEST_CLUSTERS = 4;
/** More rows of coefficients than anyone reads. */
const MOST_LISTED_LEVELS = 50;

export function adviseErrors(structure: Structure, { model, trials, counts }: Options = {}): ErrorAdvice {
  // A few rows of many trials leave no residuals to judge by, and the model's own errors allow for uneven rates.
  const robust: ErrorAdvice =
    trials === undefined
      ? { options: { se: "robust" }, why: "The margins of error allow for some rows being more variable than others." }
      : { options: {} };
  if (structure.kind === "independent") return robust;
  const { time } = structure;
  // A row that stands for several has no one place in a series.
  const canOrder = structure.canOrder && counts === undefined;
  if (model === CARRY_OVER_MODEL)
    return { options: { ...(canOrder && { time }), ...(structure.kind === "panel" && { panel: structure.unit }) } };
  const carryOver = "so the margins of error allow for one period carrying over into the next.";
  if (structure.kind === "series") {
    if (counts !== undefined) return robust;
    return {
      options: { se: "HAC", ...(canOrder && { time }) },
      why: `There is one row for each ${time}, ${carryOver}`,
    };
  }
  const { unit, units } = structure;
  const order = canOrder && { time, panel: unit };
  const layout = `There is a row for each ${unit} and ${time}`;
  if (units >= FEWEST_CLUSTERS) {
    return {
      options: { cluster: [unit], ...order },
      why: `${layout}, so the margins of error are clustered by ${unit}.`,
    };
  }
  return order ? { options: { se: "HAC", ...order }, why: `${layout}, ${carryOver}` } : robust;
}

/** The level that comes first by nature: No, Before, Control, January, the lowest number. */
export function naturalFirst({ levels, distinct }: ColumnProfile): string | undefined {
  const names = levels.map(({ name }) => name);
  return names.length === distinct && hasNaturalFirst(names) ? names[0] : undefined;
}

/** The base of a category that has no natural first: its commonest level, against which comparisons are most precise. */
export const adviseBase = (column: ColumnProfile): string | undefined =>
  naturalFirst(column) === undefined ? commonestFirst(column.levels)[0]?.name : undefined;

const isUnit = ({ name }: ColumnProfile, structure: Structure): boolean =>
  structure.kind === "panel" && structure.unit === name && structure.units >= FEWEST_CLUSTERS;

/** Whether a category is better held equal without a row for each level. */
export const isBetterUnlisted = (column: ColumnProfile, structure: Structure): boolean =>
  column.kind === "category" && (column.distinct > MOST_LISTED_LEVELS || isUnit(column, structure));

/** The column by which a reader would know a row. */
export function adviseIdentifier({ columns, structure }: TableProfile): string | undefined {
  const identifiers = columns.filter(({ kind }) => kind === "identifier");
  const best =
    identifiers.find(({ name }) => soundsLikeName(name)) ??
    identifiers.find(({ numbers }) => !numbers) ??
    identifiers[0];
  if (best || structure.kind === "independent") return best?.name;
  return structure.kind === "panel" ? structure.unit : structure.time;
}

export const hasManyBlanks = ({ present }: ColumnProfile, { rows }: TableProfile): boolean => rows - present > rows / 5;

/**
 * Why a column would swamp a model or cost it many rows, if it would. A panel's unit would hide whatever is fixed for a
 * store, but a forecast without it gives a small store the sales of an average one.
 */
export function whyUnsuited(
  column: ColumnProfile,
  profile: TableProfile,
  { isForPrediction = false, keepsBlanks = false } = {},
): SkipReason | undefined {
  const { structure } = profile;
  if (column.problem) return "doubt";
  if (column.distinct < 2) return column.distinct === 0 ? "empty" : holdsTicks(column) ? "ticks" : "constant";
  if (column.kind === "identifier") return "identifier";
  // A blank label may well mean "none", but a column of numbers that is so often blank is mostly guesswork.
  const mayBeBlank = keepsBlanks && (isForPrediction || holdsLabels(column));
  if (!mayBeBlank && hasManyBlanks(column, profile)) return "gaps";
  if (!isBetterUnlisted(column, structure)) return undefined;
  if (!isUnit(column, structure)) return "manyLevels";
  return isForPrediction ? undefined : "unit";
}
