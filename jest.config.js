module.exports = {
  roots: ["<rootDir>/src", "<rootDir>/test"],
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  testPathIgnorePatterns: ["<rootDir>/test/browser/"],
  setupFiles: ["<rootDir>/test/support/estimators.ts"],
  testTimeout: 60_000,
  // Hot loops are several times slower when they reach these through the sandbox's global object.
  sandboxInjectedGlobals: ["Math", "Number", "Float64Array", "Int32Array"],
  moduleNameMapper: { "^\\./calculator$": "<rootDir>/test/support/in-thread-calculator.ts" },
  transform: {
    "\\.as\\.ts$": "<rootDir>/scripts/compile-assemblyscript.js",
    "\\.tsx?$": ["ts-jest", { diagnostics: false }],
  },
};
