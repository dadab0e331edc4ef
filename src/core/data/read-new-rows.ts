import type { DataOptions } from "../options/options";
import { refuse } from "../refusal";
import { counted, fold, listed, quote } from "../text";
import { assemble, type NamedSeries } from "./assemble";
import { findBody } from "./body";
import type { CellBlock } from "./cells";
import { isEmptyFrom } from "./empty-rows";
import { topRows } from "./header";
import { headerAt, isLabel, readingAt, seriesOf, type Series } from "./series";
import type { Table } from "./table";

interface Heading {
  all: Series[];
  row: number;
  /** The needed names that the row lacks. */
  absent: string[];
}

/** The row near the top that spells most of the names; undefined if none spells any. */
function findHeading(all: Series[], fitted: Table, needed: string[]): Heading | undefined {
  const wanted = needed.length > 0 ? needed : fitted.names;
  let best: Heading | undefined;
  for (const { row } of topRows(all)) {
    const spelt = new Set(all.map((series) => fold(headerAt(series, row))));
    const isSpelt = (name: string) => spelt.has(fold(name));
    const absent = needed.filter((name) => !isSpelt(name));
    if (wanted.some(isSpelt) && absent.length < (best?.absent.length ?? Infinity)) best = { all, row, absent };
    if (best?.absent.length === 0) break;
  }
  return best;
}

function refuseAbsent(absent: string[]): never {
  refuse(
    "missing-column",
    `The rows to predict have no column called ${listed(absent.map(quote), "or")}.`,
    "Include their header row, spelt as in the model's data.",
  );
}

function byHeader({ all, row, absent }: Heading): NamedSeries[] {
  if (absent.length > 0) refuseAbsent(absent);
  return all.map((series) => ({ name: headerAt(series, row), series })).filter(({ name }) => name !== "");
}

function byPosition(all: Series[], positions: string[]): NamedSeries[] {
  // Empty columns were left out of the model's own range, so new rows in the same layout have them too.
  const used = all.length === positions.length ? all : all.filter((series) => !isEmptyFrom(series, 0));
  if (used.length !== positions.length) {
    const noun = all[0].transposed ? "row" : "column";
    refuse(
      "widths-differ",
      `The model's predictors have ${counted(positions.length, noun)} but the values to predict from have ${all.length}.`,
      `Give the same ${noun}s in the same order, or include their headers.`,
    );
  }
  return used.map((series, at) => ({ name: positions[at], series }));
}

/** Whether `row` has text wherever the model has numbers: headers, though not the model's. */
function isOtherHeader(columns: NamedSeries[], row: number, fitted: Table, needed: string[]): boolean {
  const numeric = columns.filter(
    ({ name }) => needed.includes(name) && fitted.column(fitted.indexOf(name)).kind === "number",
  );
  return numeric.length > 0 && numeric.every(({ series }) => isLabel(readingAt(series, row)));
}

/**
 * The rows to predict. Columns are matched by header, or else take the names in `positions`, which only the two-range
 * form has. Refuses when a `needed` column is absent.
 */
export function readNewRows(
  block: CellBlock,
  fitted: Table,
  needed: string[],
  positions: string[] | undefined,
  options: DataOptions,
): Table {
  const read = (columns: NamedSeries[], all: Series[], top: number, hasHeader: boolean) => {
    // A lone column of round values to try may well end in the sum of the others.
    const rules: DataOptions = all.length === 1 ? { totals: "keep" } : options;
    // A 0 far from the other values is a fair thing to try.
    const answers: DataOptions = { ...options, zeros: ["real", ...(options.zeros ?? [])] };
    return assemble(
      columns,
      findBody(all, top, hasHeader, rules, block.hiddenRows, options.totals === "keep"),
      hasHeader,
      answers,
    );
  };

  const { transposed, hasHeader: hasNames } = fitted.layout;
  const all = seriesOf(block, transposed);
  const heading =
    findHeading(all, fitted, needed) ?? (transposed ? findHeading(seriesOf(block), fitted, needed) : undefined);
  if (heading) return read(byHeader(heading), heading.all, heading.row, true);
  if (!positions) refuseAbsent(needed.length > 0 ? needed : fitted.names);

  const columns = byPosition(all, positions);
  const [{ row: top }] = topRows(all);
  const hasHeader = isOtherHeader(columns, top, fitted, needed);
  if (hasHeader && hasNames) refuseAbsent(needed);
  return read(columns, all, hasHeader ? top : 0, hasHeader);
}
