import { oneCell, columnAfter, intersection, rowAfter, withColumns, withRows } from "../../excel/areas";
import type { Area } from "../../plan/plan";
import type { HostTable, Selection } from "./grid";
import { demand, fail, found } from "./remote";
import { type Direction, Sheet, type SheetSnapshot } from "./sheet";

/** A defined name. With no areas left it is `#REF!`. */
export interface DefinedName extends Selection {
  name: string;
  visible: boolean;
}

interface BookSnapshot {
  sheets: SheetSnapshot[];
  tables: HostTable[];
  names: DefinedName[];
  settings: [string, unknown][];
  selection: Selection;
}

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

const newId = () => `{${crypto.randomUUID().toUpperCase()}}`;

/** Where an area lies after `count` rows or columns are inserted at `at`, or removed if it is negative. */
function shifted(area: Area, direction: Direction, at: number, count: number): Area | undefined {
  const [first, end] = direction === "rows" ? [area.row, rowAfter(area)] : [area.column, columnAfter(area)];
  const newFirst = first < at ? first : Math.max(at, first + count);
  const newEnd = end <= at ? end : Math.max(at, end + count);
  return newEnd > newFirst ? (direction === "rows" ? withRows : withColumns)(area, newFirst, newEnd) : undefined;
}

/** The workbook: all that is saved with the file. */
export class Book {
  sheets: Sheet[] = [];
  tables: HostTable[] = [];
  names: DefinedName[] = [];
  settings = new Map<string, unknown>();
  selection: Selection = { sheetId: "", areas: [oneCell(0, 0)] };

  static restore(snapshot: BookSnapshot): Book {
    const { sheets, settings, ...rest } = structuredClone(snapshot);
    const book = new Book();
    for (const { id, name, cells, layout } of sheets) {
      Object.assign(book.addSheet(name, id), { layout }).write(0, 0, cells);
    }
    return Object.assign(book, rest, { settings: new Map(settings) });
  }

  snapshot(): BookSnapshot {
    const { tables, names, selection } = this;
    const sheets = this.sheets.map((sheet) => sheet.snapshot());
    return structuredClone({ sheets, tables, names, selection, settings: [...this.settings] });
  }

  sheet(id: string): Sheet {
    const sheet = this.sheets.find((each) => each.id === id);
    return found(sheet, "The sheet");
  }

  sheetNamed(name: string): Sheet | undefined {
    return this.sheets.find((sheet) => sameName(sheet.name, name));
  }

  addSheet(name: string, id = newId()): Sheet {
    this.checkSheetName(name, id);
    const sheet = new Sheet(id, name, (area) => this.growTables(id, area));
    if (this.sheets.push(sheet) === 1) this.selection = { sheetId: id, areas: [oneCell(0, 0)] };
    return sheet;
  }

  renameSheet(id: string, name: string): void {
    this.checkSheetName(name, id);
    this.sheet(id).name = name;
  }

  deleteSheet(id: string): void {
    this.sheets = this.sheets.filter((sheet) => sheet.id !== id);
    this.tables = this.tables.filter((table) => table.sheetId !== id);
    for (const name of this.names) if (name.sheetId === id) name.areas = [];
    if (this.selection.sheetId === id) this.selection = { sheetId: this.sheets[0]?.id ?? "", areas: [oneCell(0, 0)] };
  }

  addTable(sheetId: string, name: string, area: Area, { showHeaders = true, showTotals = false } = {}): HostTable {
    const table = { id: newId(), name, sheetId, area, showHeaders, showTotals };
    this.tables.push(table);
    return table;
  }

  /** Cells, their formats, tables and names move. The text of formulas is left to the grid. */
  insert(sheetId: string, direction: Direction, at: number, count: number): void {
    const move = (area: Area) => shifted(area, direction, at, count) ?? [];
    const moveAll = <T extends { area: Area }>(item: T) => [move(item.area)].flat().map((area) => ({ ...item, area }));
    const sheet = this.sheet(sheetId);
    sheet.shiftCells(direction, at, count);
    sheet.layout.styles = sheet.layout.styles.flatMap(moveAll);
    this.tables = this.tables.flatMap((table) => (table.sheetId === sheetId ? moveAll(table) : table));
    for (const name of this.names) if (name.sheetId === sheetId) name.areas = name.areas.flatMap(move);
  }

  remove(sheetId: string, direction: Direction, at: number, count: number): void {
    this.insert(sheetId, direction, at, -count);
  }

  private checkSheetName(name: string, id: string): void {
    const isLegal = /^[^\\/?*:[\]]{1,31}$/.test(name) && !/^'|'$|^\s*$|^history$/i.test(name);
    demand(isLegal, `"${name}" cannot be the name of a sheet.`);
    if ((this.sheetNamed(name)?.id ?? id) !== id) fail("ItemAlreadyExists", `There is already a sheet "${name}".`);
  }

  /** A table without a totals row takes in what is entered directly under it. */
  private growTables(sheetId: string, written: Area): void {
    for (const table of this.tables) {
      const { area } = table;
      if (table.sheetId !== sheetId || table.showTotals) continue;
      if (intersection(written, withRows(area, rowAfter(area), rowAfter(area) + 1))) {
        table.area = withRows(area, area.row, rowAfter(written));
      }
    }
  }
}
