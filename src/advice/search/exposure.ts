// What a count is out of: a column with which it rises in step, so that its log has a coefficient of 1.
import type { Table } from "../../core/data/table";
import { reservedColumns } from "../../core/design/formula-for";
import { valuesIn } from "../../core/formula/evaluate";
import { columnsOf } from "../../core/formula/expression";
import type { Frame } from "../../core/formula/source";
import { range, sum, tabulate } from "../../core/numeric/vectors";
import { attempt } from "../../core/refusal";
import type { Decision, Specification } from "./decision";
import { type SearchDriver, widthOf } from "./drivers";
import { POISSON } from "./family";
import type { JudgedRows } from "./rows";
import { settledIndex, WorkingFit } from "./working-fit";

/** Rows must differ this much in size for it to show. */
const LEAST_RATIO = 3;
/** Whole numbers that vary more than this many times as much as chance are amounts, such as dollars. */
const MOST_DISPERSION = 10;
const MOST_COLUMNS = 100;

/** Poisson regression, with the deviance as a multiple of the dispersion. */
function fitted(rows: JudgedRows, columns: Float64Array[]) {
  const index = settledIndex(rows, POISSON, columns);
  const { y, weights } = rows;
  const halves = tabulate(
    y.length,
    (i) => weights[i] * ((y[i] && y[i] * (Math.log(y[i]) - index[i] - 1)) + Math.exp(index[i])),
  );
  return { fit: new WorkingFit(rows, POISSON, index, columns), deviance: 2 * sum(halves) };
}

const isOutOf = (counts: Float64Array, sizes: Float64Array): boolean =>
  sizes.every((size, row) => Number.isInteger(size) && size >= counts[row]);

/** Whole numbers that the count never exceeds are likely to be cases, so less is asked of their elasticity. */
function isNearOne({ estimate, error }: { estimate: number; error: number }, areCases: boolean): boolean {
  const gap = Math.abs(estimate - 1);
  return areCases ? error < 0.2 && gap < 0.3 : error < 0.125 && gap < Math.max(2.5 * error, 0.1);
}

function isSize({ isOpen, name, columns }: SearchDriver, { source }: Frame): boolean {
  // A second column marks its blanks, and a row cannot be out of a blank.
  if (!isOpen || columns.length > 1) return false;
  const { min, max } = range(source.numbers(name).values);
  return min > 0 && max >= LEAST_RATIO * min;
}

/** The columns of numbers that the model has no use for, as if they were drivers. */
export function untickedSizes(
  table: Table,
  { formula, options }: Specification,
  { frame }: JudgedRows,
): SearchDriver[] {
  const used = [...[formula.outcome, ...formula.terms.flat()].flatMap(columnsOf), ...reservedColumns(table, options)];
  return table.names.flatMap((name) => {
    const read = used.includes(name) ? undefined : attempt(() => frame.source.column(name)).value;
    if (read?.kind !== "number" || read.holds !== "numbers") return [];
    const values = valuesIn(read, frame);
    const driver = { name, columns: [values], isOpen: true, isOptional: false, shapes: () => [] };
    return !values.includes(NaN) && isSize(driver, frame) ? [driver] : [];
  });
}

export function findExposure(rows: JudgedRows, drivers: SearchDriver[], isCount: boolean): Decision | undefined {
  const isCounted = rows.y.every((value) => Number.isInteger(value) && value >= 0);
  if (!isCounted || widthOf(drivers) > Math.min(MOST_COLUMNS, rows.y.length / 2)) return undefined;
  const sizes = drivers.filter((driver) => isSize(driver, rows.frame));
  const logs = new Map(sizes.map((driver) => [driver, driver.columns[0].map(Math.log)]));
  if (logs.size === 0) return undefined;
  const inLogs = (some: SearchDriver[]) => some.flatMap((driver) => logs.get(driver) ?? driver.columns);
  const { fit, deviance } = fitted(rows, inLogs(drivers));
  const dispersion = Math.max(1, deviance / fit.df);
  if (!isCount && dispersion > MOST_DISPERSION) return undefined;
  const [best] = [...logs]
    .flatMap(([driver, log]) => {
      const found = fit.coefficient(log);
      return found ? [{ driver, log, ...found }] : [];
    })
    .filter((found) => isNearOne(found, isOutOf(rows.y, found.driver.columns[0])))
    .sort((a, b) => a.error - b.error);
  if (!best) return undefined;
  const others = inLogs(drivers.filter((driver) => driver !== best.driver));
  const [asExposure, asDriver] = [
    fitted({ ...rows, offset: best.log }, others),
    fitted(rows, [...others, ...best.driver.columns]),
  ];
  if (asExposure.deviance > asDriver.deviance + 2 * dispersion) return undefined;
  const name = best.driver.name;
  return {
    kind: "exposure",
    column: name,
    elasticity: best.estimate,
    change: { without: [name], options: { exposure: name, ...(!isCount && { model: "poisson" }) } },
  };
}
