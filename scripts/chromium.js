const { existsSync } = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** Starts the browser that CHROME_PATH names, else a Chromium on the PATH, else the system's Edge or Chrome. */
function launchChromium(...switches) {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    NAMES.map((name) => path.join(folder, name)),
  );
  const executablePath = process.env.CHROME_PATH ?? onPath.find(existsSync);
  const channel = process.platform === "win32" ? "msedge" : "chrome";
  return chromium.launch({ ...(executablePath ? { executablePath } : { channel }), args: [...QUIET, ...switches] });
}

module.exports = { launchChromium };
