// Microsoft's validator is a web service, so the manifest is held against the rules in its documentation.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseStringPromise } from "xml2js";

const text = readFileSync("manifest.xml", "utf8");
let root;
beforeAll(async () => {
  root = await parseStringPromise(text, { explicitRoot: false, explicitChildren: true, preserveChildrenOrder: true });
});

const descendants = (node) => [node, ...(node.$$ ?? []).flatMap(descendants)];
const all = (name: string, within = root) => descendants(within).filter((node) => node["#name"] === name);
const childNames = (node) => node.$$.map((child) => child["#name"]);
const resources = () => descendants(all("Resources")[0]).filter((node) => node.$?.id);
const resolve = (node) => resources().find(({ $ }) => $.id === node.$.resid)?.$.DefaultValue;
const sourceOf = (name: string) => resolve(all("SourceLocation", all(name)[0])[0]);

test("Microsoft's reader finds a task pane add-in for Excel", () => {
  const info = execSync("npx office-addin-manifest info manifest.xml", { encoding: "utf8" });
  expect(info).toMatch(/Id: [\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/m);
  expect(info).toMatch(/Type: TaskPaneApp\s+Version: [1-9]\d*(\.\d+){3}$/m);
  expect(info).toMatch(/Hosts: Workbook$.*Permissions: ReadWriteDocument$/ms);
});

test("elements come in the order that Office demands", () => {
  const order = (node) => childNames(node).join(" ");
  expect(order(root)).toBe(
    "Id Version ProviderName DefaultLocale DisplayName Description IconUrl HighResolutionIconUrl SupportUrl " +
      "Hosts Requirements DefaultSettings Permissions VersionOverrides",
  );
  expect(order(all("Host")[1])).toBe("Runtimes AllFormFactors DesktopFormFactor");
  expect(order(all("ExtensionPoint")[0])).toBe("Script Page Metadata Namespace");
  expect(order(all("DesktopFormFactor")[0])).toBe("GetStarted FunctionFile ExtensionPoint ExtensionPoint");
  for (const control of all("Control")) expect(order(control)).toBe("Label Supertip Icon Action");
  expect(order(all("Resources")[0])).toBe("bt:Images bt:Urls bt:ShortStrings bt:LongStrings");
});

test("the functions, in the namespace OLS, and the ribbon button share one long-lived page", () => {
  expect(resolve(all("Namespace")[0])).toBe("OLS");
  expect(all("Set").map(({ $ }) => $)).toEqual([{ Name: "SharedRuntime", MinVersion: "1.1" }]);
  expect(all("Runtime").map(({ $ }) => $.lifetime)).toEqual(["long"]);
  const pages = [resolve(all("Runtime")[0]), resolve(all("FunctionFile")[0]), sourceOf("Page"), sourceOf("Action")];
  expect(new Set(pages)).toEqual(new Set(["https://localhost:3001/taskpane.html"]));
  expect(all("TaskpaneId")).toEqual([]);
});

test("Regression is on a cell's right-click menu, as the one control that such a menu may have", () => {
  const menu = all("ExtensionPoint").find(({ $ }) => $["xsi:type"] === "ContextMenu");
  expect(menu.$$).toMatchObject([
    { "#name": "OfficeMenu", $: { id: "ContextMenuCell" }, $$: [{ "#name": "Control" }] },
  ]);
  expect(resolve(all("Label", menu)[0])).toBe("Regression");
  expect(all("Action", menu)).toEqual([all("Action")[0]]);
  expect(new Set(all("Control").map(({ $ }) => $.id)).size).toBe(2);
});

test("every resource is defined once, used, and short enough", () => {
  const ids = resources().map(({ $ }) => $.id);
  const used = new Set(descendants(root).flatMap((node) => node.$?.resid ?? []));
  expect([...ids].sort()).toEqual([...used].sort());
  const longest = (nodes) => Math.max(...nodes.map(({ $ }) => $.DefaultValue.length));
  expect(Math.max(...ids.map((id) => id.length))).toBeLessThanOrEqual(32);
  expect(longest([...all("bt:ShortStrings")[0].$$, ...all("DisplayName")])).toBeLessThanOrEqual(125);
  expect(longest([...all("bt:LongStrings")[0].$$, all("Description")[0]])).toBeLessThanOrEqual(250);
});

test("each icon is a PNG of the size that it stands for", () => {
  const sizeOf = (url: string) => {
    const png = readFileSync(new URL(url).pathname.slice(1));
    return [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];
  };
  expect(sizeOf(all("IconUrl")[0].$.DefaultValue)).toEqual(["PNG", 32, 32]);
  expect(sizeOf(all("HighResolutionIconUrl")[0].$.DefaultValue)).toEqual(["PNG", 64, 64]);
  for (const icon of all("Icon")) {
    expect(icon.$$.map((image) => [Number(image.$.size), ...sizeOf(resolve(image))])).toEqual(
      [16, 32, 80].map((size) => [size, "PNG", size, size]),
    );
  }
});
