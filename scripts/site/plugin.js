const { readFileSync, readdirSync } = require("node:fs");
const path = require("node:path");
const { Compilation, sources } = require("webpack");

const NAME = "SitePlugin";

/** Adds to the scripts all else that the site holds. */
class SitePlugin {
  apply(compiler) {
    compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
      const read = (file) => readFileSync(path.join(compiler.context, file));
      const emit = (name, content) => compilation.emitAsset(name, new sources.RawSource(content));

      compilation.hooks.processAssets.tap({ name: NAME, stage: Compilation.PROCESS_ASSETS_STAGE_ADDITIONAL }, () => {
        const icons = readdirSync(path.join(compiler.context, "assets")).map((icon) => `assets/${icon}`);
        for (const file of ["manifest.xml", ...icons]) emit(file, read(file));
      });
    });
  }
}

module.exports = { SitePlugin };
