import type { Area } from "../plan/plan";
import { askCells, exchange, exchangeWith, rangeOf, resultOf, together } from "./exchange";

const done = () => undefined;

/** What the self-check does to a sheet of its own, beyond what the pane does to any. */
export class ScratchSheet {
  constructor(private readonly id: string) {}

  /** As rows. An error is its text. */
  values(area: Area): Promise<unknown[][]> {
    return exchangeWith(this.id, askCells("values", area));
  }

  enter(cell: Area, formula: string): Promise<void> {
    return exchangeWith(this.id, (sheet) => {
      rangeOf(sheet, cell).formulas = [[formula]];
      return done;
    });
  }

  /** Resolves to the table's name. */
  addTable(area: Area): Promise<string> {
    return exchangeWith(this.id, (sheet) => {
      const table = sheet.tables.add(rangeOf(sheet, area), true).load("name");
      return () => table.name;
    });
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
export const removeSheets = (ids: string[], returnTo: string): Promise<void> =>
  exchange(({ worksheets }) => {
    for (const id of ids) worksheets.getItemOrNullObject(id).delete();
    worksheets.getItem(returnTo).activate();
    return done;
  }, true);
