import "@univerjs/preset-sheets-core/lib/index.css";
import "@univerjs/preset-sheets-data-validation/lib/index.css";
import {
  createUniver,
  IUndoRedoService,
  LifecycleStages,
  LocaleType,
  mergeLocales,
  type FUniver,
  type Injector,
} from "@univerjs/presets";
import { UniverSheetsCorePreset, type FWorkbook } from "@univerjs/preset-sheets-core";
import coreWords from "@univerjs/preset-sheets-core/locales/en-US";
import { UniverSheetsDataValidationPreset } from "@univerjs/preset-sheets-data-validation";
import validationWords from "@univerjs/preset-sheets-data-validation/locales/en-US";
import { oneCell } from "../../excel/areas";
import type { GridChange, GridLink } from "../host/grid";
import type { Host } from "../host/host";
import { Calculation } from "./calculation";
import { areaOf, findSheet } from "./cells";
import { ChartLayer } from "./chart-layer";
import { EDITS, type Mutation } from "./edits";
import { roundToFit } from "./general-format";
import { emptySheet, paintCells, paintLayout } from "./paint";

interface Elements {
  cells: HTMLElement;
  charts: HTMLElement;
  /** For the selected cell's error message. */
  message: HTMLElement;
}

/** Shows the host's workbook in Univer, which also calculates it. */
export class UniverGrid implements GridLink {
  readonly api: FUniver;
  private readonly injector: Injector;
  readonly calculation: Calculation;
  private readonly charts: ChartLayer;
  private workbook?: FWorkbook;
  /** Univer reports our own changes as it does the user's. */
  private isPainting = false;
  private pendingFrame = 0;

  constructor(
    private readonly host: Host,
    private readonly elements: Elements,
  ) {
    const { univer, univerAPI } = createUniver({
      locale: LocaleType.EN_US,
      locales: { [LocaleType.EN_US]: mergeLocales(coreWords, validationWords) },
      presets: [
        UniverSheetsCorePreset({
          container: elements.cells,
          toolbar: false,
          sheets: { disableForceStringAlert: true, disableForceStringMark: true },
        }),
        UniverSheetsDataValidationPreset({ showEditOnDropdown: false }),
      ],
    });
    this.api = univerAPI;
    this.injector = univer.__getInjector();
    this.calculation = new Calculation(host, this.injector);
    this.charts = new ChartLayer(elements.charts, elements.cells);
    host.grid = this;
  }

  /** Shows `host.book`. */
  async open(): Promise<void> {
    const { sheets } = this.host.book;
    const isFirst = this.api.getCurrentLifecycleStage() < LifecycleStages.Rendered;
    const workbook = this.api.createWorkbook({
      sheetOrder: sheets.map(({ id }) => id),
      sheets: Object.fromEntries(sheets.map((sheet) => [sheet.id, emptySheet(sheet)])),
    });
    // Univer's own names for months and weekdays are Chinese.
    workbook.setNumfmtLocal("en");
    while (this.api.getCurrentLifecycleStage() < LifecycleStages.Rendered || !workbook.getActiveSheet().getSkeleton()) {
      await new Promise(requestAnimationFrame);
    }
    if (isFirst) this.listen();
    this.workbook = workbook;
    const contents = sheets.flatMap((sheet): GridChange[] => {
      const area = sheet.usedArea();
      return area ? [{ kind: "cells", sheetId: sheet.id, area }] : [];
    });
    this.apply([
      ...contents,
      ...sheets.map(({ id }): GridChange => ({ kind: "layout", sheetId: id })),
      { kind: "selection" },
    ]);
  }

  close(): void {
    const id = this.workbook?.getId();
    this.workbook = undefined;
    this.calculation.forget();
    if (id) this.api.disposeUnit(id);
  }

  apply(changes: GridChange[]): void {
    const { workbook } = this;
    if (!workbook || changes.length === 0) return;
    this.isPainting = true;
    try {
      this.calculation.registerTables(workbook);
      for (const change of changes) this.paint(workbook, change);
    } finally {
      this.isPainting = false;
    }
    // As in Excel, what an add-in did cannot be undone.
    this.injector.get(IUndoRedoService).clearUndoRedo(workbook.getId());
    this.calculation.touch();
    this.refresh();
  }

