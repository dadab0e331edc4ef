const { execFile } = require("node:child_process");
const { on } = require("node:events");
const { promisify } = require("node:util");

/** Playwright gives no DevTools session for a worker, so its messages go through the page's. */
async function workerSession(session, targetId) {
  const { sessionId } = await session.send("Target.attachToTarget", { targetId });
  async function send(method) {
    const messages = on(session, "Target.receivedMessageFromTarget");
    await session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) });
    for await (const [{ message }] of messages) {
      const { id, result, error } = JSON.parse(message);
      if (error) throw new Error(`${method}: ${error.message}`);
      if (id) return result;
    }
  }
  return { send };
}

/** Bytes of objects and typed arrays that the page and its workers still hold after garbage collection. */
async function retainedBytes(page) {
  const session = await page.context().newCDPSession(page);
  const { targetInfos } = await session.send("Target.getTargets");
  const threads = [session];
  for (const { type, targetId } of targetInfos)
    if (type === "worker") threads.push(await workerSession(session, targetId));
  let bytes = 0;
  for (const thread of threads) {
    await thread.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await thread.send("Runtime.getHeapUsage");
    bytes += usedSize + backingStorageSize;
  }
  await session.detach();
  return bytes;
}

async function residentBytes(pids) {
  const [command, values, unit] =
    process.platform === "win32"
      ? ["powershell", ["-Command", `(Get-Process -Id ${pids}).WorkingSet64`], 1]
      : ["ps", ["-o", "rss=", "-p", String(pids)], 1024];
  const { stdout } = await promisify(execFile)(command, values);
  return Math.max(...stdout.trim().split(/\s+/).map(Number)) * unit;
}

/**
 * How far the memory of the page's process, which holds its workers too, rises while `work` runs. A busy thread cannot
 * be asked, so this is the system's figure, and it includes garbage.
 */
async function peakGrowth(page, work) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const pids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const before = await residentBytes(pids);
  let peak = before;
  let isWorking = true;
  async function watch() {
    while (isWorking) {
      peak = Math.max(peak, await residentBytes(pids));
      await new Promise((later) => setTimeout(later, 100));
    }
  }
  await Promise.all([work().finally(() => (isWorking = false)), watch()]);
  return peak - before;
}

module.exports = { retainedBytes, peakGrowth };
