// Under the conditions that each kind of standard error is for, 95% intervals hold the true slope about 95% of the time.
import { fitModel } from "../../src/core/model/model";
import { parseOptions } from "../../src/core/settings/parse";
import { coefficientTable } from "../../src/tables/coefficients";
import { gridOf, tableOf } from "../support/cells";
import { resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const SLOPE = 2;
const TRIALS = 600;

/** Each makes a predictor and errors. */
const CONDITIONS = {
  even: ({ normal }) => ({ x: listOf(30, normal), error: listOf(30, normal) }),
  uneven({ normal }) {
    const x = listOf(250, normal);
    return { x, error: x.map((value) => value * normal()) };
  },
  grouped({ normal }) {
    const group = listOf(300, (i) => i % 60);
    const shared = (shocks = listOf(60, normal)) => group.map((g) => shocks[g] + normal());
    return { x: shared(), error: shared(), group };
  },
  crossed({ normal }) {
    const [group, period] = [listOf(900, (i) => i % 30), listOf(900, (i) => Math.floor(i / 30))];
    const shared = () => {
      const [byGroup, byPeriod] = [listOf(30, normal), listOf(30, normal)];
      return group.map((g, i) => byGroup[g] + byPeriod[period[i]] + normal());
    };
    return { x: shared(), error: shared(), group, period };
  },
  serial({ normal }) {
    const drifting = (last = normal()) => listOf(600, () => (last = 0.5 * last + normal()));
    return { x: drifting(), error: drifting() };
  },
};

function coverage(condition: string, options: string): number {
  const random = randomSource(42);
  const covered = listOf(TRIALS, () => {
    const { error, ...columns } = CONDITIONS[condition](random);
    const table = tableOf(gridOf({ y: columns.x.map((x, i) => SLOPE * x + error[i]), ...columns }));
    const [, { lower, upper }] = coefficientTable(fitModel(table, "y ~ x", parseOptions(options)));
    return lower < SLOPE && SLOPE < upper;
  });
  return covered.filter(Boolean).length / TRIALS;
}

// The share itself has a standard error of 0.009, and a sandwich falls a point or so short at these sizes.
test.each([
  ["se=classical", "even"],
  ["se=HC0", "uneven"],
  ["se=HC1", "uneven"],
  ["se=HC2", "uneven"],
  ["se=HC3", "uneven"],
  ["cluster=group", "grouped"],
  ["cluster=group, period", "crossed"],
  ["se=HAC", "serial"],
])("%s covers %s errors", (options, condition) => {
  const share = coverage(condition, options);
  expect(Math.abs(share - 0.95)).toBeLessThan(0.03);
});

test.each(["uneven", "grouped", "crossed", "serial"])("classical intervals fall short on %s errors", (condition) => {
  expect(coverage(condition, "")).toBeLessThan(0.9);
});

/** `draw` gives a row that ends in a range, and the truth. */
async function shareHeld(trials: number, draw): Promise<number> {
  const random = randomSource(42);
  let held = 0;
  for (let trial = 0; trial < trials; trial++) {
    const { row, truth } = await draw(random);
    held += Number(row.at(-2) < truth && truth < row.at(-1));
  }
  return held / trials;
}

test("the range of a part of a gap allows for chance in the groups' means", async () => {
  const share = await shareHeld(400, async ({ normal }) => {
    const group = listOf(80, (i) => i % 2);
    const x = group.map((side) => side / 2 + normal());
    const table = gridOf({ y: x.map((value, i) => SLOPE * value + group[i] + normal()), x, group });
    return { row: (await resultOf("GAP", "y ~ x", table, "group"))[2], truth: SLOPE / 2 };
  });
  expect(Math.abs(share - 0.95)).toBeLessThan(0.03);
});

test("the range of a contribution holds through an estimated carry-over and saturation", async () => {
  const share = await shareHeld(120, async ({ normal, uniform }) => {
    let stock = 0;
    const tv = listOf(100, () => (uniform() < 0.4 ? 0 : 100 * uniform()));
    const added = tv.map((spent) => (300 * (stock = spent + 0.5 * stock)) / (stock + 80));
    const table = gridOf({ y: added.map((part) => 1000 + part + 15 * normal()), tv });
    const [, row] = await resultOf("CONTRIBUTIONS", "y ~ {base} + {top} * saturate(carry(tv, {rate}), {half})", table);
    return { row, truth: added.reduce((a, b) => a + b) };
  });
  // The share itself has a standard error of 0.02.
  expect(Math.abs(share - 0.95)).toBeLessThan(0.05);
});
