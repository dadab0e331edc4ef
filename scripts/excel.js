// Serves the built add-in and opens desktop Excel with it loaded, until Ctrl+C.
const { exec } = require("node:child_process");
const { promisify } = require("node:util");
const { DIST } = require("../bin/address");
const { serve } = require("../bin/serve");

/** Fetched on demand: it brings some 600 packages that nothing else needs. */
const sideloader = (command) => promisify(exec)(`npx --yes office-addin-debugging@7.0.0 ${command}`);

async function openInExcel() {
  if (!["win32", "darwin"].includes(process.platform)) {
    throw new Error(
      "Desktop Excel needs Windows or a Mac. For Excel on the web, run `node bin/ols-for-excel.js serve`.",
    );
  }
  const { address } = await serve(DIST);
  console.log(`Serving ${address}. Opening Excel, which takes a few minutes the first time.`);
  await sideloader("start manifest.xml desktop --app excel --no-debug --no-live-reload");
  console.log("Choose Regression on Excel's Home tab. Ctrl+C stops the server and removes the add-in.");
  await new Promise((stopped) => process.on("SIGINT", stopped));
  await sideloader("stop manifest.xml");
}

openInExcel().then(
  () => process.exit(),
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
