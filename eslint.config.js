const js = require("@eslint/js");
const officeAddins = require("eslint-plugin-office-addins");
const globals = require("globals");
const typescript = require("typescript-eslint");
const project = require("./scripts/lint/project");

/** What each folder of src/ may import, beside itself. */
const LAYERS = {
  core: [],
  plan: [],
  samples: ["core"],
  threads: [],
  tables: ["core"],
  advice: ["core", "tables"],
  findings: ["core", "tables", "advice"],
  guides: ["core", "tables"],
  words: ["core", "tables", "advice", "findings", "guides"],
  sheet: ["core", "plan", "tables", "advice", "findings", "guides", "words"],
  report: ["core", "plan", "tables", "advice", "findings", "guides", "words", "sheet"],
  workbook: ["core", "plan"],
  excel: ["core", "plan", "workbook"],
  functions: ["core", "plan", "threads", "tables", "advice", "excel"],
  help: ["core", "plan", "functions", "sheet"],
  site: ["functions", "help"],
  selfcheck: ["core", "plan", "tables", "advice", "report", "workbook", "excel"],
  taskpane: [
    "core",
    "threads",
    "plan",
    "samples",
    "tables",
    "advice",
    "findings",
    "guides",
    "words",
    "sheet",
    "report",
    "workbook",
    "excel",
    "functions",
    "help",
    "selfcheck",
  ],
  playground: ["core", "plan", "samples", "excel"],
};

const DOM = ["window", "document", "navigator", "localStorage"];
const NETWORK = ["fetch", "XMLHttpRequest", "WebSocket", "EventSource"];

/** The globals that only some layers may use. */
const GUARDED = [
  { names: ["Office", "Excel", "OfficeExtension"], layers: ["excel"], message: "Only src/excel touches Office.js." },
  { names: ["CustomFunctions"], layers: ["functions"], message: "Only src/functions declares worksheet functions." },
  { names: DOM, layers: ["taskpane", "excel", "selfcheck"], message: "This layer runs in workers too." },
  { names: NETWORK, layers: [], message: "The user's data never leaves the machine." },
];

function guardedGlobals(layer) {
  const guarded = GUARDED.filter(({ layers }) => layer !== "playground" && !layers.includes(layer));
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-globals": [
        "error",
        ...guarded.flatMap(({ names, message }) => names.map((name) => ({ name, message }))),
      ],
    },
  };
}

module.exports = [
  { ignores: ["dist/", "build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-eval": "error", "no-new-func": "error" } },
  ...typescript.configs.recommended.map((config) => ({ files: ["**/*.{ts,tsx}"], ...config })),
  {
    files: ["**/*.{ts,tsx}"],
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }] },
  },
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // Tests need no types.
  { files: ["test/**"], rules: { "@typescript-eslint/no-explicit-any": "off" } },
  // These hand functions to a page.
  { files: ["bench/**/*.js", "scripts/screenshots*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/excel/**"],
    plugins: { "office-addins": officeAddins },
    rules: Object.fromEntries(
      [
        "call-sync-after-load",
        "call-sync-before-read",
        "load-object-before-read",
        "no-empty-load",
        "no-office-initialize",
        "test-for-null-using-isNullObject",
      ].map((rule) => [`office-addins/${rule}`, "error"]),
    ),
  },
  {
    files: ["src/**"],
    plugins: { project },
    rules: { "project/layers": ["error", LAYERS], "project/no-cycles": "error", "project/one-exporter": "error" },
  },
  ...Object.keys(LAYERS).map(guardedGlobals),
];
