import fc from "fast-check";
import { bivariateNormal } from "../../../src/core/numeric/bivariate-normal";
import reference from "../../reference/systems.json";
import { gridOf } from "../../support/cells";
import { MISSING, near, nearGrid, refusalOf, resultOf } from "../../support/functions";
import { listOf, randomSource } from "../../support/random";

const { data } = reference;
const ROWS = gridOf(data);
const withColumns = (columns) => gridOf({ ...data, ...columns });

const SUR = ["tea ~ a + g; coffee ~ a + b; cocoa ~ z", "model=sur"];
const HECKMAN = ["ln(spend) ~ a + g; bought ~ a + z", "model=heckman"];
const BIPROBIT = ["bought ~ a + z; renewed ~ a + b", "model=biprobit"];
const MARKET = ["Demand = sold ~ price + a; Supply = sold ~ price + b + z", "model=3sls; endogenous=price"];
const call = (fn, [formula, options], ...given) => resultOf(fn, formula, ROWS, ...given, options);
const firstColumn = (grid) => grid.slice(1).map(([name]) => name);

test.each(reference.cases)(
  "$fn of $formula with $options is as in R",
  async ({ fn, formula, options, given, rows }) => {
    const [, ...found] = await call(fn, [formula, options], ...given);
    const compared = found.map((cells, at) => rows[at].map((value, j) => (value === null ? null : cells[j + 1])));
    expect(compared).toEqual(nearGrid(rows, 5));
  },
);

test("terms are listed under their equation's name, or else its outcome", async () => {
  expect((await call("TERMS", MARKET)).flat().slice(2, 4)).toEqual(["Demand / a", "Supply / Intercept"]);
  expect((await call("TERMS", HECKMAN)).flat().slice(3)).toEqual([
    "ln(spend) / g: r",
    ...["bought / Intercept", "bought / a", "bought / z", "Sigma", "Rho"],
  ]);
  const odd = "[A; b = c] = tea ~ .; coffee ~ .;";
  expect(
    (await resultOf("TERMS", odd, gridOf({ tea: data.tea, coffee: data.coffee, b: data.b }), "model=sur")).flat(),
  ).toEqual(["A; b = c / Intercept", "A; b = c / b", "coffee / Intercept", "coffee / b"]);
});

test.each([
  ["tea / a = coffee / a", reference.wald.across, 1],
  ["[tea / a] - [coffee / a] = 0", reference.wald.across, 1],
  ["a", reference.wald.both, 2],
])("%s is tested across equations", async (hypothesis, statistic, df) =>
  expect((await call("FTEST", SUR, hypothesis))[1].slice(0, 2)).toEqual([near(statistic), df]),
);

test.each([
  ["sur", SUR],
  ["heckman", HECKMAN],
  ["biprobit", BIPROBIT],
])("%s tests whether its equations are independent", async (name, model) =>
  expect((await call("DIAGNOSE", model)).at(-1).slice(0, 2)).toEqual([
    "Independent equations",
    near(reference.independence[name], 7),
  ]),
);

test.each([
  ["heckman", HECKMAN, ["spend", "bought: 1", "ln(spend) if seen"]],
  ["biprobit", BIPROBIT, ["bought: 1", "renewed: Yes", "bought and renewed"]],
])("%s predicts each outcome, and what follows from both", async (name, model, header) => {
  const row = gridOf({ a: [4], b: [6], z: [-1], g: ["r"] });
  expect(await call("PREDICT", model, row, null)).toEqual(nearGrid([header, reference.predicted[name]], 6));
});

test("a row that is not seen needs nothing of the outcome's equation, and one that is seen needs all of both", async () => {
  const seen = data.bought.filter((bought, row) => bought && data.a[row] !== null && data.g[row] !== null).length;
  const counts = await Promise.all(["n", "dropped", "seen"].map((name) => call("STATS", HECKMAN, name)));
  expect(counts.flat(2)).toEqual([198, 2, seen]);
  const zeros = withColumns({ spend: data.spend.map((spend) => spend ?? 0) });
  expect(await resultOf("TABLE", HECKMAN[0], zeros, `${HECKMAN[1]}; zeros=real`)).toEqual(await call("TABLE", HECKMAN));
  const [header, ...rows] = await call("RESID", HECKMAN);
  expect([header, rows[data.bought.indexOf(0)]]).toEqual([
    ["ln(spend)", "bought"],
    [MISSING, expect.any(Number)],
  ]);
});

