import R from "../../reference/time.json";
import { gridOf } from "../../support/cells";
import { columnOf, near, nearGrid, refusalOf, resultOf } from "../../support/functions";

const tangled = gridOf(R.tangled);

test.each([
  ["y ~ a + b + w", "a, b", R.conditional],
  ["y ~ a + a^2 + w", "a", R.withSquare],
])("the instruments of %s are judged by the conditional F", async (formula, endogenous, expected) => {
  const rows = await resultOf("DIAGNOSE", formula, tangled, `endogenous=${endogenous}; instruments=z1, z2, z3`);
  expect(rows.slice(1, 3).map((row) => row.slice(1, 4))).toEqual(expected.map((f) => [near(f), 2, 75]));
});

test.each([
  ["y ~ a + lag(a)", "endogenous=a; instruments=z1", R.lagAsControl],
  ["y ~ lag(a)", "endogenous=lag(a); instruments=lag(z1)", R.lagInstrumented],
])("a lag is endogenous only if it is named: %s", async (formula, options, expected) => {
  expect(await resultOf("COEF", formula, tangled, null, options)).toEqual(nearGrid(columnOf(expected)));
});

test("a column that enters only by its lag is refused as endogenous", async () => {
  expect(await refusalOf("COEF", "y ~ lag(a)", tangled, null, "endogenous=a; instruments=z1")).toMatch(/name the lag/);
});
