import type { WorksheetFunction } from "./engine/answer";
import type { Arguments, Reply } from "./protocol";
import type { Calculator } from "./calculator";

/** A cancelled call may run this much longer before its worker is ended, since the cached fits end with the worker. */
export const GRACE_MILLISECONDS = 200;

/** Hands calls to a worker one at a time, so that a cancelled one can be skipped or stopped without harming the rest. */
export class CallQueue {
  private calculator?: Calculator;
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly start: () => Calculator) {
    this.calculator = start();
  }

  /** Rejects with the signal's reason once it is aborted. */
  calculate(name: WorksheetFunction, args: Arguments, signal: AbortSignal): Promise<Reply> {
    const reply = this.last.then(() => this.run(name, args, signal));
    this.last = reply.then(
      () => {},
      () => {},
    );
    return reply;
  }

  private async run(name: WorksheetFunction, args: Arguments, signal: AbortSignal): Promise<Reply> {
    signal.throwIfAborted();
    const calculator = (this.calculator ??= this.start());
    const cancelled = new Promise<never>((_, reject) => {
      signal.onabort = () => setTimeout(reject, GRACE_MILLISECONDS, signal.reason);
    });
    try {
      return await Promise.race([calculator.calculate(name, args), cancelled]);
    } catch (error) {
      calculator.stop();
      this.calculator = undefined;
      throw error;
    }
  }
}
