import { coefficientTable } from "../../../src/tables/coefficients";
import { hypothesisTest } from "../../../src/tables/tests";
import reference from "../../reference/clusters.json";
import { expectClose, fitOf } from "../estimators/fits";

const { data } = reference;
const isIn = (...firms) => data.firm.map((firm) => +firms.includes(firm));
const WITH_PILOTS = { ...data, one: isIn("F9"), other: isIn("F7"), late: isIn("F9").map((own, i) => own * (i % 2)) };
const unmeasured = (formula, options) =>
  coefficientTable(fitOf(formula, options, WITH_PILOTS))
    .filter(({ standardError }) => typeof standardError === "object" && /single clusters/.test(standardError.reason))
    .map(({ term }) => term);

test.each(reference.cases)("$formula with $options is as in clubSandwich", ({ formula, options, errors, p, joint }) => {
  const model = fitOf(formula, options, data);
  const rows = coefficientTable(model).filter(({ term }) => term === "a" || term === "b");
  const both = hypothesisTest(model, "a, b");
  expectClose(
    rows.map((row) => row.standardError),
    errors,
    1e-7,
  );
  expectClose(
    rows.map((row) => row.p),
    p,
    1e-5,
  );
  expectClose([both.statistic, both.df2, both.p], joint, 1e-5);
  expect(hypothesisTest(model, "b").p).toBeCloseTo(rows[1].p as number, 10);
});

describe.each(["cluster=firm", "cluster=firm; se=HC1", "cluster=firm; weights=w", "cluster=firm, year"])(
  "under %s",
  (options) => {
    test("a cluster's own level or slope has no standard error, and the other terms keep theirs", () => {
      expect(unmeasured("y ~ a + one", options)).toEqual(["one"]);
      expect(unmeasured("y ~ a + one + other", options)).toEqual(["one", "other"]);
      expect(unmeasured("y ~ a * one + b", options)).toEqual(["one", "a × one"]);
      expect(unmeasured("y ~ a + treated", options)).toEqual([]);
    });

    test.each(["firm", "year"])("nor has a change in one cluster, with %s absorbed", (absorbed) => {
      expect(unmeasured("y ~ a + late", `${options}; absorb=${absorbed}`)).toEqual(["late"]);
    });
  },
);

test("nor has one treated cluster in a likelihood", () => {
  expect(unmeasured("y ~ a + one", `model=tobit; lower=${Math.min(...data.y)}; cluster=firm`)).toEqual(["one"]);
});
