import type { DataOptions } from "../options/options";
import { assemble, checkNamesIn, type NamedSeries } from "./assemble";
import { checkTrailingZeros, findBody } from "./body";
import type { CellBlock } from "./cells";
import { isEmptyFrom } from "./empty-rows";
import { belowTitles, topRows } from "./header";
import { headerAt, seriesOf } from "./series";
import type { Table } from "./table";

/** A formula's table. Its first row under any titles holds the headers, unless the options say that there are none. */
export function readTable(block: CellBlock, options: DataOptions): Table {
  const all = seriesOf(block);
  const [{ row: top }] = belowTitles(all, topRows(all));
  const hasHeader = options.headers ?? true;
  const used = all.filter((series) => !isEmptyFrom(series, top));
  const body = findBody(used, top, hasHeader, options, block.hiddenRows);
  checkTrailingZeros(used, body, options);
  const columns = used.map((series, at): NamedSeries => {
    const name = hasHeader ? headerAt(series, top) || `Column ${at + 1}` : `x${at + 1}`;
    return { name, series };
  });
  const table = assemble(columns, body, hasHeader, options);
  checkNamesIn(options, table);
  return table;
}
