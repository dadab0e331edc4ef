import { useEffect, useState, type DependencyList } from "react";
import type { Attempt } from "../../core/refusal";
import { problemOf } from "../session/tasks";

/** Something asked of the workbook; undefined until it first answers. `signal` aborts once it is answered or unwanted. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: DependencyList,
): Attempt<T> | undefined {
  const [loaded, setLoaded] = useState<Attempt<T>>();
  useEffect(() => {
    const controller = new AbortController();
    const settle = (result: Attempt<T>) => {
      if (!controller.signal.aborted) setLoaded(result);
      controller.abort();
    };
    load(controller.signal).then(
      (value) => settle({ value }),
      (error) => settle({ problem: problemOf(error) }),
    );
    return () => controller.abort();
  }, inputs);
  return loaded;
}
