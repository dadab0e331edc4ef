const base = require("./jest.config");

module.exports = {
  ...base,
  testMatch: ["<rootDir>/test/browser/**/*.test.ts"],
  testPathIgnorePatterns: [],
  globalSetup: "<rootDir>/scripts/build-playground.js",
  testTimeout: 180_000,
  maxWorkers: 1,
};
