import { type Remote, wrap } from "comlink";

/** What a worker exposes. A call never hangs: it rejects if the worker fails or is ended. */
export class Thread<Exposed> {
  private readonly remote: Remote<Exposed>;
  private readonly life = new AbortController();

  constructor(private readonly worker: Worker) {
    this.remote = wrap<Exposed>(worker);
    worker.addEventListener("error", ({ message }) => this.end(new Error(message || "its script did not load")));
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
