module.exports = {
  roots: ["<rootDir>/src", "<rootDir>/test"],
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  testPathIgnorePatterns: ["<rootDir>/test/browser/"],
  testTimeout: 60_000,
  // Math and typed arrays are several times slower when reached through the sandbox's global object.
  sandboxInjectedGlobals: ["Math"],
  transform: {
    "\\.as\\.ts$": "<rootDir>/scripts/compile-assemblyscript.js",
    "\\.tsx?$": ["ts-jest", { diagnostics: false }],
  },
};
