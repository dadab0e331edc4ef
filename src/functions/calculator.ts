import { transfer, wrap } from "comlink";
import { buffersOf } from "../core/data/cells";
import type { reply } from "./engine/reply";

export interface Calculator {
  calculate: typeof reply;
  /** Ends the calculation under way, whose promise then never settles. */
  stop(): void;
}

/** Fits run off the page's thread, since desktop Office restarts an add-in that is silent for five seconds. */
export function startCalculator(): Calculator {
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  const remote = wrap<typeof reply>(worker);
  let failure: Error | undefined;
  let fail: (error: Error) => void = () => {};
  worker.addEventListener("error", ({ message }) => fail((failure = new Error(message || "its script did not load"))));
  return {
    calculate: (name, args) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        fail = reject;
        const buffers = args.flatMap((block) => (block ? buffersOf(block) : []));
        remote(name, transfer(args, buffers)).then(resolve, reject);
      }),
    stop: () => worker.terminate(),
  };
}
