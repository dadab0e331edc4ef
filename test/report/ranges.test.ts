// The range that a report gives for a single outcome. The data is made up.
import { Analysis } from "../../src/findings/analysis";
import { madeUp, paneTable, report, requestOf, rowsOf } from "./support";

/** The share of fresh rows inside their range: of those with a small x, and of those with a large one. */
function coverage(outcomeAt, formula, options) {
  const rowsAt = (seed) =>
    madeUp(3000, (random) => ((x) => ({ x, y: outcomeAt(random, x) }))(1 + 9 * random.uniform()), seed);
  const fresh = rowsAt(2);
  const analysis = new Analysis(paneTable(rowsAt(1)), requestOf(formula, options));
  const [{ lower, upper }] = analysis.predictions(paneTable(fresh)).outcomes;
  const rows = fresh.slice(1).map(([x, y], at) => ({ x, isHeld: y >= lower[at] && y <= upper[at] }));
  return [rows.filter(({ x }) => x < 4), rows.filter(({ x }) => x > 7)].map(
    (own) => own.filter(({ isHeld }) => isHeld).length / own.length,
  );
}

test.each([
  ["an even spread", (random, x) => 50 + 3 * x + random.normal(0, 2), "se=robust", 0.975],
  ["a spread that grows", (random, x) => 50 + 3 * x + random.normal(0, x), "se=robust", 0.975],
  [
    "an amount with a long tail",
    (random, x) => -Math.exp(x / 4) * Math.log(random.uniform() * random.uniform()),
    "model=gamma",
    0.975,
  ],
  // Whole numbers, and a pile at the limit, can only be held more often than asked.
  ["a count", (random, x) => random.count(Math.exp(1 + x / 4)), "model=poisson", 0.99],
  [
    "a count that scatters more",
    (random, x) => random.count(Math.exp(x / 4 + random.normal(1, 0.4))),
    "model=poisson",
    0.99,
  ],
  ["an amount with a limit", (random, x) => Math.max(0, x - 3 + random.normal(0, 2)), "model=tobit; lower=0", 0.99],
])("holds 95%% of new outcomes at both ends, for %s", (_, outcomeAt, options, most) => {
  for (const share of coverage(outcomeAt, "y ~ x", options)) {
    expect(share).toBeGreaterThan(0.925);
    expect(share).toBeLessThan(most);
  }
});

test("the what-if keeps its range at 250 coefficients", () => {
  const grid = madeUp(1500, (random, at) => ({ y: random.normal(at % 250), x: random.normal(), kind: `K${at % 250}` }));
  const [details] = report(grid, "y ~ x + kind", "se=classical").sheets;
  const rows = rowsOf(details);
  const result = rows[rows.findIndex(([label]) => label === "Result") + 1];
  expect(result.filter((cell) => cell.formula)).toHaveLength(3);
});
