// The site as `ols-for-excel site` writes it, under a sub-path.
import path from "node:path";
import axe from "axe-core";
import { writeSite } from "../../bin/site";
import buildPlayground from "../../scripts/build-playground";
import { openSite } from "../../scripts/open-site";
import { temporaryFolder } from "../site/build";

const OFFICE_JS = "https://appsforoffice.microsoft.com/lib/1/hosted/office.js";

const PUBLISHER = { publisher: "<b>R&D</b> $& Co", contact: "help@example.com" };

const root = temporaryFolder();
let site;
const open = (file: string) => site.page.goto(`${site.origin}/tools/ols/${file}`);

beforeAll(async () => {
  await writeSite(buildPlayground.folder, "https://example.com/tools/ols", path.join(root, "tools/ols"), PUBLISHER);
  site = await openSite(root);
});
beforeEach(() => [site.errors, site.outside].forEach((list) => list.splice(0)));
afterAll(() => site.close());

test("the pane asks no other site for anything but office.js", async () => {
  await open("taskpane.html");
  expect(site.outside).toEqual([OFFICE_JS]);
});

test("the pane's policy stops a connection, a picture, a frame or a script from another origin, and inline script", async () => {
  await open("taskpane.html");
  // The test's own server, by its other name.
  const other = site.origin.replace("127.0.0.1", "localhost");
  const stopped = await site.page.evaluate((other) => {
    const directives = [];
    const add = (tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties));
    return new Promise((resolve) => {
      addEventListener(
        "securitypolicyviolation",
        (event) => directives.push(event.effectiveDirective) === 5 && resolve(directives.sort()),
      );
      fetch(other).catch(() => undefined);
      add("img", { src: other });
      add("iframe", { src: other });
      add("script", { src: other });
      add("script", { textContent: "document.title = 'ran'" });
    });
  }, other);
  expect(stopped).toEqual(["connect-src", "frame-src", "img-src", "script-src-elem", "script-src-elem"]);
  expect(site.outside).toEqual([OFFICE_JS]);
});

test("the wizard and both workers run under that policy, from a sub-path", async () => {
  await open("playground.html");
  await site.page.frameLocator("#pane").getByText("Your data").first().waitFor();
  const slope = await site.page.evaluate(
    `playground.host.functions.call("COEF", [{ values: [[3], [5], [8]] }, { values: [[1], [2], [3]] }])`,
  );
  expect(slope[1]).toEqual([expect.closeTo(2.5, 12)]);
  expect([...site.errors, ...site.outside]).toEqual([]);
});

test.each(["index.html", "functions.html", "support.html", "privacy.html", "terms.html"])(
  "%s is accessible, and its links lead somewhere",
  async (file) => {
    await open(file);
    const { violations } = await site.page.evaluate(`${axe.source}; axe.run()`);
    expect(violations.map(({ id }) => id)).toEqual([]);
    const links: string[] = await site.page
      .locator("a:not([href^=mailto])")
      .evaluateAll((all) => all.map((link) => link.href.split("#")[0]));
    for (const link of new Set(links))
      expect([link, (await site.page.request.get(link)).status()]).toEqual([link, 200]);
    expect([...site.errors, ...site.outside]).toEqual([]);
  },
);

test.each(["support.html", "privacy.html", "terms.html"])("%s names the publisher, as text", async (file) => {
  await open(file);
  expect(await site.page.innerText("main")).toContain(PUBLISHER.publisher);
  expect(await site.page.getByText(PUBLISHER.contact).getAttribute("href")).toBe("mailto:help@example.com");
});
