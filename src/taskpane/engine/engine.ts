import { transfer, type Remote } from "comlink";
import { buffersOf, type CellBlock } from "../../core/data/cells";
import { Refusal, type Attempt } from "../../core/refusal";
import { Thread } from "../../threads/thread";
import type { Source, SourceLayout, Workbook } from "../../workbook/workbook";
import type { Dataset, CellsRole } from "./dataset";
import { startWorker } from "./start-worker";

/** A worker that holds one reading of the sheet. It lives until `signal` aborts, which ends it in mid-calculation. */
export class Engine {
  private readonly thread: Thread<Dataset>;

  constructor(
    private readonly workbook: Workbook,
    private readonly signal: AbortSignal,
  ) {
    signal.throwIfAborted();
    this.thread = new Thread(startWorker());
    signal.addEventListener("abort", () => this.thread.end(signal.reason));
  }

  /** Streams the cells into the worker. None stays on this thread. */
  async load(role: CellsRole, source: Source, onProgress?: (share: number) => void): Promise<SourceLayout> {
    const add = (slice: CellBlock, height: number) =>
      this.call((dataset) => dataset.add(transfer(slice, buffersOf(slice)), height));
    const layout = await this.workbook.read(source, add, { signal: this.signal, onProgress });
    await this.call((dataset) => dataset.finish(role, layout));
    return layout;
  }

  call<Answer>(work: (dataset: Remote<Dataset>) => Answer): Promise<Awaited<Answer>> {
    return this.thread.call(work);
  }

  /** As `call`, but a problem is thrown as a refusal. */
  async demand<T>(work: (dataset: Remote<Dataset>) => Promise<Attempt<T>>): Promise<T> {
    const result = await this.call(work);
    if (result.problem) throw new Refusal(result.problem);
    return result.value;
  }
}
