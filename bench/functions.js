// The worksheet functions. Each section hands its lines to `report`.
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { gzipSync } = require("node:zlib");
const { folder } = require("../scripts/build-playground");
const { timeCall, timeCalls, withAddin } = require("./addin");
const { CASES } = require("./cases");
const { countFits } = require("./fits");
const { count, medianTime, megabytes, ms, result, times } = require("./measure");
const { retainedBytes } = require("./memory");
const { timePeers } = require("./peers");

const FRAME_MS = 16;
const SMALL = { rows: 1000, predictors: 10 };
const MEDIUM = { rows: 10_000, predictors: 10 };

const shape = ({ rows, predictors }) => `${count(rows)} × ${predictors}`;

async function formulas(report) {
  for (const model of CASES) {
    const ours = await timeCall(model, { name: "TABLE", options: model.options });
    const { timed, missing } = await timePeers(model);
    const lead = timed[0]?.time / ours;
    const work = `${model.name}, ${shape(model)}`;
    const target = `${times(model.lead)} as fast`;
    report(
      timed.length
        ? result(work, `${ms(ours)}: ${times(lead)} as fast`, target, lead >= model.lead)
        : result(work, ms(ours), target),
    );
    for (const { name, time, platform } of timed) report(result(`↳ ${name} (${platform})`, ms(time)));
    for (const name of missing) report(result(`↳ ${name}`, "not installed, so left out"));
  }
  const small = await timeCall(SMALL, { name: "TABLE" }, 51);
  report(result(`OLS, ${shape(SMALL)}`, ms(small), `under ${FRAME_MS} ms`, small < FRAME_MS));
}

const GROWING = {
  "Median regression": { name: "TABLE", options: "model=quantile" },
  "White's test, with the other diagnostics": { name: "DIAGNOSE" },
  Influence: { name: "INFLUENCE" },
  Effects: { name: "EFFECTS" },
  "Effects of a logit": { name: "EFFECTS", options: "model=logit", outcome: "binary" },
  "Absorbed effects, a level to 10 rows": { name: "TABLE", options: "absorb=group", rowsPerGroup: 10 },
};

/** Ten times the rows. Work that grew with their square would take 100 times as long. */
const MOST_GROWTH = 15;

async function growth(report) {
  for (const [work, { outcome, rowsPerGroup, ...call }] of Object.entries(GROWING)) {
    const timeAt = (rows) =>
      timeCall({ rows, predictors: 10, outcome, groups: rowsPerGroup && rows / rowsPerGroup }, call);
    const [small, large] = [await timeAt(10_000), await timeAt(100_000)];
    const measured = `${ms(small)} and ${ms(large)}: ${times(large / small)}`;
    report(
      result(
        `${work}, 10,000 and 100,000 × 10`,
        measured,
        `at most ${MOST_GROWTH} times`,
        large / small <= MOST_GROWTH,
      ),
    );
  }
}

/** Fifty different formulas over one model. */
const FIFTY = Array.from({ length: 10 }, (_, column) => `x${column + 1}`).flatMap((term) => [
  { name: "COEF", term },
  { name: "STDERR", term },
  { name: "PVALUE", term },
  { name: "STDERR", term, options: "se=HC1" },
  { name: "PVALUE", term, options: "se=HC1" },
]);

const RECALCULATIONS = 1000;

async function cache(report) {
  const fits = await countFits(MEDIUM, FIFTY);
  await withAddin(async ({ page, pane }) => {
    const fifty = await medianTime(() => timeCalls(pane, MEDIUM, FIFTY));
    report(
      result(
        `50 formulas over one model of ${shape(MEDIUM)}`,
        `${fits} fit, ${ms(fifty)} in all`,
        "one fit",
        fits === 1,
      ),
    );

    const held = [];
    for (let done = 1; done <= RECALCULATIONS; done++) {
      await timeCalls(pane, MEDIUM, [{ name: "TABLE" }]);
      if (done % (RECALCULATIONS / 4) === 0) held.push(await retainedBytes(page));
    }
    const work = `Memory after 250, 500, 750 and 1,000 recalculations of ${shape(MEDIUM)}`;
    report(result(work, held.map(megabytes).join(", "), "flat, within 5%", held.at(-1) <= 1.05 * held[0]));
  });
}

const MOST_SCRIPT_BYTES = 150_000;

async function size(report) {
  const scripts = new Set();
  const watch = (page) => page.context().on("request", (request) => scripts.add(new URL(request.url()).pathname));
  await withAddin(({ pane }) => timeCalls(pane, SMALL, [{ name: "TABLE" }]), watch);
  const ours = [...scripts].filter((file) => /^\/[^/]+\.(js|wasm)$/.test(file));
  const bytes = ours.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(folder, file))).length, 0);
  const measured = `${count(bytes / 1000)} KB gzipped, in ${ours.length} files`;
  report(
    result(
      "Script loaded before a formula answers, the worker's included",
      measured,
      "150 KB",
      bytes <= MOST_SCRIPT_BYTES,
    ),
  );
}

module.exports = { formulas, growth, cache, size };
