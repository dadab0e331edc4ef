import type { WorksheetFunction } from "./engine/answer";
import type { Arguments, Reply } from "./protocol";
import type { Calculator } from "./calculator";

/** A cancelled call may run this much longer before its worker is ended, since the cached fits end with the worker. */
export const GRACE_MILLISECONDS = 200;
/** How long a small call waits behind busy workers before another is started for it. */
export const PATIENCE_MILLISECONDS = 250;
const MOST_WORKERS = 3;

export interface QueuedCall {
  name: WorksheetFunction;
  /** Asked for when its turn comes. */
  args(): Arguments;
  /** It may go first, and to any worker. Large calls keep to the first worker, to share its fits. */
  isSmall: boolean;
  signal: AbortSignal;
}

interface Waiting extends QueuedCall {
  resolve(reply: Promise<Reply>): void;
}

interface Lane {
  calculator?: Calculator;
  isBusy?: boolean;
}

/** Hands each worker one call at a time, so that a cancelled one can be skipped or stopped without harming the rest. */
export class CallQueue {
  private readonly lanes: Lane[];
  private readonly small: Waiting[] = [];
  private readonly large: Waiting[] = [];

  constructor(private readonly start: () => Calculator) {
    this.lanes = [{ calculator: start() }];
  }

  /** Rejects with the signal's reason once it is aborted. */
  calculate(call: QueuedCall): Promise<Reply> {
    return new Promise((resolve) => {
      const waiting = { ...call, resolve };
      const isNext = (call.isSmall ? this.small : this.large).push(waiting) === 1;
      this.lanes.forEach((lane) => this.serve(lane));
      if (call.isSmall && isNext) this.watchNext();
    });
  }

  private watchNext(): void {
    const [next] = this.small;
    if (!next || this.lanes.length === MOST_WORKERS) return;
    const widen = () => {
      if (this.small[0] !== next || this.lanes.length === MOST_WORKERS) return;
      this.lanes.push({});
      this.serve(this.lanes.at(-1)!);
    };
    setTimeout(widen, PATIENCE_MILLISECONDS);
  }

  private serve(lane: Lane): void {
    if (lane.isBusy) return;
    const call = this.small.shift() ?? (lane === this.lanes[0] ? this.large.shift() : undefined);
    if (!call) return;
    if (call.isSmall) this.watchNext();
    lane.isBusy = true;
    const reply = this.run(lane, call);
    call.resolve(reply);
    void Promise.allSettled([reply]).then(() => {
      lane.isBusy = false;
      this.serve(lane);
    });
  }

  private async run(lane: Lane, { name, args, signal }: QueuedCall): Promise<Reply> {
    signal.throwIfAborted();
    const calculator = (lane.calculator ??= this.start());
    const cancelled = new Promise<never>((_, reject) => {
      signal.onabort = () => setTimeout(reject, GRACE_MILLISECONDS, signal.reason);
    });
    try {
      return await Promise.race([calculator.calculate(name, args()), cancelled]);
    } catch (error) {
      calculator.stop();
      lane.calculator = undefined;
      throw error;
    }
  }
}
