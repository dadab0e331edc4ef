import { packCells } from "../../src/core/data/cells";
import { fitModel } from "../../src/core/model/model";
import { FitCache } from "../../src/functions/engine/cache";
import { reply } from "../../src/functions/engine/reply";
import { CallQueue, GRACE_MILLISECONDS, PATIENCE_MILLISECONDS } from "../../src/functions/queue";
import { gridOf, tableOf } from "../support/cells";
import { near } from "../support/functions";
import { listOf } from "../support/random";

describe("the cache of fits", () => {
  const rowsFrom = (first) =>
    gridOf({ y: listOf(1000, (i) => Math.sin(i)), x: listOf(1000, (i) => (i === 0 ? first : i % 7)) });
  function counting(cache = new FitCache()) {
    const fit = jest.fn(fitModel);
    const ask = (first, options = {}) =>
      cache.model([packCells(rowsFrom(first))], options, () => fit(tableOf(rowsFrom(first)), "y ~ x", options));
    return { fit, ask };
  }

  test("fits once for calls that differ only in what comes after the fit", async () => {
    const { fit, ask } = counting();
    const models = await Promise.all([ask(1), ask(1, { se: "HC1" }), ask(1, { level: 0.9 })]);
    expect(fit).toHaveBeenCalledTimes(1);
    expect(models.map((model) => model.covariance().kind)).toEqual(["classical", "HC1", "classical"]);
  });

  test("tells apart a sign, a blank, a 0, text and another model", async () => {
    const { fit, ask } = counting();
    for (const first of [1, -1, null, 0, "1", "2"]) await ask(first);
    await ask(1, { intercept: false });
    expect(fit).toHaveBeenCalledTimes(7);
  });

  test("forgets the oldest fit when its bytes run out", async () => {
    const { fit, ask } = counting(new FitCache(250_000));
    for (const first of [1, 2, 3, 3, 2]) await ask(first);
    expect(fit).toHaveBeenCalledTimes(3);
    await ask(1);
    expect(fit).toHaveBeenCalledTimes(4);
  });

  test("keeps the latest fit that is larger than the whole of it", async () => {
    const { fit, ask } = counting(new FitCache(50_000));
    for (const first of [1, 1, 1, 2, 2]) await ask(first);
    expect(fit).toHaveBeenCalledTimes(2);
  });
});

test("memory that is handed back for reuse changes no later answer", async () => {
  let spare = [];
  let reused = 0;
  async function meanOf(level) {
    const rows = gridOf({ y: listOf(20, (i) => level + (i % 2)), x: listOf(20, (i) => i % 3) });
    const before = spare.length;
    const args = [packCells([["y ~ 1"]], spare), packCells(rows, spare)];
    reused += before - spare.length;
    const result = await reply("COEF", args);
    spare = result.spare.map((column) => column.fill(-1));
    const fitted = await reply("FITTED", [packCells([["y ~ 1"]]), packCells(rows)]);
    return [result.answer.grid[0][0], fitted.answer.grid[1][0]];
  }
  // More than the cache holds, and then back through those that it has kept and forgotten.
  const levels = [...listOf(80, (i) => i), ...listOf(80, (i) => 79 - i)];
  for (const level of levels) expect(await meanOf(level)).toEqual([near(level + 0.5), near(level + 0.5)]);
  expect(reused).toBeGreaterThan(levels.length);
});

describe("the queue of calls", () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => jest.useRealTimers());

  /** SELECT never answers, and anything else answers with its name. */
  function queueWithLog() {
    const log = [];
    const queue = new CallQueue(() => ({
      calculate: (name) => (
        log.push(name),
        name === "SELECT" ? new Promise(() => {}) : Promise.resolve({ grid: [[name]] })
      ),
      stop: () => log.push("stopped"),
    }));
    const call = (name, isSmall = true) => {
      const controller = new AbortController();
      return {
        cancel: () => controller.abort(),
        outcome: queue.calculate({ name, args: () => [], isSmall, signal: controller.signal }).catch(() => "cancelled"),
      };
    };
    return { log, call };
  }

  test("ends the worker of a cancelled call, skips one that was waiting, and answers the rest", async () => {
    const { log, call } = queueWithLog();
    const calls = ["SELECT", "VIF", "COEF"].map((name) => call(name));
    await jest.advanceTimersByTimeAsync(1);
    calls[0].cancel();
    calls[1].cancel();
    await jest.advanceTimersByTimeAsync(GRACE_MILLISECONDS);
    expect(await Promise.all(calls.map(({ outcome }) => outcome))).toEqual([
      "cancelled",
      "cancelled",
      { grid: [["COEF"]] },
    ]);
    expect(log).toEqual(["SELECT", "stopped", "COEF"]);
  });

  test("gives a small call another worker when it has waited, while large ones keep to the first", async () => {
    const { log, call } = queueWithLog();
    call("SELECT", false);
    call("VIF", false);
    call("SELECT");
    call("COEF");
    await jest.advanceTimersByTimeAsync(PATIENCE_MILLISECONDS - 1);
    expect(log).toEqual(["SELECT"]);
    await jest.advanceTimersByTimeAsync(10 * PATIENCE_MILLISECONDS);
    expect(log).toEqual(["SELECT", "SELECT", "COEF"]);
  });

  test("lets a small call pass the large ones that wait", async () => {
    const { log, call } = queueWithLog();
    await Promise.all([call("VIF", false), call("TABLE", false), call("COEF")].map(({ outcome }) => outcome));
    expect(log).toEqual(["VIF", "COEF", "TABLE"]);
  });

  test("keeps the worker when a call is cancelled after its answer", async () => {
    const { log, call } = queueWithLog();
    const { cancel, outcome } = call("COEF");
    await outcome;
    cancel();
    await jest.advanceTimersByTimeAsync(GRACE_MILLISECONDS);
    expect(log).toEqual(["COEF"]);
  });
});
