// ESLint rules that need all of src/ at once.
const { readdirSync, readFileSync } = require("node:fs");
const path = require("node:path");
const { preProcessFile } = require("typescript");

const SOURCE = path.join(__dirname, "../../src");
const EXPORT = /^export (?:async )?(?:const|function\*?|class|interface|type) (\w+)/gm;
/** Excel and WebAssembly call these by name, and nothing imports them. */
const NAMED_FROM_OUTSIDE = /^functions\/functions$|\.as$/;

const moduleOf = (file) =>
  path
    .relative(SOURCE, file)
    .replaceAll(path.sep, "/")
    .replace(/\.tsx?$/, "");

const imported = (file, specifier) => moduleOf(path.resolve(path.dirname(file), specifier));

/** The two files or folders, side by side in one folder, that an import joins. */
function neighbours(from, to) {
  const [a, b] = [from.split("/"), to.split("/")];
  const depth = a.findIndex((part, at) => part !== b[at]) + 1;
  return [a, b].map((parts) => parts.slice(0, depth).join("/"));
}

function readProject() {
  const [imports, exporters] = [new Map(), new Map()];
  const add = (map, key, value) => map.set(key, new Set(map.get(key)).add(value));
  for (const name of readdirSync(SOURCE, { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    const file = path.join(SOURCE, name);
    const [text, module] = [readFileSync(file, "utf8"), moduleOf(file)];
    for (const { fileName } of preProcessFile(text).importedFiles) {
      if (fileName.startsWith(".")) add(imports, ...neighbours(module, imported(file, fileName)));
    }
    if (!NAMED_FROM_OUTSIDE.test(module)) for (const match of text.matchAll(EXPORT)) add(exporters, match[1], module);
  }
  return { imports, exporters };
}

const { imports, exporters } = readProject();

function route(from, to, seen = new Set()) {
  if (from === to) return [to];
  seen.add(from);
  for (const next of imports.get(from) ?? []) {
    const rest = seen.has(next) ? undefined : route(next, to, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

/** A rule's visitor, which calls `check` with the two modules that each import of our own code joins. */
function onImports(context, check) {
  const visit = ({ source }) => {
    if (!source?.value?.startsWith(".")) return;
    const message = check(moduleOf(context.filename), imported(context.filename, source.value));
    if (message) context.report({ node: source, message });
  };
  return { "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration": visit };
}

/** Its option says what each folder of src/ may import, beside itself. */
const layers = {
  meta: { schema: [{ type: "object" }] },
  create: (context) =>
    onImports(context, (...ends) => {
      const [from, to] = ends.map((module) => module.split("/")[0]);
      const allowed = [from, ...(context.options[0][from] ?? [])];
      return to !== ".." && !allowed.includes(to) && `src/${from} may import only from: ${allowed.join(", ")}.`;
    }),
};

/** Among the files and folders of any one folder, imports point one way. Imports of types count. */
const noCycles = {
  create: (context) =>
    onImports(context, (...ends) => {
      const [from, to] = neighbours(...ends);
      const back = from !== to && route(to, from);
      return back && `Imports go round: ${[from, ...back].join(" → ")}.`;
    }),
};

/** One name, one meaning. */
const oneExporter = {
  create: (context) => ({
    "ExportNamedDeclaration[declaration]"({ declaration }) {
      const { id } = declaration.declarations?.[0] ?? declaration;
      const modules = [...(exporters.get(id.name) ?? [])];
      if (modules.length > 1 && modules.includes(moduleOf(context.filename))) {
        context.report({ node: id, message: `${id.name} is exported by each of ${modules.join(", ")}.` });
      }
    },
  }),
};

module.exports = { rules: { layers, "no-cycles": noCycles, "one-exporter": oneExporter } };
