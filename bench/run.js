// Usage: npm run bench -- [SECTION...]. With no section, all. Prints Markdown tables.
const os = require("node:os");
const buildPlayground = require("../scripts/build-playground");
const { launchChromium } = require("../scripts/chromium");
const { advice } = require("./advice");
const { forecasts } = require("./forecasts");
const { cache, formulas, growth, size } = require("./functions");
const { levels, likelihoods } = require("./models");
const { pane } = require("./pane");
const { waiting } = require("./waiting");
const { wizard } = require("./wizard");

const SECTIONS = { formulas, likelihoods, levels, growth, cache, waiting, forecasts, advice, wizard, pane, size };
const VERDICTS = { true: "yes", false: "**no**", undefined: "" };

async function describeMachine() {
  const browser = await launchChromium();
  await browser.close();
  const cpus = os.cpus();
  return `${cpus[0].model}, ${os.availableParallelism()} cores, ${os.type()}, Chromium ${browser.version()}`;
}

async function run(names) {
  const unknown = names.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown) throw new Error(`There is no section "${unknown}". Choose from ${Object.keys(SECTIONS).join(", ")}.`);
  buildPlayground();
  console.log(await describeMachine());
  for (const name of names.length ? names : Object.keys(SECTIONS)) {
    console.log(`\n## ${name}\n\n| Work | Measured | Target | Holds |\n| --- | --- | --- | --- |`);
    await SECTIONS[name](({ work, measured, target, holds }) =>
      console.log(`| ${work} | ${measured} | ${target} | ${VERDICTS[holds]} |`),
    );
  }
}

run(process.argv.slice(2)).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
