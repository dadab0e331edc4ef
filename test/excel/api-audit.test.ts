import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { BASELINE } from "../../src/excel/environment";

const ROOT = path.join(__dirname, "../..");
const FOLDER = path.join(ROOT, "src/excel");

/** Beyond the baseline, and used only after `isSetSupported`. */
const GUARDED = ["Range.valuesAsJson"];

/** Every member of Office.js that src/excel names, with the comments on it in Microsoft's typings. */
function membersInUse() {
  const files = readdirSync(FOLDER).map((name) => path.join(FOLDER, name));
  const options = {
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const program = ts.createProgram(files, { ...options, strict: true, lib: ["lib.es2023.d.ts"], types: ["office-js"] });
  const checker = program.getTypeChecker();
  const members = new Map<string, string>();

  function symbolAt(node) {
    if (ts.isPropertyAccessExpression(node)) return checker.getSymbolAtLocation(node.name);
    if (ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node)) {
      return checker.getContextualType(node.parent)?.getNonNullableType().getProperty(node.name.getText());
    }
    const isDestructured = ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent);
    return isDestructured
      ? checker.getTypeAtLocation(node.parent).getProperty((node.propertyName ?? node.name).getText())
      : undefined;
  }

  function visit(node) {
    const symbol = symbolAt(node);
    const declaration = symbol?.declarations?.find((each) =>
      each.getSourceFile().fileName.includes("@types/office-js"),
    );
    const owner = declaration?.parent.name?.text;
    const isOfUnion = symbol?.declarations?.some((each) => each.parent.name && each.parent.name.text !== owner);
    if (owner && !isOfUnion)
      members.set(`${owner}.${symbol.name}`, declaration.getFullText().slice(0, declaration.getLeadingTriviaWidth()));
    ts.forEachChild(node, visit);
  }
  files.forEach((file) => visit(program.getSourceFile(file)));

  return [...members].map(([name, comment]) => {
    const [, set, version] =
      /(?:Api set: |Requirement sets?\*\*:[^}]*\|\s*)(ExcelApi|SharedRuntime) (1\.\d+)/.exec(comment) ?? [];
    return { name, comment, set, version };
  });
}

const members = membersInUse();
const minor = (version: string) => Number(version.split(".")[1]);

test("no member is in preview, deprecated or for Excel on the web alone", () => {
  expect(members.length).toBeGreaterThan(100);
  const unreleased = members.filter(({ comment }) => /@beta|@deprecated|Api set: Excel(?!Api 1\.)/.test(comment));
  expect(unreleased.map(({ name }) => name)).toEqual([]);
});

test("every member is within the baseline, or guarded", () => {
  const beyond = members.filter(({ set, version }) => set && minor(version) > minor(BASELINE[set]));
  expect(beyond.map(({ name }) => name)).toEqual(GUARDED);
});

test("the manual lists the members that are newer than ExcelApi 1.1, each under its requirement set", () => {
  const manual = readFileSync(path.join(ROOT, "docs/excel-api.md"), "utf8");
  const listed = [...manual.matchAll(/^\| (\w+ 1\.\d+) +\|(.*)\|$/gm)].flatMap(([, set, cell]) =>
    [...cell.matchAll(/`(\w+)`: ([\w, ]+)/g)].flatMap(([, owner, names]) =>
      names
        .trim()
        .split(", ")
        .map((name) => `${set} ${owner}.${name}`),
    ),
  );
  const used = members.filter(({ set }) => set).map(({ set, version, name }) => `${set} ${version} ${name}`);
  expect(listed.sort()).toEqual(used.filter((entry) => !entry.startsWith("ExcelApi 1.1 ")).sort());
});
