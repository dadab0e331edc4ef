import { SHEET_COLUMNS, SHEET_ROWS } from "../../plan/address";
import { boundsOf, oneCell, covers } from "../../excel/areas";
import type { Area, Style } from "../../plan/plan";
import type { CellInput, CellValue, SheetLayout } from "./grid";
import { StoredColumn } from "./stored-column";

export type Direction = "rows" | "columns";

export interface SheetSnapshot {
  id: string;
  name: string;
  /** From A1. */
  cells: CellInput[][];
  layout: SheetLayout;
}

const emptyLayout = (): SheetLayout => ({
  styles: [],
  columnWidths: {},
  rowHeights: {},
  merges: [],
  hiddenColumns: [],
  hiddenRows: [],
  groupedRows: [],
  dropDowns: [],
  links: [],
  charts: [],
  showGridlines: true,
  frozenRows: 0,
});

/** What `read` gives for each cell of the area, as rows. */
export function mapCells<T>(area: Area, read: (row: number, column: number) => T): T[][] {
  const rows = new Array<T[]>(area.rows);
  for (let down = 0; down < area.rows; down++) {
    const cells = (rows[down] = new Array<T>(area.columns));
    for (let across = 0; across < area.columns; across++) cells[across] = read(area.row + down, area.column + across);
  }
  return rows;
}

export class Sheet {
  layout = emptyLayout();
  /** Where formulas wait for a manual calculation. */
  uncalculated: Area[] = [];
  private columns: (StoredColumn | undefined)[] = [];

  constructor(
    readonly id: string,
    public name: string,
    private readonly onWritten: (area: Area) => void,
  ) {}

  value(row: number, column: number): CellValue {
    return this.columns[column]?.get(row) ?? null;
  }

  values(area: Area): CellValue[][] {
    return mapCells(area, (row, column) => this.value(row, column));
  }

  formula(row: number, column: number): string | undefined {
    return this.columns[column]?.formulas.get(row);
  }

  style(row: number, column: number): Style {
    const layers = this.layout.styles.filter(({ area }) => covers(area, oneCell(row, column)));
    return Object.assign({}, ...layers.map(({ style }) => style));
  }

  /** Stores the cells as they are, without reading text as typed input. `undefined` leaves a cell alone. */
  write(row: number, column: number, cells: (CellInput | undefined)[][]): void {
    cells.forEach((line, down) =>
      line.forEach((cell, across) => cell !== undefined && this.store(row + down, column + across, cell)),
    );
    if (cells.some((line) => line.some((cell) => cell !== null))) {
      this.onWritten({ row, column, rows: cells.length, columns: cells[0].length });
    }
  }

  /** The values of formulas and of the cells that they spill into. */
  setResults(row: number, column: number, values: CellValue[][]): void {
    values.forEach((line, down) =>
      line.forEach((value, across) => this.column(column + across).set(row + down, value)),
    );
  }

  /** NaN is an empty cell. */
  setColumn(row: number, column: number, values: Float64Array): void {
    const cells = this.column(column);
    values.forEach((value, down) => cells.set(row + down, value));
  }

  /** The bounds of the cells that hold something. */
  usedArea(): Area | undefined {
    const areas = this.columns.flatMap((cells, column) => {
      const extent = cells?.extent();
      return extent ? [{ row: extent[0], column, rows: extent[1] - extent[0] + 1, columns: 1 }] : [];
    });
    return areas.length > 0 ? boundsOf(areas) : undefined;
  }

  /** The block around a cell that empty rows and columns bound. Cells that touch at a corner belong together. */
  regionAround(row: number, column: number): Area {
    let [top, bottom, left, right] = [row, row, column, column];
    for (let size = -1; size !== bottom - top + right - left;) {
      size = bottom - top + right - left;
      while (top > 0 && this.holdsAny(top - 1, top - 1, left - 1, right + 1)) top--;
      while (bottom < SHEET_ROWS - 1 && this.holdsAny(bottom + 1, bottom + 1, left - 1, right + 1)) bottom++;
      while (left > 0 && this.holdsAny(top - 1, bottom + 1, left - 1, left - 1)) left--;
      while (right < SHEET_COLUMNS - 1 && this.holdsAny(top - 1, bottom + 1, right + 1, right + 1)) right++;
    }
    return { row: top, column: left, rows: bottom - top + 1, columns: right - left + 1 };
  }

  /** Inserts `count` rows or columns of cells at `at`, or removes them if it is negative. */
  shiftCells(direction: Direction, at: number, count: number): void {
    if (direction === "rows") this.columns = this.columns.map((cells) => cells?.shifted(at, count));
    else this.columns.splice(at, Math.max(0, -count), ...Array<undefined>(Math.max(0, count)));
  }

  snapshot(): SheetSnapshot {
    const used = this.usedArea();
    const input = (row: number, column: number): CellInput => {
      const [formula, value] = [this.formula(row, column), this.value(row, column)];
      return formula === undefined ? value : { formula, value };
    };
    const cells = used ? mapCells(boundsOf([oneCell(0, 0), used]), input) : [];
    return { id: this.id, name: this.name, cells, layout: this.layout };
  }

  private column(index: number): StoredColumn {
    return (this.columns[index] ??= new StoredColumn());
  }

  private store(row: number, column: number, cell: CellInput): void {
    const cells = this.column(column);
    if (typeof cell === "object" && cell !== null && "formula" in cell) {
      cells.formulas.set(row, cell.formula);
      cells.set(row, cell.value ?? { error: "#BUSY!" });
    } else {
      cells.formulas.delete(row);
      cells.set(row, cell);
    }
  }

  private holdsAny(top: number, bottom: number, left: number, right: number): boolean {
    for (let column = Math.max(0, left); column <= right; column++) {
      const cells = this.columns[column];
      if (!cells) continue;
      for (let row = Math.max(0, top); row <= bottom && row < cells.length; row++) {
        if (cells.get(row) !== null) return true;
      }
    }
    return false;
  }
}
