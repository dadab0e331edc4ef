test("a formula loads only the group of estimators that it needs", async () => {
  jest.resetModules();
  const { resultOf } = await import("../../support/functions");
  const { estimatorNamed } = await import("../../../src/core/estimators/registry");
  const table = [["y", "x"], ...[1, 2, 4, 3, 7, 5].map((y, x) => [y, x + 1])];

  await resultOf("COEF", "y ~ x", table);
  expect(() => estimatorNamed("ridge")).toThrow("not loaded");
  expect(await resultOf("COEF", "y ~ x", table, "x", "model=ridge; lambda=0")).toEqual([[expect.closeTo(34 / 35, 10)]]);
});
