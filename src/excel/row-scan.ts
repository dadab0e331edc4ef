import type { Area } from "../plan/plan";
import { rowAfter, withRows } from "./areas";
import type { CellType, SheetMap } from "./sheet-map";

/** Rows enough to see a block's titles and header, or what its columns hold. */
export const GLANCE = 30;

const CELLS_PER_REQUEST = 50_000;

/** A note is a lone text, such as a title or a subheading. */
export type RowRole = "empty" | "note" | "header" | "data";

export const isFilled = (type: CellType): boolean => type !== "Empty";
export const isNumber = (type: CellType): boolean => type === "Double" || type === "Integer";

const count = (types: CellType[], test: (type: CellType) => boolean) => types.filter(test).length;
const isText = (type: CellType) => type === "String";

/** Tells what the rows above and below a block of data are, by what they hold in the block's columns of numbers. */
export class RowScan {
  private constructor(
    private readonly map: SheetMap,
    private readonly block: Area,
    private readonly numericColumns: number[],
  ) {}

  static async around(map: SheetMap, block: Area): Promise<RowScan> {
    const sample = await map.types(withRows(block, block.row, block.row + Math.min(block.rows, GLANCE)));
    const columns = sample[0].map((_, at) => sample.map((row) => row[at]));
    const numeric = columns.flatMap((types, at) =>
      count(types, isNumber) >= Math.max(1, count(types, isText) - 2) ? at : [],
    );
    return new RowScan(map, block, numeric);
  }

  /** The rows from `first` on, down or up to the edge of the used range. The inside of a long block is skipped. */
  async *rows(first: number, step: 1 | -1): AsyncGenerator<[row: number, role: RowRole]> {
    const { map, block } = this;
    const height = Math.ceil(CELLS_PER_REQUEST / block.columns);
    const remaining = (row: number) => (step > 0 ? rowAfter(map.used) - row : row - map.used.row + 1);
    for (let row = first; remaining(row) > 0;) {
      const rows = Math.min(height, remaining(row));
      const types = await map.types({ ...block, row: step > 0 ? row : row - rows + 1, rows });
      if (step < 0) types.reverse();
      for (const [at, cells] of types.entries()) yield [row + at * step, this.roleOf(cells)];
      row += rows * step;

      const filled = types[rows - 1].findIndex(isFilled);
      if (filled < 0 || remaining(row) <= 0) continue;
      const region = await map.regionAround(row - step, block.column + filled);
      row = step > 0 ? Math.max(row, rowAfter(region) - GLANCE) : Math.min(row, region.row + GLANCE);
    }
  }

  /** The header among the block's first rows, if it has one. */
  async headerRow(): Promise<number | undefined> {
    const { block } = this;
    const top = await this.map.types(withRows(block, block.row, block.row + Math.min(block.rows, GLANCE)));
    const roles = top.map((cells) => this.roleOf(cells));
    const firstData = roles.indexOf("data");
    const header = roles.lastIndexOf("header", firstData);
    return header < 0 ? undefined : block.row + header;
  }

  private roleOf(cells: CellType[]): RowRole {
    const filled = count(cells, isFilled);
    const underNumbers = this.numericColumns.map((at) => cells[at]);
    if (filled === 0) return "empty";
    if (underNumbers.some(isNumber)) return "data";
    if (filled < Math.min(2, cells.length)) return "note";
    return 2 * count(underNumbers, isText) > underNumbers.length ? "header" : "data";
  }
}
