import type { Area } from "../plan/plan";
import { oneCell, covers, intersection } from "./areas";
import { askArea, askCells, exchangeWith, rangeOf, usedRangeOf } from "./exchange";

export type CellType = Excel.RangeValueType | `${Excel.RangeValueType}`;

/** Most sheets lie within this corner, and are then mapped in one round trip of under 1 MB. */
const CORNER: Area = { row: 0, column: 0, rows: 1_500, columns: 64 };

/** Which cells of a sheet hold numbers and which text, fetched as far as it is needed. */
export class SheetMap {
  private constructor(
    readonly id: string,
    readonly name: string,
    readonly used: Area,
    private readonly known: { area: Area; types: CellType[][] } | undefined,
  ) {}

  static ask(sheet: Excel.Worksheet): () => SheetMap {
    sheet.load("id, name");
    const usedRange = usedRangeOf(sheet);
    const used = askArea(usedRange);
    const corner = usedRange.getIntersectionOrNullObject(rangeOf(sheet, CORNER)).untrack().load("valueTypes");
    return () => {
      const area = intersection(used(), CORNER);
      return new SheetMap(sheet.id, sheet.name, used(), area && { area, types: corner.valueTypes });
    };
  }

  /** As rows. */
  async types(area: Area): Promise<CellType[][]> {
    const { known } = this;
    const filled = intersection(area, this.used);
    if (filled && !(known && covers(known.area, filled))) return exchangeWith(this.id, askCells("valueTypes", area));
    const [top, left] = [area.row - (known?.area.row ?? 0), area.column - (known?.area.column ?? 0)];
    return Array.from({ length: area.rows }, (_, down) =>
      Array.from({ length: area.columns }, (_, across) => known?.types[top + down]?.[left + across] ?? "Empty"),
    );
  }

  /** As rows: each cell's formula, or else its value. */
  contents(area: Area): Promise<unknown[][]> {
    return exchangeWith(this.id, askCells("formulas", area));
  }

  /** The block around a cell that empty rows and columns bound. */
  regionAround(row: number, column: number): Promise<Area> {
    return exchangeWith(this.id, (sheet) => askArea(rangeOf(sheet, oneCell(row, column)).getSurroundingRegion()));
  }
}