  private paint(workbook: FWorkbook, change: GridChange): void {
    if (change.kind === "selection") return this.showSelection(workbook);
    const sheet = findSheet(this.host.book, change.sheetId);
    const view = workbook.getSheetBySheetId(change.sheetId);
    if (change.kind === "sheetAdded" && sheet) workbook.insertSheet(sheet.name, { sheet: emptySheet(sheet) });
    if (change.kind === "sheetDeleted" && view) workbook.deleteSheet(view);
    if (!sheet || !view) return;
    if (change.kind === "sheetRenamed" && view.getSheetName() !== sheet.name) view.setName(sheet.name);
    if (change.kind === "cells") paintCells(this.api, view, sheet, change.area);
    if (change.kind === "layout") paintLayout(this.api, view, sheet);
    // Univer activates a new sheet, and Excel does not.
    if (workbook.getActiveSheet().getSheetId() !== this.host.book.selection.sheetId) this.showSelection(workbook);
  }

  private showSelection(workbook: FWorkbook): void {
    const { sheetId, areas } = this.host.book.selection;
    const view = workbook.getSheetBySheetId(sheetId);
    if (!view) return;
    const [{ row, column, rows, columns }] = areas;
    view
      .activate()
      .getRange(row, column, Math.min(rows, view.getMaxRows() - row), Math.min(columns, view.getMaxColumns() - column))
      .activate();
    const visible = view.getVisibleRange();
    const isInView =
      !visible ||
      (row >= visible.startRow && row < visible.endRow && column >= visible.startColumn && column < visible.endColumn);
    if (!isInView) view.scrollToCell(Math.max(row - 3, 0), Math.max(column - 3, 0));
  }

  private listen(): void {
    const { api, host } = this;
    const follow = () => this.workbook && this.charts.follow(this.workbook.getActiveSheet());
    roundToFit(this.injector);
    this.calculation.start(api, () => this.refresh());
    api.addEvent(api.Event.CommandExecuted, ({ id, params }) => this.record(id, params));
    api.addEvent(api.Event.SelectionChanged, () => this.recordSelection());
    api.addEvent(api.Event.ActiveSheetChanged, () => (this.recordSelection(), this.refresh()));
    api.addEvent(api.Event.SheetEditStarted, () => (host.switches.editingCell = true));
    api.addEvent(api.Event.SheetEditEnded, () => (host.switches.editingCell = false));
    api.addEvent(api.Event.CellClicked, ({ worksheet, row, column }) =>
      this.followLink(worksheet.getSheetId(), row, column),
    );
    api.addEvent(api.Event.Scroll, follow);
    api.addEvent(api.Event.SheetZoomChanged, follow);
    new ResizeObserver(() => this.refresh()).observe(this.elements.cells);
  }

  private record(id: string, params: unknown): void {
    const { workbook } = this;
    const edit = EDITS[id];
    if (id.startsWith("sheet.mutation.")) this.refresh();
    if (!edit || !workbook || this.isPainting) return;
    edit({ book: this.host.book, workbook, mutation: params as Mutation });
    this.calculation.copySpills(workbook);
    this.calculation.registerTables(workbook);
    this.calculation.touch();
  }

  private recordSelection(): void {
    const view = this.workbook?.getActiveSheet();
    if (!view || this.isPainting) return;
    const ranges =
      view
        .getSelection()
        ?.getActiveRangeList()
        .map((range) => range.getRange()) ?? [];
    const areas = ranges.length ? ranges.map(areaOf) : [oneCell(0, 0)];
    this.host.book.selection = { sheetId: view.getSheetId(), areas };
    this.showMessage();
  }

  private followLink(sheetId: string, row: number, column: number): void {
    const link = findSheet(this.host.book, sheetId)?.layout.links.find(
      (cell) => cell.row === row && cell.column === column,
    );
    if (!link) return;
    const { sheetId: target, ...area } = link.target;
    this.host.book.selection = { sheetId: target, areas: [area] };
    this.apply([{ kind: "selection" }]);
  }

  private showMessage(): void {
    const { sheetId, areas } = this.host.book.selection;
    this.elements.message.textContent = this.calculation.messageAt(sheetId, areas[0].row, areas[0].column);
  }

  /** Redraws what lies over the cells, once Univer has laid them out. */
  private refresh(): void {
    cancelAnimationFrame(this.pendingFrame);
    this.pendingFrame = requestAnimationFrame(() => {
      if (!this.workbook) return;
      this.charts.draw(this.host.book, this.workbook.getActiveSheet());
      this.showMessage();
    });
  }
}
