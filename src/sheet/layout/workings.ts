import type { Area, Block, PlanCell, Run } from "../../plan/plan";
import { cellAddress } from "../../plan/address";
import { type Cell, styled } from "./cells";
import { STYLES } from "./theme";

/** The hidden columns beside a page, which hold what its charts plot and what its formulas need. */
export class Workings {
  private readonly placed: Block[] = [];
  private readonly singles: PlanCell[] = [];
  private nextColumn: number;

  constructor(private readonly firstColumn: number) {
    this.nextColumn = firstColumn + 1;
  }

  /** Places one value or formula, and gives its address. */
  cell(value: PlanCell): string {
    return cellAddress(this.singles.push(value) - 1, this.firstColumn);
  }

  formula(formula: string): string {
    return this.cell({ formula: `=${formula}` });
  }

  /** A cell for the reader to change, wherever the page puts it, and an address at which formulas can read it. */
  input(cell: Cell): { cell: Cell; address: string } {
    const [at, address] = [this.singles.length, this.cell(cell.value)];
    // An empty cell would count as 0.
    const onPlaced = (own: string) => {
      this.singles[at] = { formula: typeof cell.value === "number" ? `=IF(ISNUMBER(${own}),${own},NA())` : `=${own}` };
    };
    return { cell: { ...styled(cell, STYLES.input), onPlaced }, address };
  }

  grid(cells: PlanCell[][]): Area {
    const area = { row: 0, column: this.nextColumn, rows: cells.length, columns: cells[0].length };
    this.placed.push({ row: area.row, column: area.column, cells });
    this.nextColumn += area.columns;
    return area;
  }

  /** NaN leaves its cell empty. */
  column(values: ArrayLike<PlanCell>): Area {
    return this.grid(Array.from(values, (value) => [Number.isNaN(value) ? null : value]));
  }

  blocks(): Block[] {
    const singles = { row: 0, column: this.firstColumn, cells: this.singles.map((value) => [value]) };
    return this.singles.length > 0 ? [singles, ...this.placed] : this.placed;
  }

  spans(): Run[] {
    return this.blocks().length > 0 ? [{ first: this.firstColumn, count: this.nextColumn - this.firstColumn }] : [];
  }
}
