import { BlockStack, type CellBlock } from "../core/data/cells";
import { ScratchSheet } from "../excel/scratch";
import { newAnchor, rangeSource } from "../excel/sources";
import { sleep } from "../excel/waiting";
import type { Area } from "../plan/plan";
import type { SourceLayout, WrittenSheet } from "../workbook/workbook";
import { AT } from "./scratch-plan";
import type { ScratchSpace } from "./scratch-space";

/** How long a formula may take, and how often its cell is looked at, in milliseconds. */
export const FORMULA_TIME_LIMIT = 15_000;
const POLL_INTERVAL = 150;

const ROWS_PER_FORMULA = 3;

/** What a check works with: the scratch sheet, and the workbook as the pane knows it. */
export class Bench {
  readonly scratch: ScratchSheet;
  private formulas = 0;

  constructor(
    readonly space: ScratchSpace,
    readonly sheet: WrittenSheet,
  ) {
    this.scratch = new ScratchSheet(sheet.id);
  }

  /** Enters a formula and gives the cells of its result, as they are when it has calculated or its time is up. */
  async calculate(formula: string, rows = 1, columns = 1): Promise<unknown[]> {
    const cell = { ...AT.formulas, row: AT.formulas.row + ROWS_PER_FORMULA * this.formulas++ };
    await this.scratch.enter(cell, formula);
    const deadline = Date.now() + FORMULA_TIME_LIMIT;
    for (;;) {
      await sleep(POLL_INTERVAL);
      this.space.signal.throwIfAborted();
      const { cells, isCalculating } = await this.scratch.result({ ...cell, rows, columns });
      if (!isCalculating || Date.now() >= deadline) return cells;
    }
  }

  /** What OLS.PROBE says of an argument. */
  async probe(argument: string, question: "cell" | "size" | "address"): Promise<string> {
    const [answer] = await this.calculate(`=OLS.PROBE(${argument},"${question}")`);
    return String(answer);
  }

  /** Reads cells as the pane reads a table. */
  async read(area: Area, sheet = this.sheet): Promise<{ block: CellBlock; layout: SourceLayout }> {
    const stack = new BlockStack(area.rows);
    const layout = await this.space.workbook.read(rangeSource(sheet, [area], newAnchor()), (slice) => stack.add(slice));
    return { block: stack.finish(), layout };
  }
}
