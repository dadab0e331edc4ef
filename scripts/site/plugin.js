const { readFileSync } = require("node:fs");
const path = require("node:path");
const { Compilation, sources } = require("webpack");
const { BUILT_FOR } = require("../../bin/address");
const { thirdPartyLicenses } = require("./licenses");

const NAME = "SitePlugin";

function withHelpUrls(json) {
  const metadata = JSON.parse(json);
  for (const declared of metadata.functions) {
    declared.helpUrl = `${BUILT_FOR}functions.html${declared.options?.excludeFromAutoComplete ? "" : `#${declared.name}`}`;
  }
  return JSON.stringify(metadata, null, 2);
}

/** Adds the manifest, its icons, the licences and each function's link to its help. */
class SitePlugin {
  apply(compiler) {
    compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
      const read = (file) => readFileSync(path.join(compiler.context, file));
      const emit = (name, content) => compilation.emitAsset(name, new sources.RawSource(content));

      compilation.hooks.processAssets.tap({ name: NAME, stage: Compilation.PROCESS_ASSETS_STAGE_ADDITIONAL }, () => {
        const icons = String(read("manifest.xml")).match(/assets\/[\w-]+\.png/g);
        for (const file of new Set(["manifest.xml", ...icons])) emit(file, read(file));
        const licenses = [`OLS for Excel\n\n${read("LICENSE")}`.trim(), ...thirdPartyLicenses(compilation)];
        // The byte order mark tells a browser the encoding, which a static host may not.
        emit("licenses.txt", `\uFEFF${licenses.join(`\n\n${"=".repeat(80)}\n\n`)}\n`);
        // Absent when the declarations have a fault, which the metadata plugin reports.
        if (compilation.getAsset("functions.json")) {
          compilation.updateAsset("functions.json", (json) => new sources.RawSource(withHelpUrls(json.source())));
        }
      });
    });
  }
}

module.exports = { SitePlugin };
