import { type Remote, wrap } from "comlink";
import { downloadFailure } from "./download";

/** What a worker exposes. A call never hangs: it rejects if the worker fails or is ended. */
export class Thread<Exposed> {
  private readonly remote: Remote<Exposed>;
  private readonly life = new AbortController();

  constructor(private readonly worker: Worker) {
    this.remote = wrap<Exposed>(worker);
    // Only a script that has run gives a message.
    worker.addEventListener("error", ({ message }) => this.end(message ? new Error(message) : downloadFailure()));
  }

  async call<Result>(work: (remote: Remote<Exposed>) => Result): Promise<Awaited<Result>> {
    const { signal } = this.life;
    signal.throwIfAborted();
    let fail!: () => void;
    const ended = new Promise<never>((_, reject) =>
      signal.addEventListener("abort", (fail = () => reject(signal.reason))),
    );
    return await Promise.race([work(this.remote), ended]).finally(() => signal.removeEventListener("abort", fail));
  }

  /** Stops it in mid-calculation. */
  end(reason?: unknown): void {
    if (!this.life.signal.aborted) this.worker.terminate();
    this.life.abort(reason);
  }
}
