import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import path from "node:path";
import { generateCertificates } from "office-addin-dev-certs";
import { serve } from "../../bin/serve";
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
    expect(filesIn(site)).toEqual(filesIn(dist));
    expect(filesIn(site).filter((file) => read(site, file).includes("localhost:3001"))).toEqual([]);
  });

  test("updates a site that it wrote", () => {
    command("site", "https://example.com/old", "again");
    expect(command("site", "https://example.com", "again").status).toBe(0);
    expect(read(scratch, "again/manifest.xml")).toContain('"https://example.com/taskpane.html"');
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
    [["serve", "--port", "many"], "not a port"],
    [["serve", "--cert", "only.crt"], "together"],
    [["--colour"], "Unknown option"],
  ])("explains what is wrong with %j", (values, words) => {
    const { status, stderr } = command(...values);
    expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
    expect(stderr).not.toMatch(/^\s+at /m);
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
    expect(await ask("package.json")).toMatchObject({ status: 404 });
  } finally {
    server.close();
  }
});
