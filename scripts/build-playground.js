const { execFileSync } = require("node:child_process");
const path = require("node:path");

const root = path.dirname(__dirname);

/** Where the browser tests find the playground. OLS_BUILD keeps runs that overlap apart. */
const folder = path.resolve(root, process.env.OLS_BUILD ?? "build/playground");

/** OLS_MODE=development builds the add-in sooner, unminified; OLS_MODE=none reuses the last build. */
function buildPlayground() {
  const mode = process.env.OLS_MODE;
  if (mode === "none") return;
  const options = [...(mode ? ["--mode", mode] : []), "--env", "playground", "--env", `out=${folder}`];
  execFileSync(process.execPath, [require.resolve("webpack/bin/webpack"), ...options], { cwd: root, stdio: "inherit" });
}

module.exports = Object.assign(buildPlayground, { folder });
