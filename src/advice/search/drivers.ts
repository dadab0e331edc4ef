// The ways in which each driver may enter a model, what each costs, and the search among them.
import type { Expression } from "../../core/formula/expression";
import { isCategorical } from "../../core/formula/labels";
import { lazy } from "../../core/lazy";
import { gram, scaled } from "../../core/numeric/kernels";
import { centred, centredSumOfSquares, dot, range, sum } from "../../core/numeric/vectors";
import type { Aim } from "../request";
import { type Decision, keyOf } from "./decision";
import { IDENTITY, type WorkingFamily } from "./family";
import type { JudgedRows } from "./rows";
import { hasLongTail, type Shape, shapesFor, skewnessOf } from "./shapes";
import { type PricedColumns, select } from "./stepwise";
import type { SearchTask } from "./task";
import type { WorkingFit } from "./working-fit";

export interface SearchDriver {
  /** Empty unless the term is a bare column. */
  name: string;
  columns: Float64Array[];
  /** It is a number whose shape is open. */
  isOpen: boolean;
  isOptional: boolean;
  shapes(): Shape[];
}

interface Way extends PricedColumns {
  shape?: Shape;
}

export interface Searched {
  family: WorkingFamily;
  fit: WorkingFit;
  shapes: Decision[];
  /** Those that are in it, each with the columns of its shape. */
  kept: SearchDriver[];
}

/** These bound the work. The drivers that go with the outcome most closely come first. */
const MOST_COLUMNS = 320;
const MOST_SHAPED = 40;

/** Over the rows, it is a further chi-square for a curve: in a short table, many a new row lies beyond the fitted ones. */
const FEW_ROWS = 200;

/** The share of the variance of its log that a total may owe to neither of its two factors. */
const PRODUCT_SLACK = 0.05;

export const widthOf = (drivers: SearchDriver[]): number => sum(drivers.map(({ columns }) => columns.length));

/**
 * Those that are the product of two others, as Revenue is of Price and Units. The log of such a total is the sum of
 * their logs, so it would take a shape that belongs to one of them.
 */
function totalsAmong(numbers: SearchDriver[]): SearchDriver[] {
  const positive = numbers.slice(0, MOST_SHAPED).filter(({ columns }) => range(columns[0]).min > 0);
  const logs = positive.map(({ columns }) => centred(columns[0].map(Math.log)));
  const products = gram(scaled(logs));
  const left = (whole: number, ...parts: number[]) =>
    products.get(whole, whole) +
    sum(parts.map((a) => sum(parts.map((b) => products.get(a, b))) - 2 * products.get(a, whole)));
  const isProduct = (whole: number, a: number, b: number) =>
    a < b && left(whole, a, b) < PRODUCT_SLACK * Math.min(left(whole, a), left(whole, b));
  return positive.filter((_, whole) => logs.some((_, a) => logs.some((_, b) => isProduct(whole, a, b))));
}

export function driversIn(terms: Expression[][], rows: JudgedRows, task: SearchTask): SearchDriver[] {
  const [open, optional] = [new Set(task.open), new Set(task.optional)];
  const totals = lazy(() => totalsAmong(drivers.filter(({ isOpen }) => isOpen)));
  const drivers = terms.map((term, at): SearchDriver => {
    const [first] = term;
    const name = term.length === 1 && first.kind === "column" ? first.name : "";
    const isOpen = open.has(name) && !isCategorical(first, rows.frame.source);
    const isShaped = () =>
      isOpen && !task.declined.includes(keyOf({ kind: "shape", column: name })) && !totals().includes(drivers[at]);
    const shapes = lazy(() => (isShaped() ? shapesFor(name, rows.frame, task.aim) : []));
    return { name, columns: rows.columnsFor([term]), isOpen, isOptional: optional.has(name), shapes };
  });
  return drivers;
}

