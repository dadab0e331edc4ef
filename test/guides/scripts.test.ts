// After a change to a script or a case: Rscript test/reference/scripts.R
import { isListed } from "../../src/core/formula/coding";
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
  const [{ absorbed, described }] = model.design.equations;
  const groups = (absorbed?.count ?? 0) + described.filter((column) => !isListed(column)).length;
  const [estimates, errors] = [RAN[name].estimates.slice(groups), RAN[name].errors?.slice(groups)];
  expect(estimates).toHaveLength(ours.length);
  expect(errors !== undefined).toBe(model.estimator.errors !== undefined);
  ours.forEach(({ estimate, standardError }, at) => {
    expect(Math.abs((estimate - estimates[at]) / (errors ?? estimates)[at])).toBeLessThan(TOLERANCE);
    // R cannot repeat our draws, and measures the same spread in another way.
    const allowed = model.fit.precision?.isResampled ? Math.log(2) : TOLERANCE;
    if (errors) expect(Math.abs(Math.log(standardError / errors[at]))).toBeLessThan(allowed);
  });
});
