import { format } from "numfmt";
import { parseAddress, qualified, SHEET_COLUMNS, SHEET_ROWS } from "../../../plan/address";
import { boundsOf, oneCell, cellCount, covers, intersection, rowAfter, withRows } from "../../../excel/areas";
import type { Area, Run } from "../../../plan/plan";
import type { CellInput, CellValue, Reference } from "../grid";
import { type Language, localFormula, translated } from "../language";
import { demand, fail, found, Remote } from "../remote";
import { mapCells, type Sheet } from "../sheet";
import { ISO_DATE, typedInput } from "../typed-input";
import { rangeFormat, restyle } from "./range-format";
import type { BatchScope } from "./scope";

const MOST_CELLS_READ = 5_000_000;
const WHOLE_SHEET: Area = { row: 0, column: 0, rows: SHEET_ROWS, columns: SHEET_COLUMNS };

/** A cell as `values`, `valueTypes` and `text` give it. */
function asRead(value: CellValue, language: Language): { value: unknown; type: string; text: string } {
  if (value === null) return { value: "", type: "Empty", text: "" };
  if (typeof value === "boolean") return { value, type: "Boolean", text: String(value).toUpperCase() };
  if (typeof value !== "object")
    return { value, type: typeof value === "number" ? "Double" : "String", text: `${value}` };
  if ("linked" in value) return { value: translated("#VALUE!", language), type: "RichValue", text: value.linked };
  const error = translated(value.error, language);
  return { value: error, type: "Error", text: error };
}

/** For each row of the area, whether it is hidden. */
function hiddenRows(sheet: Sheet, area: Area): boolean[] {
  const isHidden = Array<boolean>(area.rows).fill(false);
  for (const { first, count } of sheet.layout.hiddenRows) {
    isHidden.fill(true, Math.max(0, first - area.row), Math.max(0, first + count - area.row));
  }
  return isHidden;
}

/** A reference in a formula or a link, which may leave out the name of its own sheet. */
function referenceTo(scope: BatchScope, sheet: Sheet, text: string): Reference {
  const address = parseAddress(text.replace(/^=/, ""));
  demand(address, `${text} is not a reference.`);
  const target = address.sheetName === undefined ? sheet : scope.book.sheetNamed(address.sheetName);
  return { ...address.area, sheetId: found(target, text).id };
}

export class RemoteRange extends Remote {
  constructor(
    scope: BatchScope,
    readonly sheet: Sheet,
    readonly area: Area,
  ) {
    const isWhole = Object.values(area).every(Number.isInteger);
    demand(isWhole && area.rows > 0 && area.columns > 0 && covers(WHOLE_SHEET, area), "The range is off the sheet.");
    super("Range", {
      get: getters(scope, sheet, area),
      set: setters(scope, sheet, area),
      call: methods(scope, sheet, area),
    });
  }

  get reference(): Reference {
    return { ...this.area, sheetId: this.sheet.id };
  }
}

const isUnbounded = (area: Area) => area.rows === SHEET_ROWS || area.columns === SHEET_COLUMNS;

function getters(scope: BatchScope, sheet: Sheet, area: Area) {
  const cells = (read: (row: number, column: number) => unknown) => () =>
    isUnbounded(area) || cellCount(area) > MOST_CELLS_READ ? null : mapCells(area, read);
  const { language } = scope;
  const formatOf = (row: number, column: number) => sheet.style(row, column).numberFormat ?? "General";
  const contents = (spelled: (formula: string) => string) =>
    cells((row, column) => {
      const formula = sheet.formula(row, column);
      return formula === undefined ? asRead(sheet.value(row, column), language).value : spelled(formula);
    });
  return {
    Address: () => qualified(sheet.name, area),
    RowIndex: () => area.row,
    ColumnIndex: () => area.column,
    RowCount: () => area.rows,
    ColumnCount: () => area.columns,
    Values: cells((row, column) => {
      const value = sheet.value(row, column);
      return typeof value === "object" ? asRead(value, language).value : value;
    }),
    ValueTypes: cells((row, column) => {
      const value = sheet.value(row, column);
      return typeof value === "number" ? "Double" : asRead(value, language).type;
    }),
    Formulas: contents((formula) => formula),
    FormulasLocal: contents((formula) => localFormula(formula, language)),
    Text: cells((row, column) => {
      const value = sheet.value(row, column);
      return typeof value === "number"
        ? format(formatOf(row, column), value, { locale: scope.switches.language })
        : asRead(value, language).text;
    }),
    NumberFormat: cells(formatOf),
    RowHidden: () => {
      const isHidden = hiddenRows(sheet, area);
      return isHidden.includes(!isHidden[0]) ? null : isHidden[0];
    },
    Format: () => rangeFormat(scope, sheet, area),
    DataValidation: () =>
      new Remote("DataValidation", {
        set: {
          Rule: ({ list }: { list: { source: string } }) =>
            scope.layoutOf(sheet).dropDowns.push({ area, choices: referenceTo(scope, sheet, list.source) }),
        },
      }),
  };
}

