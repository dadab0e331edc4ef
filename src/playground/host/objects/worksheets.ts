import { oneCell, rowAfter } from "../../../excel/areas";
import type { CellValue, HostTable } from "../grid";
import { between, chosen, demand, fail, found, Remote } from "../remote";
import { mapCells, type Sheet } from "../sheet";
import { chartCollection } from "./charts";
import { RemoteRange } from "./range";
import type { BatchScope } from "./scope";

function changeStructure(scope: BatchScope): void {
  scope.edit();
  if (scope.switches.protectedStructure) fail("AccessDenied", "You cannot perform the requested operation.");
}

const tableObject = (scope: BatchScope, table: HostTable): Remote =>
  new Remote("Table", {
    id: table.id,
    get: {
      Id: () => table.id,
      Name: () => table.name,
      ShowHeaders: () => table.showHeaders,
      ShowTotals: () => table.showTotals,
      Worksheet: () => worksheet(scope, scope.book.sheet(table.sheetId)),
      Rows: () =>
        new Remote("TableRowCollection", {
          call: {
            Add: (_: null, cells: CellValue[][]) => {
              const { sheetId, area } = table;
              scope.edit({ kind: "cells", sheetId, area: { ...area, row: rowAfter(area), rows: cells.length } });
              scope.book.sheet(sheetId).write(rowAfter(area), area.column, cells);
              return new Remote("TableRow", {});
            },
          },
        }),
    },
    call: { GetRange: () => new RemoteRange(scope, scope.book.sheet(table.sheetId), table.area) },
  });

/** The tables of one sheet, or of the whole workbook. */
export function tableCollection(scope: BatchScope, sheet?: Sheet): Remote {
  const items = () =>
    scope.book.tables.filter((table) => !sheet || table.sheetId === sheet.id).map((table) => tableObject(scope, table));
  const withId = (id: string) => items().find((table) => table.members.id === id);
  const add = (range: RemoteRange) => {
    const { book } = scope;
    scope.layoutOf(range.sheet);
    let number = 1;
    while (book.tables.some(({ name }) => name === `Table${number}`)) number++;
    return tableObject(scope, book.addTable(range.sheet.id, `Table${number}`, range.area));
  };
  return new Remote("TableCollection", {
    items,
    call: { GetItem: (id: string) => found(withId(id), "The table"), Add: add },
  });
}

const pageLayout = (scope: BatchScope, sheet: Sheet) =>
  new Remote("PageLayout", {
    set: {
      Zoom: ({ horizontalFitToPages, verticalFitToPages }: Record<string, number>) =>
        Object.assign(scope.layoutOf(sheet), {
          pagesWide: between(horizontalFitToPages, 1, 32_767),
          pagesTall: between(verticalFitToPages, 0, 32_767),
        }),
      Orientation: (orientation: string) => chosen(orientation, { Portrait: true }),
    },
    call: { SetPrintArea: ({ area }: RemoteRange) => void (scope.layoutOf(sheet).printArea = area) },
  });

const autoFilter = (scope: BatchScope, sheet: Sheet) =>
  new Remote("AutoFilter", {
    call: {
      Apply: ({ area }: RemoteRange, across: number, { values }: { values: string[] }) => {
        for (let row = area.row + 1; row < rowAfter(area); row++) {
          const isShown = values.includes(String(sheet.value(row, area.column + across)));
          if (!isShown) scope.layoutOf(sheet).hiddenRows.push({ first: row, count: 1 });
        }
      },
    },
  });

/** A formula that was waiting loses its 0, and has no value until the grid has worked it out. */
function calculate(scope: BatchScope, sheet: Sheet): void {
  for (const area of sheet.uncalculated.splice(0)) {
    const values = mapCells(area, (row, column) => (sheet.formula(row, column) ? null : sheet.value(row, column)));
    sheet.setResults(area.row, area.column, values);
    scope.edit({ kind: "cells", sheetId: sheet.id, area });
  }
}

function deleteSheet(scope: BatchScope, { id }: Sheet): void {
  const { book } = scope;
  changeStructure(scope);
  if (book.sheets.length === 1) fail("InvalidOperation", "A workbook must have a sheet.");
  const wasActive = book.selection.sheetId === id;
  book.deleteSheet(id);
  scope.edit({ kind: "sheetDeleted", sheetId: id });
  if (wasActive) scope.select(book.selection);
}

function worksheet(scope: BatchScope, sheet: Sheet): Remote {
  return new Remote("Worksheet", {
    id: sheet.id,
    get: {
      Id: () => sheet.id,
      Name: () => sheet.name,
      Visibility: () => "Visible",
      Tables: () => tableCollection(scope, sheet),
      Charts: () => chartCollection(scope, sheet),
      AutoFilter: () => autoFilter(scope, sheet),
      PageLayout: () => pageLayout(scope, sheet),
      FreezePanes: () =>
        new Remote("WorksheetFreezePanes", {
          call: { FreezeRows: (count: number) => void (scope.layoutOf(sheet).frozenRows = count) },
        }),
    },
    set: {
      // office.js sends showGridlines under this name.
      Gridlines: (show: boolean) => (scope.layoutOf(sheet).showGridlines = show),
      Name: (name: string) => {
        changeStructure(scope);
        scope.book.renameSheet(sheet.id, name);
        scope.edit({ kind: "sheetRenamed", sheetId: sheet.id });
      },
    },
    call: {
      GetRangeByIndexes: (row: number, column: number, rows: number, columns: number) =>
        new RemoteRange(scope, sheet, { row, column, rows, columns }),
      GetUsedRange: (valuesOnly: boolean) => {
        demand(valuesOnly, "Without valuesOnly, the used range would include cells that are merely formatted.");
        return new RemoteRange(scope, sheet, sheet.usedArea() ?? oneCell(0, 0));
      },
      Activate: () => {
        if (scope.book.selection.sheetId !== sheet.id) scope.select({ sheetId: sheet.id, areas: [oneCell(0, 0)] });
      },
      Calculate: () => calculate(scope, sheet),
      Delete: () => deleteSheet(scope, sheet),
    },
  });
}

export function worksheetCollection(scope: BatchScope): Remote {
  const { book } = scope;
  const lookUp = (key: string) => {
    const sheet = book.sheets.find(({ id }) => id === key) ?? book.sheetNamed(key);
    return sheet ? worksheet(scope, sheet) : null;
  };
  return new Remote("WorksheetCollection", {
    items: () => book.sheets.map((sheet) => worksheet(scope, sheet)),
    call: {
      GetItem: (key: string) => found(lookUp(key), "The sheet"),
      GetItemOrNullObject: lookUp,
      GetActiveWorksheet: () => worksheet(scope, book.sheet(book.selection.sheetId)),
      Add: (name: string) => {
        changeStructure(scope);
        const sheet = book.addSheet(name);
        scope.edit({ kind: "sheetAdded", sheetId: sheet.id });
        return worksheet(scope, sheet);
      },
    },
  });
}
