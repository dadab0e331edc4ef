const { createServer } = require("node:http");
const sirv = require("sirv");
const { launchChromium } = require("./chromium");

/** Serves a folder on a free loopback port and opens a page for it. Requests to other sites are stopped and listed. */
async function openSite(folder, pageOptions) {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const browser = await launchChromium();
  const page = await browser.newPage(pageOptions);

  const outside = [];
  const errors = [];
  await page.context().route(
    (url) => url.origin !== origin,
    (route) => (outside.push(route.request().url()), route.abort()),
  );
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));

  async function close() {
    await browser.close();
    server.close();
  }
  return { page, origin, outside, errors, close };
}

module.exports = { openSite };
