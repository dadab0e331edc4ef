const { timeCalls, withAddin } = require("./addin");

/** Runs ahead of each of the add-in's scripts, to count the blocks of rows that the QR kernel is given. */
function countBlocks() {
  if ("blocks" in self) return;
  self.blocks = 0;
  WebAssembly.Instance = class extends WebAssembly.Instance {
    get exports() {
      const kernels = super.exports;
      return { ...kernels, fold: (...values) => (self.blocks++, kernels.fold(...values)) };
    }
  };
}

const withCounter = (page) =>
  page.context().route(/:\d+\/[^/]+\.js(\?|$)/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${countBlocks})();${await response.text()}` });
  });

/** How many times the data is factorised for these formulas, with one formula as the unit. */
const countFits = (size, all) =>
  withAddin(async ({ page, pane }) => {
    async function blocksFor(calls) {
      await timeCalls(pane, size, calls);
      const take = () => [self.blocks, (self.blocks = 0)][0];
      const counts = await Promise.all([pane, ...page.workers()].map((thread) => thread.evaluate(take)));
      return counts.reduce((sum, blocks) => sum + blocks);
    }
    return (await blocksFor(all)) / (await blocksFor(all.slice(0, 1)));
  }, withCounter);

module.exports = { countFits };
