import fc from "fast-check";
import { searchFits } from "../../src/core/selection/search";
import R from "../reference/answers.json";
import { gridOf } from "../support/cells";
import { MISSING, near, nearGrid, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const ROWS = gridOf(R.data);

test("OLS.SELECT finds R's best logit of each size", async () => {
  const [, ...rows] = await resultOf("SELECT", "yes ~ a + b + g + sex + w + t", ROWS, "model=logit");
  expect(rows).toEqual([
    ...nearGrid(R.selection, 7).map((row) => row.toSpliced(3, 0, MISSING, MISSING)),
    ["Rows used", 84],
    ["Rows left out", 0],
  ]);
});

test.each([
  ["count ~", "model=poisson; exposure=w; method=forward"],
  ["y ~", "model=gamma; method=stepwise"],
  ["g ~", "model=multinomial; method=backward"],
  ["y ~", "model=tobit; lower=2"],
  ["y ~", "method=best"],
])("each row is the model that its terms give, with blanks kept: %s %s", async (outcome, options) => {
  const table = gridOf({ ...R.data, a: R.data.a.map((a, at) => (at % 5 === 0 ? null : a)) });
  const own = `blanks=keep; ${options}`;
  const rows = (await resultOf("SELECT", `${outcome} a * sex + b`, table, own)).slice(1, -2);
  expect(rows).toHaveLength(4);
  for (const [size, terms, , , , aic] of rows) {
    expect(terms.includes("×") && size < 3).toBe(false);
    const formula = `${outcome} ${terms.replaceAll(",", " +").replace(" × ", ":")}`;
    expect(await resultOf("STATS", formula, table, "aic", own.replace(/method=\w+/, ""))).toEqual([[near(aic)]]);
  }
});

test("branch and bound finds what trying every model does", () => {
  const COUNT = 7;
  const agree = (seed) => {
    const { uniform } = randomSource(seed);
    // A model loses whatever none of its members covers.
    const covers = listOf(COUNT, () => listOf(12, uniform));
    const lossOf = (model) =>
      listOf(12, (at) => Math.min(...model.map((one) => covers[one][at]))).reduce((a, b) => a + b);
    const candidates = listOf(COUNT, (at) => ({ needs: at === 6 ? [0, 1] : [] }));
    const all = listOf(2 ** COUNT, (set) => listOf(COUNT, Number).filter((one) => set & (1 << one)));
    const allowed = all.filter((model) => !model.includes(6) || (model.includes(0) && model.includes(1)));
    expect(searchFits({ candidates, lossOf }, "best").map(lossOf)).toEqual(
      listOf(COUNT, (at) => Math.min(...allowed.filter(({ length }) => length === at + 1).map(lossOf))),
    );
  };
  fc.assert(fc.property(fc.nat(), agree), { seed: 4, numRuns: 40 });
});
