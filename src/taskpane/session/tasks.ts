import { Refusal, type Problem } from "../../core/refusal";
import { isDownloadFailure, NOT_DOWNLOADED } from "../../threads/download";
import { isRefusal, LEFT_BEHIND } from "../../workbook/workbook";
import type { Recovery, State } from "./state";
import { Store } from "./store";

export interface TaskControl {
  /** Aborts on Cancel, and also when the task ends, so that an engine started with it never outlives the task. */
  signal: AbortSignal;
  /** Begins a stage that fills the bar between two shares, and returns what reports progress within it. */
  stage(label: string, from: number, to: number): (share: number) => void;
  /** For a problem that stops the task from here on. */
  recovery?: Recovery;
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  if (isDownloadFailure(error)) return NOT_DOWNLOADED;
  return {
    code: "fault",
    cause: `Something went wrong in the add-in: ${error instanceof Error ? error.message : String(error)}`,
    cure: "Your cells have not been changed. Try again, and if it happens again, run “Check this Excel” under Help.",
  };
}

/** Runs what the analyst waits for, one at a time, with progress and Cancel. */
export class Tasks {
  /** From 0 to 1, once there is something to measure. Apart from the state, so that only the bar is drawn again. */
  readonly progress = new Store<{ share?: number }>({});
  private current?: AbortController;

  constructor(private readonly store: Store<State>) {}

  /** Resolves to undefined if the task failed or was cancelled, or another was running. */
  async run<T>(label: string, work: (control: TaskControl) => Promise<T>): Promise<T | undefined> {
    if (this.current) return undefined;
    const controller = (this.current = new AbortController());
    const { signal } = controller;
    const stage: TaskControl["stage"] = (name, from, to) => {
      const report = (share: number) => {
        if (!signal.aborted) this.progress.set({ share: from + share * (to - from) });
      };
      if (!signal.aborted) this.store.set({ task: name });
      report(0);
      return report;
    };
    const control: TaskControl = { signal, stage };
    this.progress.set({ share: undefined });
    this.store.set({ task: label, failure: undefined, added: undefined });
    try {
      return await work(control);
    } catch (error) {
      if (!signal.aborted || isRefusal(error, LEFT_BEHIND))
        this.store.set({ failure: { problem: problemOf(error), recovery: control.recovery } });
      return undefined;
    } finally {
      controller.abort();
      this.current = undefined;
      this.store.set({ task: undefined });
    }
  }

  cancel(): void {
    if (!this.current) return;
    this.current.abort();
    this.store.set({ task: "Cancelling" });
  }
}
