import { LIMITS } from "../../core/limits";
import { range } from "../../core/numeric/vectors";
import { spreadOver } from "../../core/numeric/summaries";
import type { SheetPlan, Style } from "../../plan/plan";
import { emptyPlan } from "../../plan/empty-plan";
import { cellWidth, textHeight } from "./measure";
import { widestText } from "./number-formats";
import { joinAreas } from "./style-areas";
import { BODY, COLORS, STYLES } from "./theme";

/** A column of a long list. The plan takes its values over, so they must not be the table's own memory. */
export interface DataColumn {
  heading: string;
  /** NaN is an empty cell. */
  values: Float64Array;
  /** With these, each value is an index into them. */
  labels?: string[];
  format?: string;
}

const WIDTH = { least: 64, heading: 150, most: 420, note: 640 };
const LABELS_MEASURED = 2000;
const HEADING_FONT = { ...BODY, bold: true };
const PADDING = 6;

function widthOf({ heading, values, labels, format = "0.000" }: DataColumn): number {
  const { min, max } = range(values);
  const texts = labels
    ? spreadOver(labels.length, LABELS_MEASURED).map((at) => labels[at])
    : min <= max
      ? [widestText(Math.max(-min, max), format)]
      : [];
  const words = heading.split(" ").map((word) => cellWidth(word, HEADING_FONT));
  const ofHeading = Math.min(Math.max(cellWidth(heading, HEADING_FONT) / 1.5, ...words), WIDTH.heading);
  return Math.ceil(
    Math.min(
      Math.max(WIDTH.least, ofHeading, ...texts.map((text) => cellWidth(text, { ...BODY, indent: 1 }))),
      WIDTH.most,
    ),
  );
}

/** A list with a row for each of many things, under a title and a note, ready to sort and filter. */
export function dataSheet(name: string, title: string, note: string, columns: DataColumn[]): SheetPlan {
  const count = columns[0].values.length;
  // A list that fills the sheet has no room for its title.
  const top = count + 4 > LIMITS.rows ? 0 : 3;
  const widths = columns.map(widthOf);
  let span = 0;
  let noteWidth = 0;
  while (noteWidth < WIDTH.note) noteWidth += widths[span++] ?? widths[widths.push(WIDTH.least) - 1];
  const across = (row: number, size: number) => ({ row, column: 0, rows: 1, columns: size });
  const intro = [[title, STYLES.title] as const, [note, STYLES.note] as const].slice(0, top);
  const byColumn = (row: number, rows: number, styleOf: (column: DataColumn) => Style): SheetPlan["styles"] =>
    joinAreas(columns.map((column, at) => ({ area: { row, rows, column: at, columns: 1 }, style: styleOf(column) })));
  const headingHeight = Math.max(...columns.map(({ heading }, at) => textHeight(heading, widths[at], HEADING_FONT)));
  return {
    ...emptyPlan(name),
    blocks: [
      ...intro.map(([words], row) => ({ row, column: 0, cells: [[words]] })),
      { row: top, column: 0, cells: [columns.map(({ heading }) => heading)] },
    ],
    longColumns: columns.map(({ values, labels }, column) => ({ row: top + 1, column, values, labels })),
    styles: [
      ...intro.map(([, style], row) => ({ area: across(row, span), style: { wrap: true, ...style } })),
      { area: across(top, columns.length), style: { ...BODY, ...STYLES.header, bottomBorder: COLORS.rule } },
      ...byColumn(top, count + 1, ({ labels }) =>
        labels ? { align: "left", indent: 1, fontSize: BODY.fontSize } : { align: "right", fontSize: BODY.fontSize },
      ),
      ...byColumn(top + 1, count, ({ format = "General" }) => ({ numberFormat: format })),
    ],
    columnWidths: widths,
    rowHeights: [
      ...intro.map(([words, style], row) => ({ row, height: textHeight(words, noteWidth, style) + PADDING })),
      ...(top > 0 ? [{ row: top - 1, height: PADDING }] : []),
      { row: top, height: headingHeight + PADDING },
    ],
    merges: intro.map((_, row) => across(row, span)),
    frozenRows: top + 1,
    printArea: { row: 0, column: 0, rows: top + 1 + count, columns: widths.length },
  };
}
