const js = require("@eslint/js");
const officeAddins = require("eslint-plugin-office-addins");
const globals = require("globals");
const typescript = require("typescript-eslint");

/** What each folder of src/ may import, beside itself. */
const LAYERS = {
  core: [],
  samples: [],
  tables: ["core"],
  advice: ["core", "tables", "report"],
  report: ["core", "tables"],
  workbook: ["core", "report"],
  excel: ["core", "report", "workbook"],
  functions: ["core", "tables", "excel"],
  help: ["core", "functions", "report"],
  site: ["functions", "help"],
  selfcheck: ["core", "tables", "report", "workbook", "excel"],
  taskpane: ["core", "samples", "tables", "advice", "report", "workbook", "excel", "functions", "help", "selfcheck"],
  playground: ["core", "samples", "report", "excel"],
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

function layerRules([layer, allowed]) {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const pattern = {
    regex: `^(\\.\\./)+(${barred.join("|")})(/|$)`,
    message: `src/${layer} may import only from: ${[layer, ...allowed].join(", ")}.`,
  };
  const guarded = GUARDED.filter(({ layers }) => layer !== "playground" && !layers.includes(layer));
  return {
    files: [`src/${layer}/**`],
    rules: {
      "no-restricted-imports": ["error", { patterns: [pattern] }],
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
  ...Object.entries(LAYERS).map(layerRules),
];
