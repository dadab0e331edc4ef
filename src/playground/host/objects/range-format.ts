import { columnAfter, rowAfter, withRows } from "../../../excel/areas";
import type { Area, Style } from "../../../plan/plan";
import { between, chosen, colour, Remote } from "../remote";
import type { Sheet } from "../sheet";
import type { BatchScope } from "./scope";

/** 255 characters of the default font, in points. */
const WIDEST_COLUMN = 1_342;
const TALLEST_ROW = 409;

/** Adds to the sheet's last layer if that came from the same range, so that a style stays one layer. */
export function restyle(scope: BatchScope, sheet: Sheet, area: Area, style: Style): void {
  const { styles } = scope.layoutOf(sheet);
  const last = styles.at(-1);
  if (last?.area === area) Object.assign(last.style, style);
  else styles.push({ area, style });
}

function resize(sizes: Record<number, number>, first: number, end: number, size: number): void {
  for (let index = first; index < end; index++) sizes[index] = size;
}

export function rangeFormat(scope: BatchScope, sheet: Sheet, area: Area): Remote {
  const apply = (style: Style) => restyle(scope, sheet, area, style);
  const font = () =>
    new Remote("RangeFont", {
      set: {
        Bold: (bold: boolean) => apply({ bold }),
        Italic: (italic: boolean) => apply({ italic }),
        Size: (size: number) => apply({ fontSize: between(size, 1, 409) }),
        Color: (value: string) => apply({ color: colour(value) }),
      },
    });
  const border = (edge: string) => {
    const [side, row] = chosen(edge, {
      EdgeTop: ["topBorder", area.row],
      EdgeBottom: ["bottomBorder", rowAfter(area) - 1],
    } as const);
    const edgeRow = area.rows === 1 ? area : withRows(area, row, row + 1);
    const draw = (value: string) => restyle(scope, sheet, edgeRow, { [side]: value });
    return new Remote("RangeBorder", {
      set: {
        Style: (line: string) => draw(chosen(line, { Continuous: "#000000" })),
        Color: (value: string) => draw(colour(value)),
      },
    });
  };
  return new Remote("RangeFormat", {
    get: {
      Font: font,
      Fill: () => new Remote("RangeFill", { set: { Color: (value: string) => apply({ fill: colour(value) }) } }),
      Borders: () => new Remote("RangeBorderCollection", { call: { GetItem: border } }),
    },
    set: {
      HorizontalAlignment: (value: string) =>
        apply({ align: chosen(value, { Left: "left", Center: "center", Right: "right" } as const) }),
      VerticalAlignment: (value: string) =>
        apply({ verticalAlign: chosen(value, { Top: "top", Center: "center", Bottom: "bottom" } as const) }),
      WrapText: (wrap: boolean) => apply({ wrap }),
      IndentLevel: (level: number) => apply({ indent: between(level, 0, 250) }),
      ColumnWidth: (width: number) =>
        resize(scope.layoutOf(sheet).columnWidths, area.column, columnAfter(area), between(width, 0, WIDEST_COLUMN)),
      RowHeight: (height: number) =>
        resize(scope.layoutOf(sheet).rowHeights, area.row, rowAfter(area), between(height, 0, TALLEST_ROW)),
    },
  });
}