/** As many drivers as the search can hold. One that cannot be left off a shortlist comes before one that can. */
function screened(drivers: SearchDriver[], { y }: JudgedRows): SearchDriver[] {
  const outcome = centred(y);
  const strengthOf = ({ columns }: SearchDriver) =>
    Math.max(...columns.map((values) => dot(values, outcome) ** 2 / centredSumOfSquares(values) || 0));
  const ranked = drivers
    .map((driver) => ({ driver, strength: strengthOf(driver) }))
    .sort((a, b) => Number(a.driver.isOptional) - Number(b.driver.isOptional) || b.strength - a.strength);
  let [width, shaped] = [0, 0];
  return ranked
    .filter(({ driver }) => (width += driver.columns.length) <= MOST_COLUMNS)
    .map(({ driver }) => (driver.isOpen && ++shaped > MOST_SHAPED ? { ...driver, shapes: () => [] } : driver));
}

/**
 * The chi-squares to be earned. To predict they are Akaike's, with a shape counted as a coefficient. To explain they are
 * Schwarz's, and more for each driver that is tried, so that among columns of noise none is likely to be chosen.
 */
function pricesFor(drivers: SearchDriver[], { y, share }: JudgedRows, aim: Aim) {
  const forTrying = (some: SearchDriver[]) => 2 * Math.log(Math.max(some.length, 1));
  const forEntry = forTrying(drivers.filter(({ isOptional }) => isOptional));
  if (aim === "explain") {
    const shape = 6 + forTrying(drivers.filter(({ isOpen }) => isOpen));
    return { perCoefficient: Math.log(y.length), shape, entry: forEntry + 2 };
  }
  // What a sample of the rows barely shows, all of them may measure well.
  return { perCoefficient: 1 + share, shape: 2, entry: Math.min(widthOf(drivers) / y.length, 1) * forEntry };
}

/** @param isTamed A log or a root goes free, and it is the driver as it stands that must earn its place. */
function waysOf({ columns, shapes }: SearchDriver, rows: JudgedRows, price: number, isTamed: boolean): Way[] {
  const tollOf = ({ shape, forms: [first, ...others] }: Shape) => {
    const forUnits = isTamed ? (first.kind === "column" ? 2 : 0) : 1;
    // The corner of a bend is chosen too.
    return price * (forUnits + Number(shape === "bend")) + (others.length > 0 ? FEW_ROWS / rows.y.length : 0);
  };
  const shaped = shapes().map((shape) => ({
    shape,
    columns: rows.columnsFor(shape.forms.map((form) => [form])),
    toll: tollOf(shape),
  }));
  return [{ columns, toll: isTamed ? price : 0 }, ...shaped];
}

/** @param shortens Whether optional drivers must earn their place. */
export function searchDrivers(
  all: SearchDriver[],
  rows: JudgedRows,
  family: WorkingFamily,
  aim: Aim,
  shortens = false,
): Searched {
  const { perCoefficient, shape: price, entry } = pricesFor(all, rows, aim);
  const drivers = screened(all, rows);
  const slots = drivers.map((driver) => {
    // Under a link, a straight line would carry a new row far out in a long tail to an absurd prediction.
    const [values] = driver.columns;
    const isTamed =
      family !== IDENTITY && driver.isOpen && skewnessOf(values) > 1 && (aim === "predict" || hasLongTail(values));
    const ways = waysOf(driver, rows, price, isTamed);
    return shortens && driver.isOptional ? [{ columns: [], toll: -entry }, ...ways] : ways;
  });
  const isStrict = aim === "explain" || rows.isInTimeOrder || rows.clusters.length > 0;
  const { chosen, fit } = select<Way>(rows, family, slots, { perCoefficient, isStrict });
  const shapes = chosen.flatMap(({ choice, chiSquare }, at): Decision[] => {
    if (!choice.shape) return [];
    const [column, { shape, forms }] = [drivers[at].name, choice.shape];
    return [{ kind: "shape", column, shape, chiSquare, change: { forms: { column, by: forms } } }];
  });
  const kept = chosen.flatMap(({ choice: { columns } }, at) =>
    columns.length > 0 ? [{ ...drivers[at], columns, shapes: () => [] }] : [],
  );
  return { family, fit, shapes, kept };
}
