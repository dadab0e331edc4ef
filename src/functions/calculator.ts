import { transfer } from "comlink";
import { buffersOf } from "../core/data/cells";
import { Thread } from "../threads/thread";
import type { reply } from "./engine/reply";

export interface Calculator {
  calculate: typeof reply;
  /** Ends the calculation under way, whose promise then rejects. */
  stop(): void;
}

/** Fits run off the page's thread, since desktop Office restarts an add-in that is silent for five seconds. */
export function startCalculator(): Calculator {
  const thread = new Thread<typeof reply>(new Worker(new URL("./worker.ts", import.meta.url)));
  return {
    calculate(name, args) {
      const buffers = args.flatMap((block) => (block ? buffersOf(block) : []));
      return thread.call((remote) => remote(name, transfer(args, buffers)));
    },
    stop: () => thread.end(),
  };
}