function checkShape(area: Area, rows: number, columns: number): void {
  demand(rows === area.rows && columns === area.columns, "The array does not have the shape of the range.");
}

const isFormula = (cell: CellInput | undefined): cell is { formula: string } =>
  typeof cell === "object" && cell !== null && "formula" in cell;

function setters(scope: BatchScope, sheet: Sheet, area: Area) {
  const write = (cells: (CellInput | undefined)[][]) => {
    const waits = scope.switches.manualCalculation && cells.some((line) => line.some(isFormula));
    scope.edit(waits ? undefined : { kind: "cells", sheetId: sheet.id, area });
    sheet.uncalculated = sheet.uncalculated.filter((earlier) => !covers(area, earlier));
    if (waits) sheet.uncalculated.push(area);
    const unworked = (cell: CellInput | undefined) => (isFormula(cell) ? { ...cell, value: 0 } : cell);
    sheet.write(area.row, area.column, waits ? cells.map((line) => line.map(unworked)) : cells);
  };
  const enter = (cells: unknown[][]) => {
    demand(Array.isArray(cells) && !isUnbounded(area), "Only a bounded range can be written, and only with an array.");
    for (const line of cells) checkShape(area, cells.length, line.length);
    checkShape(area, cells.length, area.columns);
    const hasTextFormat = sheet.layout.styles.some(({ style }) => style.numberFormat === "@");
    const input = (cell: unknown, down: number, across: number): CellInput | undefined => {
      if (typeof cell === "number" || typeof cell === "boolean") return cell;
      if (cell === null) return undefined;
      demand(typeof cell === "string", "A cell takes a number, a string or a boolean.");
      const staysText = hasTextFormat && sheet.style(area.row + down, area.column + across).numberFormat === "@";
      if (ISO_DATE.test(cell))
        restyle(scope, sheet, oneCell(area.row + down, area.column + across), { numberFormat: "m/d/yyyy" });
      return staysText ? cell : typedInput(cell, scope.switches.uses1904Dates);
    };
    write(cells.map((line, down) => line.map((cell, across) => input(cell, down, across))));
  };
  const hide = (spans: "hiddenRows" | "hiddenColumns", span: Run) => (isHidden: boolean) => {
    demand(isHidden, "This host only hides.");
    scope.layoutOf(sheet)[spans].push(span);
  };
  return {
    Values: enter,
    Formulas: enter,
    NumberFormat: (formats: string[][]) => {
      // One format stands for the whole range.
      checkShape(oneCell(0, 0), formats.length, formats[0].length);
      restyle(scope, sheet, area, { numberFormat: formats[0][0] });
    },
    ColumnHidden: hide("hiddenColumns", { first: area.column, count: area.columns }),
    RowHidden: hide("hiddenRows", { first: area.row, count: area.rows }),
    Hyperlink: ({ documentReference, textToDisplay }: { documentReference: string; textToDisplay?: string }) => {
      const target = referenceTo(scope, sheet, documentReference);
      scope.layoutOf(sheet).links.push({ row: area.row, column: area.column, target });
      write([[textToDisplay ?? documentReference]]);
    },
  };
}

function methods(scope: BatchScope, sheet: Sheet, area: Area) {
  const range = (other: Area) => new RemoteRange(scope, sheet, other);
  return {
    // office.js itself uses these three to write a large array in parts.
    _ValidateArraySize: (rows: number, columns: number) => checkShape(area, rows, columns),
    GetRow: (index: number) => range(withRows(area, area.row + index, area.row + index + 1)),
    GetBoundingRect: (other: RemoteRange) => range(boundsOf([area, other.area])),

    GetIntersectionOrNullObject: (other: RemoteRange) => {
      const shared = intersection(area, other.area);
      return shared ? range(shared) : null;
    },
    GetLastRow: () => range(withRows(area, rowAfter(area) - 1, rowAfter(area))),
    GetSurroundingRegion: () => range(sheet.regionAround(area.row, area.column)),
    GetRowProperties: (wanted: object) => {
      demand(Object.keys(wanted).join() === "rowHidden", "This host knows only whether a row is hidden.");
      return hiddenRows(sheet, area).map((rowHidden) => ({ rowHidden }));
    },
    Select: () => scope.select({ sheetId: sheet.id, areas: [area] }),
    Merge: () => {
      const { merges } = scope.layoutOf(sheet);
      if (merges.some((merge) => intersection(merge, area))) fail("InvalidOperation", "Merged areas overlap.");
      merges.push(area);
      // Only the first cell of a merged area keeps its value.
      const kept = (row: number, column: number) => (row === area.row && column === area.column ? undefined : null);
      sheet.write(area.row, area.column, mapCells(area, kept));
    },
    Group: (option: string) => {
      demand(option === "ByRows" && area.columns === SHEET_COLUMNS, "Only whole rows are grouped by rows.");
      scope.layoutOf(sheet).groupedRows.push({ first: area.row, count: area.rows });
    },
  };
}
