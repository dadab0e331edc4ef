// A period after the last fitted one of its series inherits a part of the last errors, and its interval widens with the
// distance. The mean and the variance are taken over the fit's accounts of the carry-over.
import { findLevel } from "../data/levels";
import type { Table } from "../data/table";
import type { Frame } from "../formula/source";
import type { Model } from "../model/model";
import { armaFilter } from "../numeric/arma";
import { applyTransposed } from "../numeric/triangular";
import { dot, sum, tabulate } from "../numeric/vectors";
import { hasColumn } from "./new-rows";

export interface Carried {
  /** What the last errors add to the row's index. */
  shift: number;
  /** The variance of the shocks still to come. */
  noise: number;
  /** The variance of the shifted index, given the row's columns. */
  variance(columns: Float64Array): number;
}

/** For each new row that is a coming period: its series' last fitted position, and how many periods on it lies. */
function comingRows({ table, options, scope, sample }: Model, newRows: Table, { source, rows }: Frame) {
  const { time, panel } = options;
  const isPlaced = time !== undefined && [time, panel ?? time].every((name) => hasColumn(newRows, name));
  if (!isPlaced && newRows !== table) return [];
  const { times, panels } = scope.ordering;
  const lastOf = new Map(Array.from(sample.rows, (row, position) => [panels?.[row] ?? 0, position]));
  const named = panel === undefined ? undefined : source.categories(panel);
  const codes = named?.levels.map((level) => findLevel(scope.source.categories(panel!).levels, level));
  const { clock, ...series } = scope.series();
  const periods = new Map(times ? [] : Array.from(series.rows, (row, at) => [row, series.periods[at]]));
  const stepsTo = (row: number, from: number) =>
    times
      ? Math.round((clock!.tick(source.dates(time!).values[row]) - clock!.tick(times[from])) / clock!.step)
      : periods.get(row)! - periods.get(from)!;
  return Array.from(rows).flatMap((row, at) => {
    const last = lastOf.get(named ? codes![named.codes[row]] : 0);
    const steps = last === undefined ? NaN : stepsTo(row, sample.rows[last]);
    return steps >= 1 ? { at, last: last!, steps } : [];
  });
}

/** By row of the new table. Rows that are no coming period are absent. */
export function carriedOver(model: Model, newRows: Table, frame: Frame): Map<number, Carried> {
  const { fit, equation } = model;
  const coming = fit.carryOver ? comingRows(model, newRows, frame) : [];
  if (coming.length === 0) return new Map();
  const lasts = [...new Set(coming.map(({ last }) => last))];
  const accounts = fit.carryOver!().map((account) => {
    const { whiten, stateVariance } = armaFilter(account, equation.periods());
    const trail = new Float64Array(equation.y.length);
    const [outcome, ...columns] = [equation.y, ...equation.columns].map((values) => {
      whiten(values, trail);
      return new Map(lasts.map((last) => [last, trail[last]]));
    });
    const statesAt = (last: number) => tabulate(columns.length, (j) => columns[j].get(last)!);
    return { ...account, stateVariance, statesAt, outcome };
  });
  const average = (of: (account: (typeof accounts)[number]) => number) =>
    sum(accounts.map((account) => account.weight * of(account)));

  return new Map(
    coming.map(({ at, last, steps }) => {
      const shiftIn = ({ phi, outcome, statesAt, parameters }: (typeof accounts)[number]) =>
        phi ** (steps - 1) * (outcome.get(last)! - dot(statesAt(last), parameters));
      const shift = average(shiftIn);
      const variance = (columns: Float64Array) =>
        average((account) => {
          const [fade, states] = [account.phi ** (steps - 1), account.statesAt(last)];
          const loading = applyTransposed(
            account.breadRoot,
            columns.map((value, j) => value - fade * states[j]),
          );
          const apart = dot(columns, account.parameters) + shiftIn(account) - dot(columns, fit.parameters) - shift;
          return account.variance * dot(loading, loading) + apart ** 2;
        });
      const noise = average((account) => account.variance * (1 + account.stateVariance(last, steps)));
      return [at, { shift, noise, variance }];
    }),
  );
}
