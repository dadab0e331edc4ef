import type { CellBlock, CellColumn } from "../core/data/cells";
import { type Place, Refusal } from "../core/refusal";
import type { Area, SheetPlan } from "../plan/plan";

/** Where a table of data lies. Plain data, saved with a model. */
export interface Source {
  sheetId: string;
  sheetName: string;
  /** One area, or several of a multi-area selection. An Excel table's totals row is not included. */
  areas: Area[];
  /** For a reader: `Sales!A1:F521`. */
  address: string;
  /** As an argument of a formula; absent for several areas. */
  reference?: string;
  /** Where more cells begin under the data (`A205`), when they were taken for another table or for summaries. */
  leftOutFrom?: string;
  /** What finds the data again after rows or columns have moved. Only the workbook reads it. */
  anchor: { tableId: string } | RangeAnchor;
}

/** A hidden defined name. Where the user chose some of a table's rows or columns, new ones are not taken in. */
export interface RangeAnchor {
  name: string;
  fixedRows?: boolean;
  fixedColumns?: boolean;
}

/** What is known of a source beside its cells. */
export interface SourceLayout {
  sheetRow: number;
  /** `topDisplays` tell how each of the first cells is shown, since a header may be a date. */
  columns: (Pick<CellColumn, "sheetColumn" | "display"> & { topDisplays: CellColumn["display"][] })[];
  /** Filtered or hidden rows, counted from the source's first. */
  hiddenRows: Int32Array;
  /** Rows between the areas of a multi-area selection. */
  unselectedRows: Int32Array;
  uses1904Dates: boolean;
}

export interface Progress {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface WrittenSheet {
  id: string;
  name: string;
}

/** A saved model, as the text that the workbook holds. */
export interface StoredModel {
  id: string;
  text: string;
}

/** The code of a refusal after which a new read may succeed. */
export const DATA_CHANGED = "data-changed";

/** The code of a refusal that names unfinished sheets, which the user must hear of even after Cancel. */
export const LEFT_BEHIND = "left-behind";

export const isRefusal = (error: unknown, code: string): boolean =>
  error instanceof Refusal && error.problem.code === code;

export const NO_ROOM = "no-room";

/** What the sheets were written without. The code is Excel's own, or `NO_ROOM` for a model. */
export interface Omission {
  what: "model" | "styling";
  code: string;
}

export interface Selected {
  source?: Source;
  models: StoredModel[];
  /** The selection is on a sheet of results that the add-in wrote. */
  isOwnSheet: boolean;
  /** Unfinished and scratch sheets. They are not removed, since a co-author's pane may be at work on them. */
  leftovers: WrittenSheet[];
}

export interface Delivery extends Progress {
  onOmission?: (omission: Omission) => void;
  /** A model to save with the sheets, and the source whose anchor must be kept for it. */
  save?: { source: Source; model: (sheets: WrittenSheet[]) => StoredModel };
}

/** All that the pane knows of Excel. When Excel will not do something, the promise rejects with a `Refusal`. */
export interface Workbook {
  /** The table or region around the selection; undefined where there is no data. */
  findSource(): Promise<Source | undefined>;
  /** That source and the saved models, in no more round trips than the source alone. */
  survey(): Promise<Selected>;
  /** Every Excel table, and the plain data on each sheet that is not one of results. */
  listSources(): Promise<Source[]>;
  /** A table that has just been found, with any rows under it that were not taken for data. */
  wholeList(source: Source): Promise<Source>;
  /** A saved source as it lies today, with rows and columns added since; undefined if it is gone. */
  relocate(source: Source): Promise<Source | undefined>;
  /** Hands over the cells top to bottom, in slices that together have `height` rows. Refuses if they change meanwhile. */
  read(
    source: Source,
    onSlice: (slice: CellBlock, height: number) => void | Promise<void>,
    progress?: Progress,
  ): Promise<SourceLayout>;
  select(sheetId: string, place: Place): Promise<void>;
  /** Adds the sheets and activates the first, with A1 selected. A failure or Cancel removes them, or names them. */
  writeSheets(plans: SheetPlan[], delivery?: Delivery): Promise<WrittenSheet[]>;
  listSheets(): Promise<WrittenSheet[]>;
  loadModels(): Promise<StoredModel[]>;
  deleteModel(id: string): Promise<void>;
}
