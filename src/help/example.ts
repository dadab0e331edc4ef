import { EXAMPLE_ROWS } from "../functions/example-data";
import { emptyPlan } from "../plan/empty-plan";
import { COLORS, STYLES } from "../sheet/layout/theme";
import type { SheetPlan } from "../plan/plan";
import type { FunctionHelp } from "./search";

const DATA_WIDTH = 58;
const GAP_WIDTH = 18;
const LABEL_WIDTH = 140;
const RESULT_WIDTH = 66;
const RESULT_COLUMNS = 6;

/** A sheet with the made-up table at A1, where the example looks for it, and the live formula beside it. */
export function examplePlan({ name, description, example }: FunctionHelp): SheetPlan {
  const columns = EXAMPLE_ROWS[0].length;
  const left = columns + 1;
  const lines = (row: number, rows = 1) => ({ row, column: left, rows, columns: 1 + RESULT_COLUMNS });
  return {
    ...emptyPlan(`${name} example`),
    blocks: [
      { row: 0, column: 0, cells: EXAMPLE_ROWS },
      {
        row: 0,
        column: left,
        cells: [[`${name}, on made-up data`], [description], [null], [example], [null], [{ formula: example }]],
      },
    ],
    styles: [
      { area: { row: 0, column: 0, rows: 1, columns }, style: STYLES.header },
      { area: { row: 0, column: 0, rows: EXAMPLE_ROWS.length, columns }, style: STYLES.right },
      { area: lines(0), style: { bold: true, color: COLORS.accent } },
      { area: lines(1, 2), style: { wrap: true, verticalAlign: "top" } },
      { area: lines(3), style: { color: COLORS.muted } },
    ],
    printedFormulas: [{ row: 3, column: left, formula: example }],
    merges: [lines(1, 2)],
    columnWidths: [
      ...Array(columns).fill(DATA_WIDTH),
      GAP_WIDTH,
      LABEL_WIDTH,
      ...Array(RESULT_COLUMNS).fill(RESULT_WIDTH),
    ],
  };
}
