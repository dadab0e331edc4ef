// What passes between the page and the functions' worker.
import type { CellBlock } from "../core/data/cells";
import type { Value } from "../core/value";

export type GridCell = string | Value;

/** Rows may be ragged: they are padded on the way out. */
export type Grid = GridCell[][];

export interface ArgumentCells extends CellBlock {
  /** The system of its dates. Excel is asked only once a calculation turns out to need it. */
  dateSystem?: "unasked" | 1900 | 1904;
}

/** In the order of the declaration; undefined where an argument was left out. */
export type Arguments = (ArgumentCells | undefined)[];

export type Answer = { grid: Grid } | { refusal: string };

export interface Reply {
  /** Or the arguments back, to be sent again with their date system. */
  answer: Answer | { undated: Arguments };
  /** Columns to pack later calls into. Writing to fresh memory takes several times as long as the packing itself. */
  spare: Float64Array[];
}
