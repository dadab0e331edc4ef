// Many formulas at once, and formulas beside one another.
const { timeCalls, watchStalls, withAddin } = require("./addin");
const { countFits } = require("./fits");
const { count, megabytes, ms, result } = require("./measure");
const { peakGrowth } = require("./memory");

const FILLED_ROWS = 2000;
const TABLE = { rows: 20_000, predictors: 10 };

/** In the page: the rows to predict, each with a 0, which may be a blank until the sheet says that it is not. */
function writeNewRows({ rows, predictors }) {
  const { x } = window.freshCells({ rows, predictors });
  window.playground.host.book.sheets[0].write(
    0,
    0,
    x.slice(1).map((cells) => cells.with(0, 0)),
  );
}

/** In the pane. Every call gets the same arrays, so that Excel's own copies are not counted as the add-in's. */
function fillDown({ rows, predictors }) {
  const [sheet] = parent.playground.host.book.sheets;
  const predict = (_, row) => {
    const cells = sheet.values({ row, column: 0, rows: 1, columns: predictors });
    return window.callFunction("PREDICT", { ...window.cells, new_x: cells }, { new_x: `Data!A${row + 1}:J${row + 1}` });
  };
  return Promise.all(Array.from({ length: rows }, predict));
}

const filledDown = (report) =>
  withAddin(async ({ page, pane }) => {
    const size = { ...TABLE, rows: FILLED_ROWS };
    await page.evaluate(writeNewRows, size);
    await timeCalls(pane, TABLE, [{ name: "TABLE" }]);
    await page.evaluate(watchStalls);
    const started = performance.now();
    const memory = await peakGrowth(page, () => pane.evaluate(fillDown, size));
    const time = performance.now() - started;
    const { syncs, stall } = await page.evaluate(() => ({
      ...window.playground.host.counters,
      stall: window.longestStall,
    }));
    report(result(`PREDICT filled down ${count(FILLED_ROWS)} rows over 20,000 × 10`, ms(time)));
    report(result("↳ Peak memory", megabytes(memory), "under 300 MB", memory < 300e6));
    report(result("↳ Longest stall", ms(stall), "under 100 ms", stall < 100));
    report(result("↳ Requests to Excel", count(syncs), "shared", syncs < 10));
  });

async function outsized(report) {
  const ten = Array.from({ length: 10 }, (_, column) => ({ name: "COEF", term: `x${column + 1}` }));
  const fits = await countFits({ rows: 300_000, predictors: 10 }, ten);
  report(result("Ten cells on a fit too large for the cache, 300,000 × 10", `${fits} fit`, "one fit", fits === 1));
}

const behindSlow = (report) =>
  withAddin(async ({ pane }) => {
    await pane.evaluate(() => {
      const slow = { ...window.freshCells({ rows: 5000, predictors: 300 }), options: "model=quantile" };
      window.isSlowDone = false;
      window.callFunction("TABLE", slow).then(() => (window.isSlowDone = true));
    });
    const time = await timeCalls(pane, { rows: 20, predictors: 2 }, [{ name: "TABLE" }]);
    if (await pane.evaluate(() => window.isSlowDone)) throw new Error("The slow formula was not slow enough.");
    report(result("A 20-row formula behind a slow one", ms(time), "under a second", time < 1000));
  });

async function waiting(report) {
  for (const measure of [filledDown, outsized, behindSlow]) await measure(report);
}

module.exports = { waiting };
