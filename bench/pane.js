// A whole report through the wizard, from opening the pane to the finished sheet.
const { watchStalls, withAddin } = require("./addin");
const { count, megabytes, ms, result, times } = require("./measure");
const { peakGrowth } = require("./memory");
const { createReport, fillSheet, press, TEN_MINUTES, TICK_ALL } = require("./clicks");

const PREDICTORS = 20;
const BYTES_PER_DOUBLE = 8;

async function clickThrough(pane) {
  for (const text of ["Next", "y", TICK_ALL]) await press(pane, text);
  await createReport(pane);
}

const measureReport = (rows) =>
  withAddin(
    async ({ page, pane }) => {
      page.setDefaultTimeout(TEN_MINUTES);
      await page.requestGC();
      await page.evaluate(watchStalls);
      let elapsed;
      const memory = await peakGrowth(page, async () => {
        const started = performance.now();
        await page.evaluate(() => window.playground.host.showPane());
        await clickThrough(pane);
        elapsed = performance.now() - started;
      });
      const seen = await page.evaluate(() => ({ ...window.playground.host.counters, stall: window.longestStall }));
      return { ...seen, memory, time: elapsed - seen.busyMs };
    },
    (page) => page.evaluate(fillSheet, { rows, predictors: PREDICTORS }),
  );

/** In the pane: asks for the whole sheet in slices as large as the add-in's, and keeps nothing. */
async function readAndDiscard({ rows, columns }) {
  const step = Math.ceil(50_000 / columns);
  for (let row = 0; row < rows; row += step) {
    await window.Excel.run((context) => {
      const sheet = context.workbook.worksheets.getActiveWorksheet();
      sheet
        .getRangeByIndexes(row, 0, Math.min(step, rows - row), columns)
        .untrack()
        .load("values");
      return context.sync();
    });
  }
}

/** The simulated Excel runs in the add-in's process, so its garbage from answering is measured apart. */
const measureExcelAlone = (rows) =>
  withAddin(
    async ({ page, pane }) => {
      await page.requestGC();
      return peakGrowth(page, () => pane.evaluate(readAndDiscard, { rows, columns: PREDICTORS + 1 }));
    },
    (page) => page.evaluate(fillSheet, { rows, predictors: PREDICTORS }),
  );

async function pane(report) {
  const [small, medium, large] = [
    await measureReport(1000),
    await measureReport(100_000),
    await measureReport(1_000_000),
  ];
  const growth = large.time / medium.time;
  const excelMemory = await measureExcelAlone(1_000_000);
  const ownMemory = large.memory - excelMemory;
  const overhead = ownMemory / (1_000_000 * (PREDICTORS + 1) * BYTES_PER_DOUBLE);
  const payload = Math.max(...[small, medium, large].flatMap((run) => [run.largestRequest, run.largestResponse]));
  report(result("Report on 100,000 × 20", ms(medium.time)));
  report(
    result("Report on 1,000,000 × 20", `${ms(large.time)}: ${times(growth)} as long`, "at most 12 times", growth <= 12),
  );
  report(result("↳ peak memory, with the simulated Excel's", megabytes(large.memory)));
  report(
    result(
      "↳ the add-in's own share of it",
      `${megabytes(ownMemory)}: ${times(overhead)} the data`,
      "at most 3 times",
      overhead <= 3,
    ),
  );
  report(result("↳ longest stall of the pane", ms(large.stall), "at most 100 ms", large.stall <= 100));
  report(result("Round trips for a report on 1,000 × 20", count(small.syncs), "at most 8", small.syncs <= 8));
  report(result("Largest request or response", megabytes(payload), "under half of 5 MB", payload < 2.5e6));
}

module.exports = { pane };
