const { folder } = require("../scripts/build-playground");
const { openSite } = require("../scripts/open-site");
const { freshCells } = require("./data");
const { medianTime } = require("./measure");

/** In the pane: calls a function as Excel does once it has the cells, without the simulated Excel's own copying. */
function installCaller() {
  const { metadata, implementations } = parent.playground.host.functions;
  window.callFunction = async (name, given, addresses = {}) => {
    const { id, parameters } = metadata.functions.find((declared) => declared.name === name);
    const values = parameters.map(({ name, dimensionality }) => {
      const value = given[name] ?? null;
      return dimensionality === "matrix" && typeof value === "string" ? [[value]] : value;
    });
    const parameterAddresses = parameters.map(({ name }) => addresses[name] ?? "");
    const table = await implementations.get(id)(...values, { parameterAddresses });
    const isAnswer = name === "ADVISE" ? Array.isArray(table) : table.flat?.().some(Number.isFinite);
    if (!isAnswer) throw new Error(`OLS.${name} gave no answer: ${JSON.stringify(table)}`);
    return table;
  };
}

/** In the page: an empty workbook, whose add-in will start as for a formula, with its pane closed. */
function setUpHost() {
  const { book, switches } = window.playground.host;
  book.selection = { sheetId: book.addSheet("Data").id, areas: [{ row: 0, column: 0, rows: 1, columns: 1 }] };
  switches.startsHidden = true;
}

/** Runs `use` with the built add-in on the simulated Excel, with no grid, in a browser of its own. */
async function withAddin(use, prepare) {
  const { page, origin, close } = await openSite(folder);
  try {
    await page.addInitScript(`window.freshCells = ${freshCells}`);
    await page.goto(`${origin}/playground-bare.html`);
    await page.evaluate(setUpHost);
    await prepare?.(page);
    await page.evaluate(() => window.playground.loadPane());
    const [pane] = page.mainFrame().childFrames();
    await pane.evaluate(installCaller);
    return await use({ page, pane });
  } finally {
    await close();
  }
}

/** Milliseconds from cell values in to the last table out, for calls made together on one fresh table. */
async function timeCalls(pane, size, calls) {
  // Through JSON, as office.js gets them, since that decides how the engine stores each row.
  await pane.evaluate((size) => void (window.cells = JSON.parse(JSON.stringify(window.freshCells(size)))), size);
  // As R's system.time does, so that making the data is not charged to the fit.
  await pane.page().requestGC();
  return pane.evaluate(async (calls) => {
    const started = performance.now();
    await Promise.all(calls.map(({ name, ...given }) => window.callFunction(name, { ...window.cells, ...given })));
    return performance.now() - started;
  }, calls);
}

/** The median time of one call, in a browser of its own. */
const timeCall = (size, call, runs) => withAddin(({ pane }) => medianTime(() => timeCalls(pane, size, [call]), runs));

/** In the page: notes the longest time that the thread was held, less what the simulated Excel took of it. */
function watchStalls() {
  const { counters } = window.playground.host;
  const clock = () => performance.now() - counters.busyMs;
  let last = clock();
  window.longestStall = 0;
  setInterval(() => {
    window.longestStall = Math.max(window.longestStall, clock() - last);
    last = clock();
  }, 4);
}

module.exports = { withAddin, timeCall, timeCalls, watchStalls };
