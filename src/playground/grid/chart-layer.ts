import type { FWorksheet } from "@univerjs/preset-sheets-core";
import type { Book } from "../host/book";
import { findSheet } from "./cells";
import { drawChart } from "./chart";

const SCROLL_BAR = 12;

/** Where a row or column starts, from the running totals of their sizes. */
const start = (ends: number[], index: number) => ends[index - 1] ?? 0;

const place = (element: HTMLElement, left: number, top: number, width: number, height: number) =>
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });

/** Shows the active sheet's charts over Univer's canvas, since its own charts are not open source. */
export class ChartLayer {
  private readonly content = document.createElement("div");

  constructor(
    private readonly layer: HTMLElement,
    private readonly grid: HTMLElement,
  ) {
    this.content.style.transformOrigin = "0 0";
    layer.append(this.content);
  }

  draw(book: Book, view: FWorksheet): void {
    const skeleton = view.getSkeleton();
    const charts = findSheet(book, view.getSheetId())?.layout.charts ?? [];
    if (!skeleton) return this.content.replaceChildren();
    const { rowHeightAccumulation: rowEnds, columnWidthAccumulation: columnEnds } = skeleton;
    const figures = charts.flatMap((chart) => {
      const { row, column, rows, columns } = chart.area;
      const [left, top] = [start(columnEnds, column), start(rowEnds, row)];
      const [width, height] = [start(columnEnds, column + columns) - left, start(rowEnds, row + rows) - top];
      if (width <= 0 || height <= 0) return [];
      const figure = document.createElement("figure");
      figure.setAttribute("aria-label", chart.title ?? chart.name);
      figure.append(drawChart(book, chart, width - 2, height - 2));
      place(figure, left, top, width, height);
      return [figure];
    });
    this.content.replaceChildren(...figures);
    this.follow(view);
  }

  /** Keeps the charts on their cells as the sheet scrolls, zooms or changes size. */
  follow(view: FWorksheet): void {
    const skeleton = view.getSkeleton();
    const canvas = this.grid.querySelector("canvas[id^=univer-sheet-main-canvas]")?.getBoundingClientRect();
    if (!skeleton || !canvas) return;
    const zoom = view.getZoom();
    const [left, top] = [skeleton.rowHeaderWidthAndMarginLeft * zoom, skeleton.columnHeaderHeightAndMarginTop * zoom];
    place(
      this.layer,
      canvas.left + left,
      canvas.top + top,
      canvas.width - left - SCROLL_BAR,
      canvas.height - top - SCROLL_BAR,
    );
    const { sheetViewStartRow, sheetViewStartColumn, offsetX, offsetY } = view.getScrollState();
    const x = start(skeleton.columnWidthAccumulation, sheetViewStartColumn) + offsetX;
    const y = start(skeleton.rowHeightAccumulation, sheetViewStartRow) + offsetY;
    this.content.style.transform = `scale(${zoom}) translate(${-x}px, ${-y}px)`;
  }
}
