const { execFileSync } = require("node:child_process");
const path = require("node:path");
const { withAddin } = require("./addin");
const { count, medianTime, ms, result } = require("./measure");

/** In the pane: milliseconds for the advice on a made-up table whose outcome needs a log, as do two of its drivers. */
async function timeAdvice({ rows, drivers }) {
  const x = [["y", ...Array.from({ length: drivers }, (_, at) => `x${at}`)]];
  const amount = () => Math.exp(2 * Math.random());
  for (let row = 0; row < rows; row++) {
    const values = Array.from({ length: drivers }, amount);
    x.push([(values[0] / values[1]) * Math.sqrt(amount()), ...values]);
  }
  const started = performance.now();
  await window.callFunction("ADVISE", { formula: "y ~ .", x });
  return performance.now() - started;
}

/** In the pane: the error when each third of the rows is predicted by the model that is advised for the others. */
async function unseenError({ header, rows, isYesNo }) {
  let total = 0;
  for (const fold of [0, 1, 2]) {
    const [train, test] = [false, true].map((isTest) => rows.filter((_, at) => (at % 3 === fold) === isTest));
    const x = [header, ...train];
    const advice = await window.callFunction("ADVISE", { formula: "y ~ .", x, options: "goal=predict; zeros=real" });
    const newX = [header, ...test].map((row) => row.slice(1));
    const [, ...guesses] = await window.callFunction("PREDICT", {
      y: advice[0][1],
      x,
      new_x: newX,
      options: advice[1][1],
    });
    test.forEach(([y], at) => {
      const miss = Math.abs(y - guesses[at][0]);
      total += isYesNo ? -Math.log(1 - miss) : miss;
    });
  }
  return total / rows.length;
}

const SIZES = [
  { rows: 10_000, drivers: 20 },
  { rows: 100_000, drivers: 20 },
  { rows: 5_000, drivers: 900 },
];

async function advice(report) {
  for (const size of SIZES) {
    const time = await withAddin(({ pane }) => medianTime(() => pane.evaluate(timeAdvice, size)));
    report(result(`OLS.ADVISE on ${count(size.rows)} × ${size.drivers}`, ms(time)));
  }
  const tables = JSON.parse(execFileSync("Rscript", [path.join(__dirname, "tables.R")], { maxBuffer: Infinity }));
  await withAddin(async ({ pane }) => {
    for (const table of tables) {
      const error = await pane.evaluate(unseenError, table);
      const [ofLine, ofBest] = [table.line, table.best].map((peer) => (error / peer).toFixed(3));
      report(result(`Error on ${table.name}`, `${ofLine} of a line's, ${ofBest} of the best peer's`));
    }
  });
}

module.exports = { advice };
