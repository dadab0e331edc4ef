// Any rows in the coding of a fitted equation.
import type { Equation } from "../design/equation";
import type { CodedRows, Fit, IndexValues } from "../estimators/fit";
import { marksBlanks } from "../formula/coding";
import { ColumnBuilder, levelCodes, UNSEEN_CODE } from "../formula/design-matrix";
import { evaluate } from "../formula/evaluate";
import { column } from "../formula/expression";
import type { Frame } from "../formula/source";
import { lazy } from "../lazy";
import type { Dependency } from "../numeric/rank";
import { difference, indicesWhere, mean, sum, tabulate } from "../numeric/vectors";
import type { Options } from "../options/options";
import { indicesAt, obeys } from "./response";

/** New rows, coded as an equation's own were. Columns are less their group's means when groups are absorbed. */
interface NewRows extends CodedRows {
  groups?: Int32Array;
  /** The rows that break a dependency among the fitted columns. */
  undetermined: Int32Array;
}

/** The dependencies that a new row must obey. Columns that happened to be blank together need not be so again. */
export const bindingDependencies = ({ coding, described, span, frame }: Equation): Dependency[] =>
  span.dependencies.filter(
    (dependency) =>
      !frame.source.recoded ||
      ![coding.columns[dependency.column], ...described.filter((_, at) => dependency.weights[at])].some(marksBlanks),
  );

/** @param unseen A level or a group that no fitted row has gets no value, or else the `average` of those that they have. */
export function codeRows(equation: Equation, frame: Frame, { exposure }: Options, unseen?: "average"): NewRows {
  const { coding, span, absorbed: named } = equation;
  const { kept, absorbed, height, weights } = span;
  const dependencies = bindingDependencies(equation);
  const builder = new ColumnBuilder(frame, unseen && equation.frame);
  const groups = named && levelCodes(column(named.name), named.levels, frame);
  const ofGroup = (means: Float64Array) => {
    const usual = unseen ? mean(means, absorbed!.weights) : NaN;
    return tabulate(groups!.length, (i) => (groups![i] === UNSEEN_CODE ? usual : (means[groups![i]] ?? NaN)));
  };
  const all = coding.columns.map((described, j) => {
    const values = builder.column(described);
    return groups ? difference(values, ofGroup(absorbed!.columns[j])) : values;
  });
  const columns = kept.map((j) => all[j]);
  const logExposure = exposure === undefined ? undefined : evaluate(column(exposure), frame).map(Math.log);
  const offset = coding.remainder ? builder.column(coding.remainder) : logExposure;
  const rootWeight = lazy(() => Math.sqrt(weights ? sum(weights) : height));
  const breaks = (dependency: Dependency, i: number) =>
    !obeys(dependency, all[dependency.column][i], (at) => columns[at][i], (10 * dependency.slack) / rootWeight());
  return {
    frame,
    columns,
    groups,
    offset: groups ? ofGroup(absorbed!.y).map((level, i) => level + (offset?.[i] ?? 0)) : offset,
    undetermined: indicesWhere(frame.rows.length, (i) => dependencies.some((dependency) => breaks(dependency, i))),
  };
}

/** Each index on the new rows. A row that one of them has no value for has none in any. */
export function indicesFor(fit: Fit, coded: NewRows[], skipped: Iterable<number> = []): IndexValues[] {
  const indices = indicesAt(fit, coded);
  // An exposure of 0 gives an index of minus infinity, whose count is 0.
  const lacks = (i: number) =>
    indices.some(({ values }) => !Number.isFinite(values[i])) && coded[0].offset?.[i] !== -Infinity;
  const lacking = [
    skipped,
    indicesWhere(coded[0].frame.rows.length, lacks),
    ...coded.map(({ undetermined }) => undetermined),
  ];
  for (const { values } of indices) for (const rows of lacking) for (const row of rows) values[row] = NaN;
  return indices;
}
