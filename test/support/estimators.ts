// Runs before each test file, which may then fit any model as the wizard does.
module.exports = jest.requireActual("../../src/core/estimators/registry").loadEstimators;
