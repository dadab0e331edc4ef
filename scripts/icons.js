// Draws assets/icon.svg at the sizes that the manifest names.
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { launchChromium } = require("./chromium");

const assets = path.join(__dirname, "../assets");

async function drawIcons() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path.join(assets, "icon.svg")).href);
  for (const size of [16, 32, 64, 80]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: path.join(assets, `icon-${size}.png`), omitBackground: true });
  }
  await browser.close();
}

drawIcons();
