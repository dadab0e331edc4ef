import type { Chart, SheetPlan, Style } from "../../plan/plan";
import { type Cell, styled, text, wide } from "./cells";
import { finishPage, heightOfRows, type Row } from "./finish";
import { STYLES } from "./theme";
import { Workings } from "./workings";

/** A chart that has no place yet. */
export interface Figure {
  chart: Omit<Chart, "area">;
  caption: string;
  /** Across the page; else it shares a row with the next. */
  isWide?: boolean;
  height?: number;
}

/** A label and the ToolPak's eight columns of figures. */
export const DETAILS_WIDTHS = [150, ...Array<number>(8).fill(64)];

const CHART_HEIGHT = 235;
const SECTION_GAP = 16;
const SMALL_GAP = 7;
const KEY_FIGURE_GAP = 4;
const KEY_FIGURE_HEIGHT = 56;

/** A sheet that is written from the top down. Column A is a margin; sizes are settled at the end, by the contents. */
export class Page {
  private readonly rows: Row[] = [];

  /** `widths` are the least that the columns may have. */
  constructor(
    private readonly name: string,
    private readonly widths: number[],
    readonly workings = new Workings(widths.length + 2),
  ) {}

  /** In points, so far. */
  get height(): number {
    return heightOfRows(this.rows, this.widths);
  }

  get nextRow(): number {
    return this.rows.length;
  }

  /** The sheet column of the page's column. */
  sheetColumn(column: number): number {
    return column + 1;
  }

  add(cells: Cell[], style?: Style, padding?: number): void {
    this.rows.push({ cells, style, padding });
  }

  gap(height = SMALL_GAP): void {
    this.rows.push({ cells: [], height });
  }

  title(title: string, subtitle: string): void {
    this.gap();
    this.add([wide(title, STYLES.title)]);
    this.add([wide(subtitle, STYLES.muted)]);
    this.gap();
  }

  section(title: string): void {
    this.gap(SECTION_GAP);
    this.add([wide(title, STYLES.section)]);
    this.gap(4);
  }

  subheading(title: string): void {
    this.gap();
    this.add([wide(title, STYLES.subheading)]);
  }

  headline(words: string): void {
    this.add([wide(words, STYLES.headline)], undefined, 12);
  }

  sentence(words: string): void {
    this.add([wide(words, STYLES.sentence)], undefined, 7);
  }

  note(...sentences: (string | false | undefined)[]): void {
    const words = sentences.filter(Boolean).join(" ");
    if (words) this.add([wide(words, { ...STYLES.note, verticalAlign: "center" })], undefined, 6);
  }

  fact(label: string, words: string): void {
    this.add([text(label, STYLES.muted), wide(words)], undefined, 2);
  }

  /** A rule closes each group of rows. Rules and the header's fill reach as far as the header's cells. */
  table(header: Cell[], ...groups: Cell[][][]): void {
    const reach = header.reduce((sum, cell) => sum + (cell.span ?? 1), 0);
    this.rows.push({ cells: header, style: STYLES.header, reach });
    for (const group of groups) {
      group.forEach((cells, at) =>
        this.rows.push({ cells, reach, style: at === group.length - 1 ? STYLES.ruled : undefined }),
      );
    }
  }

  /** Each chart lies in one tall row, so that no page break cuts it. */
  figures(figures: Figure[]): void {
    for (let at = 0; at < figures.length;) {
      const isPair = !figures[at].isWide && at + 1 < figures.length && !figures[at + 1].isWide;
      const shown = figures.slice(at, (at += isPair ? 2 : 1));
      const halves = !shown[0].isWide;
      this.gap();
      this.rows.push({
        cells: [],
        halves,
        charts: shown.map(({ chart }) => chart),
        height: shown[0].height ?? CHART_HEIGHT,
      });
      this.gap(3);
      this.rows.push({ cells: shown.map(({ caption }) => wide(caption, STYLES.note)), halves });
    }
  }

  /** Large figures with their labels down the first column, and the chart beside them. */
  showcase(figures: { label: string; value: Cell }[], chart: Figure["chart"] | undefined, height: number): void {
    const first = this.nextRow;
    const each = chart ? height / figures.length - KEY_FIGURE_GAP : KEY_FIGURE_HEIGHT;
    for (const { label, value } of figures) {
      this.rows.push(
        { cells: [styled(value, STYLES.keyFigure)], height: each * 0.52 },
        { cells: [text(label, STYLES.keyLabel)], height: each * 0.48 },
        { cells: [], height: KEY_FIGURE_GAP },
      );
    }
    if (!chart) return;
    if (figures.length === 0) this.rows.push({ cells: [], charts: [chart], height });
    else Object.assign(this.rows[first], { charts: [chart], beside: this.nextRow - first - 1 });
  }

  /** What `write` adds is grouped and folded away. */
  folded(write: () => void): void {
    const first = this.nextRow;
    write();
    for (const row of this.rows.slice(first)) row.isFolded = true;
  }

  /** Takes back the rows from this one on. */
  cutAt(row: number): void {
    this.rows.length = row;
  }

  finish(): SheetPlan {
    return finishPage(this.name, this.rows, this.widths, this.workings);
  }
}
