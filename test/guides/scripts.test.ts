// After a change to a script or a case: Rscript test/reference/scripts.R
import { exists } from "../../src/core/value";
import { coefficientTable } from "../../src/tables/coefficients";
import RAN from "../reference/scripts.json";
import { CASES, runCase } from "./script-cases";

/** R's general optimisers stop at about this share of a standard error. */
const TOLERANCE = 1e-5;

test("R ran each case, and no other", () => {
  expect(Object.keys(RAN)).toEqual(CASES.map((request) => request.join(" | ")));
});

test.each(CASES)("the R script gives our table: %s | %s", (formula, options) => {
  const { name, model, script } = runCase(formula, options);
  expect(script).toEqual(RAN[name].script);

  const ours = coefficientTable(model).filter(({ estimate }) => exists(estimate));
  // R lists absorbed groups first, and we do not list them.
  const groups = model.design.equations[0].absorbed?.count ?? 0;
  const [estimates, errors] = [RAN[name].estimates.slice(groups), RAN[name].errors?.slice(groups)];
  expect(estimates).toHaveLength(ours.length);
  expect(errors !== undefined).toBe(model.estimator.errors !== undefined);
  ours.forEach(({ estimate, standardError }, at) => {
    expect(Math.abs((estimate - estimates[at]) / (errors ?? estimates)[at])).toBeLessThan(TOLERANCE);
    if (errors) expect(Math.abs(standardError / errors[at] - 1)).toBeLessThan(TOLERANCE);
  });
});
