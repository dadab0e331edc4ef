const { withAddin } = require("./addin");
const { medianTime, ms, result } = require("./measure");

/** In the pane: milliseconds to forecast a year for made-up stores with a trend, seasons and a wandering level. */
async function timeForecast({ stores, months }) {
  const x = [["Store", "Month", "Sales"]];
  for (let store = 0; store < stores; store++) {
    for (let month = 0, level = 500; month < months; month++) {
      level += 1 + 10 * (Math.random() - 0.5);
      const sales = level + 40 * Math.sin((Math.PI * month) / 6) + 20 * Math.random();
      x.push([`S${store}`, new Date(Date.UTC(2015, month, 1)).toISOString().slice(0, 7), sales]);
    }
  }
  const started = performance.now();
  await window.callFunction("FORECAST", { y: "Sales", x, periods: [[12]], options: "panel=Store" });
  return performance.now() - started;
}

const SIZES = [
  { work: "A forecast from 120 months", stores: 1, months: 120, most: 100 },
  { work: "The same for 200 stores, with their total", stores: 200, months: 120, most: 10_000 },
];

async function forecasts(report) {
  for (const { work, most, ...size } of SIZES) {
    const time = await withAddin(({ pane }) => medianTime(() => pane.evaluate(timeForecast, size)));
    report(result(work, ms(time), `under ${ms(most)}`, time < most));
  }
}

module.exports = { forecasts };
