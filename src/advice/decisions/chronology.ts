// How the rows of a model lie in time.
import type { Factor, Term } from "../../core/formula/coding";
import { levelCodes } from "../../core/formula/design-matrix";
import { evaluate } from "../../core/formula/evaluate";
import { call, column as plain, type Expression } from "../../core/formula/expression";
import { crossed, type Groups } from "../../core/numeric/groups";
import { groupsOf, type NamedGroups } from "../../core/design/equation";
import { fitModel, type Model } from "../../core/model/model";
import { type ColumnProfile, findColumn, holdsLabels } from "../profile";
import type { Situation } from "./decider";

/** What must be left to judge by, once a term or the carry-over has been measured. */
export const LEAST_DF = 5;

export const asLevels = (column: ColumnProfile): Expression =>
  holdsLabels(column) ? plain(column.name) : call("cat", plain(column.name));

export interface Chronology {
  /** The analyst's model, with its rows in time order. */
  model: Model;
  time: ColumnProfile;
  /** The year, where `time` is only a part of one. */
  year?: ColumnProfile;
  periods: Groups;
  /** Absent for one series. */
  units?: NamedGroups;
}

/** The time and the units that the analyst named, or else those of the table. A forecast chooses all of this itself. */
export function chronologyOf({ table, profile, own, request }: Situation): Chronology | undefined {
  const { structure } = profile;
  const found = structure.kind === "independent" ? undefined : structure;
  const time = findColumn(profile, own.options.time ?? found?.time);
  if (!time || request.options.counts !== undefined) return undefined;
  const year = time.name === found?.time ? findColumn(profile, found.year) : undefined;
  const panel = own.options.panel ?? (structure.kind === "panel" ? structure.unit : undefined);
  if (panel !== undefined && own.isForPrediction) return undefined;
  const model = fitModel(table, request.formula, { ...request.options, panel });
  const units = panel === undefined ? undefined : groupsOf(panel, model);
  const parts = groupsOf(time.name, model);
  const periods = year ? crossed(groupsOf(year.name, model), parts) : parts;
  return { model, time, year, periods, units: units && units.count > 1 ? units : undefined };
}

/**
 * How a term varies in a panel. A `trait` stays the same for each unit, and a `common` term is the same for all units
 * at any time. A `step` is neither, and changes once or twice in each unit, as a pilot does.
 */
export type Pattern = "trait" | "common" | "step" | "varying";

const MOST_STEPS = 2;

export const valuesAlong = ({ frame }: Model, { expression, levels }: Factor): ArrayLike<number> =>
  levels ? levelCodes(expression, levels, frame) : evaluate(expression, frame);

function isConstantWithin({ codes, count }: Groups, values: ArrayLike<number>): boolean {
  const ofGroup = new Float64Array(count);
  codes.forEach((code, row) => (ofGroup[code] = values[row]));
  return codes.every((code, row) => ofGroup[code] === values[row]);
}

export function patternOf({ model, periods }: Chronology, units: Groups, { factors }: Term): Pattern {
  const values = factors.map((factor) => valuesAlong(model, factor));
  if (values.every((own) => isConstantWithin(units, own))) return "trait";
  if (values.every((own) => isConstantWithin(periods, own))) return "common";
  const changes = new Int32Array(units.count);
  units.codes.forEach((unit, row) => {
    if (unit === units.codes[row - 1] && values.some((own) => own[row] !== own[row - 1])) changes[unit]++;
  });
  return changes.every((count) => count <= MOST_STEPS) ? "step" : "varying";
}