test("results of one outcome are given for each equation", async () => {
  expect(firstColumn(await call("VIF", BIPROBIT))).toEqual(["bought / a", "bought / z", "renewed / a", "renewed / b"]);
  const [tests, table] = await Promise.all(
    ["TERMTESTS", "TABLE"].map((fn) => call(fn, [SUR[0], "model=sur; se=robust"])),
  );
  const [test, row] = [tests, table].map((grid) => grid.find(([name]) => name === "coffee / b"));
  expect(test[1]).toEqual(near(row[3] ** 2));
  expect(firstColumn(await call("DIAGNOSE", MARKET))).toContain("Supply / Weak instruments");
  expect(await refusalOf("STATS", SUR[0], ROWS, "r2", SUR[1])).toContain("tea / r2");
});

test.each([["ANOVA"], ["INFLUENCE"], ["BOXCOX"], ["SELECT"], ["OMITTED", "a"], ["GRANGER", 1]])(
  "%s refuses several equations",
  async (fn, ...given) => expect(await refusalOf(fn, SUR[0], ROWS, ...given, SUR[1])).toContain("has 3 equations"),
);

test("a robust error that rests on one row is missing in that equation alone", async () => {
  const rows = withColumns({ once: data.z.map((_, row) => Number(row === 0)) });
  const errors = await resultOf("STDERR", "tea ~ b; coffee ~ z + once", rows, null, "model=sur; se=robust");
  expect(errors.flat()).toEqual([...listOf(4, () => expect.any(Number)), MISSING]);
});

test.each([
  ["tea ~ a; coffee ~ b", "", /2 equations.*model=sur/],
  ["tea ~ a", "model=sur", /two equations or more/],
  ["tea ~ a; tea ~ b", "model=sur", /both called "tea"/],
  ["tea ~ a; rest ~ a", "model=sur", /"tea" and "rest".*±1/],
  ["tea ~ a; rest ~ tea", "model=sur", /"rest" exactly/],
  ["D = sold ~ price + a + b; S = sold ~ price + b", "model=3sls; endogenous=price", /"D" is not identified/],
  [MARKET[0], "model=3sls; endogenous=w", /"w", which is not a predictor/],
  [MARKET[0], `${MARKET[1]}; instruments=sold`, /"sold" cannot be an instrument/],
  ["bought ~ z; spend ~ a", "model=heckman", /"spend" is not a yes or no/],
  ["renewed ~ a; bought ~ z", "model=heckman", /needs an amount/],
  ["spend ~ g; bought ~ g", "model=heckman", /"spend" is not identified/],
  ["tea ~ b; high ~ z", "model=heckman", /runs to \+1/],
  ["bought ~ a; copy ~ b", "model=biprobit", /runs to −1/],
  ["bought ~ a; high ~ tea + z", "model=biprobit", /separation/],
  ["bought ~ renewed; renewed ~ bought", "model=biprobit", /neither equation is identified/],
  ["tea ~ a + b", "model=stein", /3 slopes/],
  ["tea ~ a", "method=twostep", /does not apply/],
])("%s with %s is refused", async (formula, options, message) => {
  const rows = withColumns({
    rest: data.tea.map((tea) => 10 - tea),
    high: data.tea.map((tea, row) => Number(tea + data.z[row] / 100 > 4.5)),
    copy: data.bought.map((bought) => 1 - bought),
  });
  expect(await refusalOf("TABLE", formula, rows, options)).toMatch(message);
});

test("equations with the same predictors gain nothing from each other", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { normal } = randomSource(seed);
      const rows = gridOf(Object.fromEntries([..."pqxz"].map((name) => [name, listOf(12, normal)])));
      const alone = await Promise.all([..."pq"].map((name) => resultOf("COEF", `${name} ~ x + z`, rows)));
      expect(await resultOf("COEF", "p ~ x + z; q ~ x + z", rows, null, "model=sur")).toEqual(
        nearGrid(alone.flat(), 7),
      );
    }),
    { seed: 15, numRuns: 20 },
  ));

test("the bivariate normal keeps its digits in the tails", () => {
  const found = reference.corners.map(([h, k, rho]) => bivariateNormal(rho)(h, k));
  expect(found).toEqual(reference.corners.map(([, , , chance]) => near(chance, 7)));
});
