import { transfer, wrap } from "comlink";
import { buffersOf } from "../core/data/cells";
import type { answer, FunctionName } from "./engine/answer";
import type { Answer, Arguments } from "./protocol";

export interface Calculator {
  calculate(name: FunctionName, args: Arguments): Promise<Answer>;
  /** Ends the calculation under way, whose promise then never settles. */
  stop(): void;
}

/** Fits run off the page's thread, since desktop Office restarts an add-in that is silent for five seconds. */
export function startCalculator(): Calculator {
  const worker = new Worker(new URL("./worker.ts", import.meta.url));
  const remote = wrap<typeof answer>(worker);
  let failure: Error | undefined;
  let fail: (error: Error) => void = () => {};
  worker.addEventListener("error", ({ message }) => fail((failure = new Error(message || "its script did not load"))));
  return {
    calculate: (name, args) =>
      new Promise((resolve, reject) => {
        fail = reject;
        if (failure) reject(failure);
        else
          remote(
            name,
            transfer(
              args,
              args.flatMap((block) => (block ? buffersOf(block) : [])),
            ),
          ).then(resolve, reject);
      }),
    stop: () => worker.terminate(),
  };
}
