import { readDeclarations } from "../../scripts/site/declarations";
import { searchFunctions } from "../../src/help";

globalThis.DECLARED_FUNCTIONS = readDeclarations();

const namesFor = (query: string) => searchFunctions(query).map(({ name }) => name);

test("every function has help for itself and each argument, and an example of itself", () => {
  expect(searchFunctions("").length).toBeGreaterThan(25);
  for (const { name, description, parameters, example } of searchFunctions("")) {
    for (const text of [description, ...parameters.map((parameter) => parameter.description)]) {
      expect([name, text]).toEqual([name, expect.stringMatching(/^.{10,255}$/)]);
    }
    expect(example.split("(")[0]).toBe(`=${name}`);
  }
});

test("a signature marks the optional arguments, and leaves out Excel's own", () => {
  expect(searchFunctions("ols.coef")[0].signature).toBe("OLS.COEF(y, x, [term], [options])");
});

test("a match in the name comes first, and every word must match", () => {
  expect(namesFor("predict")[0]).toBe("OLS.PREDICT");
  expect(namesFor("Robust standard errors")[0]).toBe("OLS.ROBUSTSE");
  expect(namesFor("robust giraffes")).toEqual([]);
});

test.each([
  ["forecast", "OLS.FORECAST"],
  ["residuals", "OLS.RESID"],
  ["dummy", "OLS.DUMMIES"],
  ["logistic", "OLS.LOGIT"],
  ["linest", "OLS.COEF"],
  ["stepwise", "OLS.SELECT"],
  ["outliers", "OLS.INFLUENCE"],
  ["forecasts", "OLS.FORECAST"],
])("%s finds %s first", (query, name) => expect(namesFor(query)[0]).toBe(name));
