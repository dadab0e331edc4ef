import { type Batch, exchange } from "./exchange";
import { codeOf } from "./failures";
import { nextTask, unlessAborted, within } from "./waiting";

/** How long the user is kept waiting for the clean-up, which goes on after that. */
const UNDO_WAIT = 3_000;
const UNDO_ATTEMPTS = 3;
const FRAME = 16;

export type WorkbookEdit = (workbook: Excel.Workbook) => void;

/** Batches that change the workbook, with what takes them back: Excel does not, even within one that fails. */
export class Transaction {
  private readonly undoing: WorkbookEdit[] = [];
  private inFlight: Promise<unknown> = Promise.resolve();
  private lastBreath = 0;

  constructor(private readonly signal: AbortSignal | undefined) {}

  /** Waits while a cell is being edited, rather than lose what has been written. */
  send<T>(batch: Batch<T>): Promise<T> {
    return unlessAborted(this.signal, () => {
      const sent = exchange(batch, true);
      this.inFlight = sent;
      return sent;
    });
  }

  /** Sends changes that need no answer. */
  make(changes: WorkbookEdit[]): Promise<void> {
    return this.send(async (workbook) => {
      for (const change of changes) {
        change(workbook);
        await this.breathe();
      }
      return () => undefined;
    });
  }

  /** Sends changes that Excel may refuse. Resolves to its code for the failure, if there is one. */
  attempt(changes: WorkbookEdit[]): Promise<string | undefined> {
    return this.make(changes).then(
      () => undefined,
      (error) => codeOf(error) ?? Promise.reject(error),
    );
  }

  /** Between the steps of a batch: gives the page a turn when it has not had one for a frame. */
  async breathe(): Promise<void> {
    if (performance.now() - this.lastBreath < FRAME) return;
    await nextTask();
    this.lastBreath = performance.now();
    this.signal?.throwIfAborted();
  }

  /** To be called before the change is sent. `undo` must do no harm if the change never took place. */
  onUndo(undo: WorkbookEdit): void {
    this.undoing.push(undo);
  }

  /** Resolves to false if Excel refused or is not answering, so that something may be left. */
  undo(): Promise<boolean> {
    return within(UNDO_WAIT, this.undoOnceQuiet()).catch(() => false);
  }

  private async undoOnceQuiet(): Promise<boolean> {
    await Promise.allSettled([this.inFlight]);
    for (let attempt = 0; attempt < UNDO_ATTEMPTS; attempt++) {
      try {
        await exchange((workbook) => {
          this.undoing.forEach((undo) => undo(workbook));
          return () => undefined;
        }, true);
        return true;
      } catch (error) {
        if (codeOf(error) === undefined) throw error;
      }
    }
    return false;
  }
}
