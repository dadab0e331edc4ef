// A formula that is filled down arrives as thousands of calls at once, each with its own copy of the table.
import { type CellBlock, copyCells, haveSameCells, packCells } from "../core/data/cells";
import { restoreBlanks } from "../excel/blank-check";
import type { Asker } from "../excel/patient";
import { nextTask } from "../excel/waiting";

/** An argument as Excel hands it over. */
export type ExcelArgument = unknown[][] | null | undefined;

/** Calls with no more cells than this are packed as they come. */
const FEW_CELLS = 1000;
/** Milliseconds of packing between chances for the page to paint. */
const SLICE = 20;

/** An argument's cells, held and checked for blanks once for all the calls that were given the same. */
export class SharedCells {
  private users = 0;
  private readonly unwanted = new AbortController();
  private checked?: Promise<void>;

  constructor(
    public cells: CellBlock,
    private readonly address: string | undefined,
  ) {}

  join(): this {
    this.users++;
    return this;
  }

  leave(): void {
    if (--this.users === 0) this.unwanted.abort();
  }

  checkBlanks(isPreview?: boolean): Promise<void> {
    const asker = { signal: this.unwanted.signal, isPreview };
    return (this.checked ??= restoreBlanks(this.cells, this.address, asker).then((cells) => void (this.cells = cells)));
  }

  /** Cells for a worker to keep: a copy, unless no other call needs them. */
  handOver(spare: Float64Array[]): CellBlock {
    return this.users > 1 ? copyCells(this.cells, spare) : this.cells;
  }
}

type Packed = (SharedCells | undefined)[];

interface Arrival {
  given: ExcelArgument[];
  addresses: string[];
  resolve(packed: Packed): void;
  reject(error: unknown): void;
}

export const cellsGiven = (given: ExcelArgument[]): number =>
  given.reduce((count, rows) => count + (rows ? rows.length * (rows[0]?.length ?? 0) : 0), 0);

/** Packs the arguments of calls without holding up the page. */
export class Intake {
  /** Columns that a worker has no more use for. */
  spare: Float64Array[] = [];
  private arrivals: Arrival[] = [];

  /** Empties `given`, so that Excel's copy can be freed while the call waits. The caller must leave each argument. */
  take(given: ExcelArgument[], addresses: string[], { isPreview }: Asker): Promise<Packed> {
    return new Promise((resolve, reject) => {
      const arrival = { given, addresses, resolve, reject };
      if (isPreview || cellsGiven(given) <= FEW_CELLS) resolve(this.pack(arrival, new Map()));
      else if (this.arrivals.push(arrival) === 1) queueMicrotask(() => this.packArrivals());
    });
  }

  /** They go on together, so that they share a request to Excel too. */
  private async packArrivals(): Promise<void> {
    const latest = new Map<string, SharedCells>();
    const packed = new Map<Arrival, Packed>();
    let pauseAt = performance.now() + SLICE;
    for (const arrival of this.arrivals) {
      if (performance.now() > pauseAt) pauseAt = await nextTask().then(() => performance.now() + SLICE);
      try {
        packed.set(arrival, this.pack(arrival, latest));
      } catch (error) {
        arrival.reject(error);
      }
    }
    this.arrivals = [];
    for (const [{ resolve }, args] of packed) resolve(args);
  }

  /** @param latest By the argument's position and address, the cells that were last given for it. */
  private pack({ given, addresses }: Arrival, latest: Map<string, SharedCells>): Packed {
    return given.splice(0).map((rows, at) => {
      if (!rows) return undefined;
      const key = `${at} ${addresses[at]}`;
      const [cells, earlier] = [packCells(rows, this.spare), latest.get(key)];
      if (earlier && haveSameCells(earlier.cells, cells))
        this.spare.push(...cells.columns.map(({ numbers }) => numbers));
      else latest.set(key, new SharedCells(cells, addresses[at]));
      return latest.get(key)!.join();
    });
  }
}
