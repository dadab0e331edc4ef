const { readFileSync, readdirSync } = require("node:fs");
const path = require("node:path");

const PACKAGE_FOLDER = /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

function noticeOf(folder) {
  const { name, version, license, licenses } = JSON.parse(readFileSync(path.join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(path.join(folder, file), "utf8").trim());
  return { title: `${name} ${version} (${license ?? licenses?.[0].type})`, text: texts.join("\n\n") };
}

/** The licence of every package that has code in the build. Packages with the same text are listed together. */
function thirdPartyLicenses({ chunks, chunkGraph }) {
  const modules = [...chunks]
    .flatMap((chunk) => chunkGraph.getChunkModules(chunk))
    .flatMap((part) => part.modules ?? part);
  const folders = new Set(modules.flatMap(({ resource }) => resource?.match(PACKAGE_FOLDER)?.[0] ?? []));
  const titlesByText = new Map();
  for (const { title, text } of [...folders].sort().map(noticeOf)) {
    titlesByText.set(text, new Set(titlesByText.get(text)).add(title));
  }
  return [...titlesByText].map(([text, titles]) => `${[...titles].join("\n")}\n\n${text}`.trim());
}

module.exports = { thirdPartyLicenses };
