import type { Area } from "../plan/plan";
import type { WrittenSheet } from "../workbook/workbook";
import { oneCell } from "./areas";
import { askErrorType, ERROR_TYPE } from "./error-cells";
import { askCells, exchange, exchangeWith, rangeOf, resultOf, together } from "./exchange";

const done = () => undefined;

/** What the self-check does to a sheet of its own, beyond what the pane does to any. */
export class ScratchSheet {
  constructor(private readonly id: string) {}

  /** As rows. An error is its text. */
  values(area: Area): Promise<unknown[][]> {
    return exchangeWith(this.id, askCells("values", area));
  }

  texts(area: Area): Promise<string[][]> {
    return exchangeWith(this.id, askCells("text", area));
  }

  /** The cells of a formula's result, row after row. */
  result(area: Area): Promise<{ cells: unknown[]; isCalculating: boolean }> {
    return exchangeWith(this.id, (sheet) => {
      const [values, error] = [askCells("values", area)(sheet), askErrorType(sheet, oneCell(area.row, area.column))];
      return () => ({
        cells: values().flat(),
        isCalculating: values()[0][0] === "" || error() === ERROR_TYPE.stillCalculating,
      });
    });
  }

  /** As if it were typed. */
  enter(cell: Area, formula: string): Promise<void> {
    return exchangeWith(this.id, (sheet) => {
      rangeOf(sheet, cell).formulas = [[formula]];
      // For a workbook in manual calculation.
      sheet.calculate(false);
      return done;
    });
  }

  addTable(area: Area): Promise<{ id: string; name: string }> {
    return exchangeWith(this.id, (sheet) => {
      const table = sheet.tables.add(rangeOf(sheet, area), true).load("id, name");
      return () => ({ id: table.id, name: table.name });
    });
  }

  addTableRow(tableId: string, cells: string[]): Promise<void> {
    return exchangeWith(this.id, (sheet) => {
      sheet.tables.getItem(tableId).rows.add(undefined, [cells]);
      return done;
    });
  }

  /** Shows only the rows that have the value in the area's first column. */
  filter(area: Area, value: string): Promise<void> {
    return exchangeWith(this.id, (sheet) => {
      sheet.autoFilter.apply(rangeOf(sheet, area), 0, { filterOn: "Values", values: [value] });
      return done;
    });
  }

  seriesCounts(charts: number): Promise<number[]> {
    return exchangeWith(this.id, (sheet) =>
      together(Array.from({ length: charts }, (_, at) => resultOf(sheet.charts.getItemAt(at).series.getCount()))),
    );
  }

  /** A data type that needs no online service. Resolves to false in an Excel whose functions cannot take one. */
  async putEntity(cell: Area, text: string): Promise<boolean> {
    const { requirements } = Office.context;
    if (!requirements.isSetSupported("ExcelApi", "1.16")) return false;
    if (!requirements.isSetSupported("CustomFunctionsRuntime", "1.4")) return false;
    return exchangeWith(this.id, (sheet) => {
      rangeOf(sheet, cell).valuesAsJson = [[{ type: "Entity", text }]];
      return () => true;
    });
  }

  /** The first chart's series, with the values that Excel plots. */
  async plotted(): Promise<{ name: string; y: string[] }[]> {
    const seriesOf = (sheet: Excel.Worksheet) => sheet.charts.getItemAt(0).series;
    const names = await exchangeWith(this.id, (sheet) => {
      const series = seriesOf(sheet).load("items/name");
      return () => series.items.map(({ name }) => name);
    });
    return exchangeWith(this.id, (sheet) =>
      together(
        names.map((name, at) => {
          const y = resultOf(seriesOf(sheet).getItemAt(at).getDimensionValues("YValues"));
          return () => ({ name, y: y() });
        }),
      ),
    );
  }
}

export const activeSheetId = (): Promise<string> =>
  exchange(({ worksheets }) => {
    const sheet = worksheets.getActiveWorksheet().load("id");
    return () => sheet.id;
  });

/** Deletes the scratch sheets, and shows again the sheet that the user was on. */
export const removeSheets = (sheets: WrittenSheet[], returnTo: string): Promise<void> =>
  exchange(({ worksheets }) => {
    for (const { id } of sheets) worksheets.getItemOrNullObject(id).delete();
    worksheets.getItem(returnTo).activate();
    return done;
  }, true);
