import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import path from "node:path";
import { generateCertificates } from "office-addin-dev-certs";
import { parseStringPromise } from "xml2js";
import { serve } from "../../bin/serve";
import { writeSite } from "../../bin/site";
import { quickBuild, temporaryFolder } from "./build";

const scratch = temporaryFolder();
const dist = path.join(scratch, "dist");
const read = (...parts: string[]) => readFileSync(path.join(...parts), "utf8");
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.includes("."));
const addressesIn = (manifest: string) =>
  [...manifest.matchAll(/DefaultValue="(https:[^"]*)"/g)].map((match) => match[1]);

/** Runs the command as installed: its own files, the build and nothing of the source. */
const command = (...values: string[]) =>
  spawnSync(process.execPath, ["bin/ols-for-excel.js", ...values], { cwd: scratch, encoding: "utf8" });

beforeAll(() => {
  quickBuild(dist);
  for (const name of ["bin", "package.json"]) cpSync(name, path.join(scratch, name), { recursive: true });
  symlinkSync(path.resolve("node_modules"), path.join(scratch, "node_modules"), "junction");
}, 300_000);

describe("the build", () => {
  test("holds every address in the manifest", () => {
    const named = addressesIn(read(dist, "manifest.xml")).map((url) => url.replace("https://localhost:3001/", ""));
    expect(named).toEqual(expect.arrayContaining(["taskpane.html", "functions.json"]));
    expect(filesIn(dist)).toEqual(expect.arrayContaining(named));
  });

  test("has a hash in the name of every script that the manifest does not name", () => {
    const scripts = filesIn(dist).filter((file) => file.endsWith(".js"));
    expect(scripts.filter((file) => !/\.[\da-f]{16,}\.js$/.test(file))).toEqual(["taskpane.js"]);
  });

  test("holds nothing of the playground or of Microsoft's npm package", () => {
    const mentions = filesIn(dist).filter((file) =>
      /src\/playground|@univerjs|@microsoft\/office-js|_overrideSession/.test(read(dist, file)),
    );
    expect(mentions).toEqual([]);
  });

  test("puts a content security policy before anything that a page loads, and loads only office.js from elsewhere", () => {
    const pages = filesIn(dist)
      .filter((file) => file.endsWith(".html"))
      .map((file) => read(dist, file));
    for (const page of pages)
      expect(page.split(/<(script|link|style|img)/)[0]).toMatch(
        /Content-Security-Policy"\s+content="default-src 'none'/,
      );
    const loaded = pages.flatMap((page) =>
      [...page.matchAll(/(?:src|<link[^>]*href)="((?:\w+:)?\/[^"]*)"/g)].map((match) => match[1]),
    );
    expect(loaded).toEqual(["https://appsforoffice.microsoft.com/lib/1/hosted/office.js"]);
  });

  test("links every function to its entry in the reference", () => {
    const { functions } = JSON.parse(read(dist, "functions.json"));
    expect(functions.filter(({ helpUrl }) => !helpUrl)).toEqual([]);
    for (const { name, helpUrl } of functions.filter(({ options }) => !options?.excludeFromAutoComplete)) {
      expect(helpUrl).toBe(`https://localhost:3001/functions.html#${name}`);
      expect(read(dist, "functions.html")).toContain(`id="${name}"`);
    }
  });

  test("lists the licences of the libraries in it", () => {
    expect(read(dist, "licenses.txt")).toMatch(/^ml-matrix [\d.]+ \(MIT\)\n\nThe MIT License/m);
  });
});

