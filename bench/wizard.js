// What an analyst waits for in the wizard, once the cells are read.
const { timeCall, watchStalls, withAddin } = require("./addin");
const { createReport, fillSheet, press, TEN_MINUTES, TICK_ALL } = require("./clicks");
const { against, medianTime, ms, result } = require("./measure");
const { MANY_LEVELS } = require("./models");
const { timePeers } = require("./peers");

/** In the pane: adds up, by its name, how long each kind of job has kept the worker. */
function watchJobs() {
  window.jobs = {};
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const [name, started] = [message.path?.[0], performance.now()];
    const onAnswer = ({ data }) => {
      if (data.id !== message.id) return;
      window.jobs[name] = (window.jobs[name] ?? 0) + performance.now() - started;
      this.removeEventListener("message", onAnswer);
    };
    if (name) this.addEventListener("message", onAnswer);
    return postMessage.call(this, message, ...rest);
  };
}

/** Runs `use` on the Question step, with the outcome chosen. */
const atQuestion = (size, use) =>
  withAddin(
    async ({ page, pane }) => {
      page.setDefaultTimeout(TEN_MINUTES);
      await pane.evaluate(watchJobs);
      await page.evaluate(() => window.playground.host.showPane());
      for (const text of ["Next", "y"]) await press(pane, text);
      await page.evaluate(watchStalls);
      return use({ page, pane });
    },
    (page) => page.evaluate(fillSheet, size),
  );

const fitted = (pane) => pane.locator("footer", { hasText: /\d rows/ }).waitFor();

const jobsOfReport = (size, choose = (pane) => press(pane, TICK_ALL)) =>
  atQuestion(size, async ({ pane }) => {
    await choose(pane);
    await fitted(pane);
    await createReport(pane);
    return pane.evaluate(() => window.jobs);
  });

/** In the pane: milliseconds from a click until something that it made busy is done. */
async function timeClick([target, busy]) {
  const isBusy = () => document.querySelector("[aria-busy=true]") || document.body.textContent.includes(busy);
  const started = performance.now();
  [...document.querySelectorAll("button, label")].find(({ textContent }) => textContent.endsWith(target)).click();
  do await new Promise((resolve) => setTimeout(resolve, 4));
  while (isBusy());
  return performance.now() - started;
}

const previews = (report) =>
  atQuestion({ rows: 10_000, predictors: 20 }, async ({ pane }) => {
    await press(pane, TICK_ALL);
    await fitted(pane);
    const change = () => pane.evaluate(timeClick, ["x7", "Working it out"]);
    const first = await medianTime(change);
    const checks = await medianTime(async () => {
      const time = (await change()) + (await pane.evaluate(timeClick, ["Preview", "Checking the model"]));
      await pane.getByRole("button", { name: "Question" }).click();
      return time;
    });
    report(result("Coefficients after one change, 10,000 × 20", ms(first), "150 ms", first <= 150));
    report(result("↳ With the sentences and the checks", ms(checks), "a second", checks <= 1000));
  });

async function tall(report) {
  const size = { rows: 100_000, predictors: 20 };
  const [peer] = (await timePeers({ ...size, kind: "report" })).timed;
  const script = { name: "R's script", time: peer?.time };
  const { profile, decisions, preview, report: own } = await jobsOfReport(size);
  report(against("A report on 100,000 × 20, validation included", own, script, 1));
  report(against("↳ With the advice and the preview", profile + decisions + preview + own, script, 3));
}

async function wide(report) {
  const size = { rows: 5000, predictors: 900 };
  const fit = { name: "the fit", time: await timeCall(size, { name: "TABLE", options: "se=robust" }) };
  const { decisions, preview, report: own } = await jobsOfReport(size);
  report(against("Tick all on 5,000 × 900: the preview", decisions + preview, fit, 5));
  report(against("↳ The report", own, fit, 5));
  await atQuestion({ rows: 1000, predictors: 4000 }, async ({ page, pane }) => {
    await pane.getByText("too many to tick at once").waitFor();
    const stall = await page.evaluate(() => window.longestStall);
    report(
      result("Tick all on 4,000 columns", `refused in advance, longest stall ${ms(stall)}`, "at once", stall < 1000),
    );
  });
}

async function manyLevels(report) {
  const fit = { name: "the fit", time: await timeCall(MANY_LEVELS, { name: "TABLE", options: "se=robust" }) };
  const { report: own } = await jobsOfReport(MANY_LEVELS, async (pane) => {
    for (const name of ["x1", "x2", "x3", "group"]) await pane.getByRole("checkbox", { name }).check();
  });
  report(against("A report with 900 levels, which the wizard absorbs", own, fit, 3));
}

async function wizard(report) {
  for (const measure of [tall, previews, wide, manyLevels]) await measure(report);
}

module.exports = { wizard };
