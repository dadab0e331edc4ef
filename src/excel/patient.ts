// How a worksheet function asks Excel something: together with the other calls, and for as long as it takes.
import { refuse } from "../core/refusal";
import { nextTask, sleep, unlessAborted } from "./waiting";

/** The call of a worksheet function on whose behalf Excel is asked. */
export interface Asker {
  signal: AbortSignal;
  /** The formula is still being typed, so Excel would answer nothing. */
  isPreview?: boolean;
}

/** In milliseconds. A request may hang for good, so one that is silent this long is sent again, with twice the time. */
export const FIRST_TIME_LIMIT = 20_000;
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 30_000;

/** Excel's own failures have a code, and all may pass but that of something not being there. */
const mayPass = ({ code }: { code?: string }): boolean => code !== undefined && code !== "ItemNotFound";

async function persist<T>(ask: () => Promise<T>, isWanted: () => boolean): Promise<T> {
  await Office.onReady();
  for (let tries = 0, limit = FIRST_TIME_LIMIT; isWanted(); tries++) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), limit)));
    try {
      const answer = await Promise.race([ask().then((value) => ({ value })), silence]);
      if (answer) return answer.value;
      limit *= 2;
    } catch (error) {
      if (!mayPass(error as { code?: string })) throw error;
      await sleep(Math.min(FIRST_PAUSE * 2 ** tries, LONGEST_PAUSE));
    } finally {
      clearTimeout(timer);
    }
  }
  throw new Error("No call is waiting for the answer.");
}

/**
 * A question that is asked once for all the calls that wait, and again until it is answered or all are cancelled. Calls
 * share a request only until it starts, since no answer that Excel gave before a call can be trusted for that call.
 */
export class SharedQuestion<Want, T> {
  private waiting: { want: Want; signal: AbortSignal }[] = [];
  private latest?: Promise<T>;

  constructor(private readonly ask: (wants: Want[]) => Promise<T>) {}

  answer(want: Want, { signal, isPreview }: Asker): Promise<T> {
    if (isPreview) refuse("preview", "This result has no preview.", "Press Enter to calculate it.");
    return unlessAborted(signal, () => {
      if (this.waiting.push({ want, signal }) === 1) this.latest = this.askAfter(this.latest);
      return this.latest!;
    });
  }

  private async askAfter(previous?: Promise<T>): Promise<T> {
    await Promise.allSettled([previous, nextTask()]);
    const calls = this.waiting.splice(0);
    return persist(
      () => this.ask(calls.map(({ want }) => want)),
      () => calls.some(({ signal }) => !signal.aborted),
    );
  }
}