describe("ols-for-excel site", () => {
  test("writes the build, addressed for a sub-path", () => {
    expect(command("site", "https://example.com/R&D tools/$&", "out/site").status).toBe(0);
    const site = path.join(scratch, "out/site");
    const helpUrls = JSON.parse(read(site, "functions.json")).functions.map(({ helpUrl }) => helpUrl);
    const folders = [...addressesIn(read(site, "manifest.xml")), ...helpUrls].map((url) =>
      url.replace(/(assets\/)?[^/]*$/, ""),
    );
    expect(new Set(folders)).toEqual(new Set(["https://example.com/R%26D%20tools/$%26/"]));
    expect(filesIn(site).sort()).toEqual([...filesIn(dist), "chunks.json"].sort());
    expect(filesIn(site).filter((file) => read(site, file).includes("localhost:3001"))).toEqual([]);
  });

  test("updates a site that it wrote", () => {
    command("site", "https://example.com/old", "again");
    expect(command("site", "https://example.com", "again").status).toBe(0);
    expect(read(scratch, "again/manifest.xml")).toContain('"https://example.com/taskpane.html"');
  });

  test("names the publisher in the manifest and on three pages, as text", async () => {
    const [name, contact] = [`<i>O'Neil & "Co"</i> $&`, `https://example.com/help?a=1&b="><i>`];
    expect(command("site", "https://example.com", "named", "--publisher", name, "--contact", contact).status).toBe(0);
    expect((await parseStringPromise(read(scratch, "named/manifest.xml"))).OfficeApp.ProviderName).toEqual([name]);
    for (const page of ["support", "privacy", "terms"]) {
      const { p } = await parseStringPromise(
        read(scratch, `named/${page}.html`).match(/<p id="publisher".*?<\/p>/s)[0],
      );
      expect(p).toMatchObject({ b: [name], a: [{ _: contact, $: { href: contact } }] });
    }
  });

  test("invents no publisher", () => {
    expect(command("site", "https://example.com", "unnamed", "--publisher=", "--contact=").stdout).toContain(
      "no publisher",
    );
    expect(read(scratch, "unnamed/support.html")).toContain("names no publisher");
  });

  test("leaves a folder of other files alone", () => {
    mkdirSync(path.join(scratch, "mine"));
    writeFileSync(path.join(scratch, "mine/index.html"), "mine");
    expect(command("site", "https://example.com", "mine")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("holds other files"),
    });
    expect(read(scratch, "mine/index.html")).toBe("mine");
  });

  test.each([
    [["site", "http://example.com", "x"], "HTTPS only"],
    [["site", "example.com", "x"], "HTTPS only"],
    [["site", "https://example.com/?v=1", "x"], "no ?, #"],
    [["site", "https://example.com"], "Usage"],
    [["site", "https://example.com", "x", "--publisher", "A"], "together"],
    [["site", "https://example.com", "x", "--publisher", "A", "--contact", "example.com"], "neither an email"],
    [["site", "https://example.com", "x", "--publisher", "A".repeat(126), "--contact", "a@example.com"], "at most 125"],
    [["serve", "--port", "many"], "not a port"],
    [["serve", "--cert", "only.crt"], "together"],
    [["--colour"], "Unknown option"],
  ])("explains what is wrong with %j", (values, words) => {
    const { status, stderr } = command(...values);
    expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});

describe("the scripts that an open Excel still needs", () => {
  const ADDRESS = "https://ols.test/";
  const OLD = `wizard.${"0".repeat(20)}.js`;
  const at = (folder: string) => path.join(scratch, folder);
  /** Answers for the published site, from a folder. */
  const hosting = (folder: string) =>
    jest.spyOn(globalThis, "fetch").mockImplementation(async (url: string) => {
      const name = url.slice(ADDRESS.length);
      return filesIn(at(folder)).includes(name)
        ? new Response(read(at(folder), name))
        : new Response("", { status: 404 });
    });
  const publish = (folder: string) => writeSite(dist, ADDRESS, at(folder), { keepPublished: true });

  beforeAll(async () => {
    const earlier = at("earlier-build");
    cpSync(dist, earlier, { recursive: true });
    renameSync(
      path.join(
        earlier,
        filesIn(dist).find((file) => file.startsWith("wizard.")),
      ),
      path.join(earlier, OLD),
    );
    for (const folder of ["first", "reused"]) await writeSite(earlier, ADDRESS, at(folder));
  });
  afterEach(() => jest.restoreAllMocks());

  test("stay in a folder that is written again", async () => {
    await writeSite(dist, ADDRESS, at("reused"));
    expect(filesIn(at("reused"))).toContain(OLD);
  });

  test("are carried from the published site into each fresh folder, for 30 days", async () => {
    const started = Date.now();
    for (const [published, next, days] of [
      ["first", "second", 0],
      ["second", "third", 29],
      ["third", "fourth", 31],
    ] as const) {
      hosting(published);
      jest.spyOn(Date, "now").mockReturnValue(started + days * 86_400_000);
      await publish(next);
    }
    expect(read(at("third"), OLD)).toBe(read(at("first"), OLD));
    expect(filesIn(at("fourth"))).toEqual(filesIn(at("third")).filter((file) => file !== OLD));
  });

  test("are none before the first release, and a site that does not answer stops the publishing", async () => {
    const fetch = hosting("dist");
    await expect(publish("new")).resolves.toBe(ADDRESS);
    fetch.mockResolvedValue(new Response("", { status: 503 }));
    await expect(publish("stopped")).rejects.toThrow("could not be downloaded (503)");
    expect(readdirSync(scratch)).not.toContain("stopped");
  });
});

test("ols-for-excel serve answers over HTTPS on loopback, with a manifest for its own port", async () => {
  const [ca, cert, key] = ["ca.crt", "localhost.crt", "localhost.key"].map((name) => path.join(scratch, name));
  await generateCertificates(ca, cert, key);
  const { server, address } = await serve(dist, { port: "0", cert, key });
  const ask = (file: string) =>
    new Promise((resolve, reject) =>
      get(address + file, { ca: read(ca), family: 4, agent: false }, async (response) =>
        resolve({ status: response.statusCode, ...response.headers, body: (await response.toArray()).join("") }),
      ).on("error", reject),
    );
  try {
    expect(server.address().address).toBe("127.0.0.1");
    expect(await ask("")).toMatchObject({ status: 200, body: read(dist, "index.html") });
    expect(await ask("manifest.xml")).toMatchObject({ body: expect.stringContaining(`"${address}taskpane.html"`) });
    expect(await ask("functions.json")).toMatchObject({
      "content-type": "application/json",
      "access-control-allow-origin": "*",
    });
    expect(await ask("assets/icon-32.png")).toMatchObject({ status: 200, "cache-control": "public, max-age=86400" });
    expect(await ask("package.json")).toMatchObject({ status: 404 });
  } finally {
    server.close();
  }
});
