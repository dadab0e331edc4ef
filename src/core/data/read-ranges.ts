import type { DataOptions } from "../options/options";
import { type Place, refuse } from "../refusal";
import { counted, fold, wholeNumber } from "../text";
import { assemble, checkNamesIn } from "./assemble";
import { checkTrailingZeros, findBody } from "./body";
import type { CellBlock } from "./cells";
import { isEmptyFrom } from "./empty-rows";
import { belowTitles, recurs, startsWithHeader, topRows } from "./header";
import { placeOf } from "./place";
import { headerAt, isLabel, isOneRow, readingAt, seriesOf, type Series } from "./series";
import type { Table } from "./table";

/** The range as one series, down a column or along a row. */
function onlySeries(range: CellBlock, role: string, cure: string): Series {
  if (range.columns.length !== 1 && !isOneRow(range)) {
    const size = `${counted(range.height, "row")} and ${counted(range.columns.length, "column")}`;
    refuse("several-series", `${role} must be one column or one row, but it has ${size}.`, cure);
  }
  return seriesOf(range, isOneRow(range))[0];
}

/** Refuses two cells that belong to one row of data, but do not lie in one row of the sheet. */
function checkInLine(outcome: Place | undefined, other: Place | undefined, transposed: boolean, role: string): void {
  const along = transposed ? "column" : "row";
  if (!outcome || !other || outcome[along] === other[along]) return;
  refuse(
    "starts-differ",
    `The ranges start on different ${along}s: the outcome in ${along} ${outcome[along] + 1}, and ${role} in ${along} ${other[along] + 1}.`,
    `Give both the same ${along}s. For an earlier period's value, use lag() in a formula.`,
    { place: other },
  );
}

function checkSameLength({ numbers, transposed }: Series, x: CellBlock): void {
  const length = transposed ? x.columns.length : x.height;
  if (length === numbers.length) return;
  const noun = transposed ? "column" : "row";
  refuse(
    "lengths-differ",
    `The outcome has ${counted(numbers.length, noun)} but the predictors have ${wholeNumber(length)}.`,
    `Give both ranges the same ${noun}s, with headers in both or in neither.`,
  );
}

/** The two-range form. Column 0 is the outcome. */
export function readRanges(y: CellBlock, x: CellBlock, options: DataOptions): Table {
  const outcome = onlySeries(y, "The outcome", "Put the outcome first and the predictors second.");
  checkSameLength(outcome, x);
  const all = [outcome, ...seriesOf(x, outcome.transposed)];
  checkInLine(placeOf(outcome, 0), placeOf(all[1], 0), outcome.transposed, "the predictors");
  const rows = belowTitles(all, topRows(all));
  const hasHeader = options.headers ?? startsWithHeader(all, rows);
  const top = rows[0].row;
  const used = all.filter((series) => series === outcome || !isEmptyFrom(series, top));
  if (used.length === 1) refuse("no-data", "The range of predictors is empty.", "Select the cells that hold them.");
  const body = findBody(used, top, hasHeader, options, y.hiddenRows);
  checkTrailingZeros(used, body, options);
  const columns = used.map((series, at) => ({
    name: (hasHeader && headerAt(series, top)) || (at ? `x${at}` : "y"),
    series,
  }));
  const table = assemble(columns, body, hasHeader, options);
  checkNamesIn(options, table);
  return table;
}

/** The cell of `labels` that belongs to the table's first row: they may come with or without what is above it. */
function firstLabel({ rowCount, layout }: Table, labels: Series): number {
  const { rowsAbove, rowsBelow, hasHeader } = layout;
  const { length } = labels.numbers;
  const hasOwnHeader = () => hasHeader || (isLabel(readingAt(labels, 0)) && !recurs(labels, 0));
  const extra = length - rowCount - rowsBelow;
  if (extra === rowsAbove || extra === 0 || (extra === 1 && hasOwnHeader())) return extra;
  refuse(
    "lengths-differ",
    `The outcome has ${counted(rowsAbove + rowCount + rowsBelow, "cell")} but the group labels have ${wholeNumber(length)}.`,
    "Give one label for each row of the outcome.",
  );
}

/** The table with a range of group labels as a last column, row for row. */
export function withLabels(table: Table, labels: CellBlock, name: string): Table {
  const series = onlySeries(
    labels,
    "The range of group labels",
    "For two-way clusters, name both columns in cluster=.",
  );
  const from = firstLabel(table, series);
  if (series.transposed === table.layout.transposed)
    checkInLine(table.place(0, 0), placeOf(series, from), series.transposed, "the group labels");
  const added = assemble([{ name, series }], { from, to: from + table.rowCount, skipped: table.skipped }, false, {});
  const last = table.names.length;
  const either =
    <T>(read: (owner: Table, index: number) => T) =>
    (index: number) =>
      index === last ? read(added, 0) : read(table, index);
  return {
    ...table,
    names: [...table.names, name],
    indexOf: (wanted) => (fold(wanted) === fold(name) ? last : table.indexOf(wanted)),
    column: either((owner, index) => owner.column(index)),
    numbers: either((owner, index) => owner.numbers(index)),
    dates: either((owner, index) => owner.dates(index)),
    categories: either((owner, index) => owner.categories(index)),
    hasUncheckedZeros: either((owner, index) => owner.hasUncheckedZeros(index)),
    display: either((owner, index) => owner.display(index)),
    place: (row, index) => (index === last ? added.place(row, 0) : table.place(row, index)),
  };
}

/** One column of labels. A first cell that never recurs is its header. */
export function readLabels(range: CellBlock, options: DataOptions): Table {
  const series = onlySeries(range, "The range", "Expand one column at a time.");
  const rows = topRows([series]).map(({ row }) => row);
  const isLone = (at: number) => at < rows.length && !recurs(series, rows[at]);
  const hasTitle = rows[1] > rows[0] + 1 && isLone(0) && isLone(1) && rows.length > 2 && !isLone(2);
  const top = rows[Number(hasTitle)];
  const hasHeader = options.headers ?? isLone(Number(hasTitle));
  const body = findBody([series], top, hasHeader, { totals: "keep" });
  // Zeros that end a column of numbers may well be its last two labels. Under texts they cannot.
  if (series.markRows.length > 1) checkTrailingZeros([series], body, options);
  return assemble([{ name: hasHeader ? headerAt(series, top) : "x1", series }], body, hasHeader, options);
}
