module.exports = {
  roots: ["<rootDir>/src", "<rootDir>/test"],
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  testPathIgnorePatterns: ["<rootDir>/test/browser/"],
  testTimeout: 60_000,
  // Math and typed arrays are several times slower when reached through the sandbox's global object.
  sandboxInjectedGlobals: ["Math"],
  moduleNameMapper: { "^\\./calculator$": "<rootDir>/test/support/in-thread-calculator.ts" },
  transform: {
    "\\.as\\.ts$": "<rootDir>/scripts/compile-assemblyscript.js",
    "\\.tsx?$": ["ts-jest", { diagnostics: false }],
  },
};
