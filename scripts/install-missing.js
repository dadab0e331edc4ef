// Runs before each npm command, so that every one works on a fresh clone.
const { execSync } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { dependencies, devDependencies } = require("../package.json");

const root = path.dirname(__dirname);

function isInstalled([name, version]) {
  const file = path.join(root, "node_modules", name, "package.json");
  return existsSync(file) && JSON.parse(readFileSync(file, "utf8")).version === version;
}

if (!Object.entries({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.log("Installing packages. This takes a few minutes, once.");
  // The last two flags undo settings inherited from an outer `npm install --global` or `--omit=dev`.
  execSync("npm install --no-save --ignore-scripts --no-audit --no-fund --global=false --include=dev", {
    cwd: root,
    stdio: "inherit",
  });
}
