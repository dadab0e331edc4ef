// A wide category takes its own way through the arithmetic. Absorbing it is another, which is checked against R.
import { sum } from "../../src/core/numeric/vectors";
import { madeUp, report } from "../report/support";
import { near, nearGrid, resultOf } from "../support/functions";

const grid = madeUp(900, (random, at) => {
  const [shop, week] = [at < 120 ? at % 60 : Math.floor(60 * random.uniform()), at % 7];
  const [a, b] = [random.normal(Math.sin(shop), 1), random.normal()];
  const index = 0.3 * a - 0.2 * b + 0.5 * Math.cos(shop) + week / 10;
  return {
    y: index + random.normal(),
    count: random.count(Math.exp(2 + index)),
    a,
    b,
    shop: `S${shop}`,
    week: `W${week}`,
  };
});
const rowsFor = async (name, formula, options, labels = ["a", "b"]) =>
  (await resultOf(name, formula, grid, options))
    .filter(([label]) => labels.includes(label))
    .map((row) => row.slice(0, 3));

test.each([
  ["y", "se=classical"],
  ["y", "se=HC3"],
  ["count", "model=poisson; se=classical"],
])("the slopes of %s with %s are those of absorbing it", async (outcome, options) => {
  const absorbed = await rowsFor("TABLE", `${outcome} ~ a + b`, `absorb=shop; ${options}`);
  expect(await rowsFor("TABLE", `${outcome} ~ a + shop + b`, options)).toEqual(nearGrid(absorbed, 7));
});

test("each level's effect on a count is the change in the mean prediction", async () => {
  const formula = "count ~ a + shop";
  const meanAt = async (shop) => {
    const rows = [["a", "shop"], ...grid.slice(1).map((row) => [row[2], shop])];
    return sum((await resultOf("PREDICT", formula, grid, rows, null, "model=poisson")).flat().slice(-900)) / 900;
  };
  const [[, effect]] = await rowsFor("EFFECTS", formula, "model=poisson", ["shop: S41"]);
  expect(effect).toEqual(near((await meanAt("S41")) - (await meanAt("S0"))));
});

test("its share of what is explained is its gain, averaged over both orders", async () => {
  const r2 = async (terms) => (await resultOf("STATS", `y ~ ${terms}`, grid, "r2"))[0][0];
  const part = ((await r2("shop")) + (await r2("a + shop")) - (await r2("a"))) / 2;
  const [, ...rows] = await resultOf("IMPORTANCE", "y ~ shop + a", grid);
  expect(rows.map(([name]) => name)).toEqual(["shop", "a"]);
  expect(rows[0][1]).toEqual(near(part));
});

test("its median is each level's own", async () => {
  const odd = madeUp(60 * 5, (random, at) => ({ y: random.normal(), shop: `S${at % 60}` }));
  const medianOf = (shop) => odd.flatMap(([y, own]) => (own === shop ? y : [])).sort((a, b) => a - b)[2];
  const table = await resultOf("TABLE", "y ~ shop", odd, "model=quantile");
  expect(table.find(([term]) => term === "shop: S17")[1]).toEqual(near(medianOf("S17") - medianOf("S0")));
});

describe("two absorbed columns", () => {
  const [LISTED, ABSORBED] = [
    ["y ~ a + b + shop + week", null],
    ["y ~ a + b", "absorb=week, shop"],
  ];

  test.each(["TABLE", "EFFECTS"])("%s lists neither, and has the figures of listing both", async (name) => {
    const [, ...rows] = await resultOf(name, ABSORBED[0], grid, ABSORBED[1]);
    expect(rows.map((row) => row.slice(0, 3))).toEqual(nearGrid(await rowsFor(name, LISTED[0], null)));
  });

  test("predict as listing both does, and stay out of a report's findings", async () => {
    const [listed, absorbed] = await Promise.all(
      [LISTED, ABSORBED].map(([formula, options]) =>
        resultOf("PREDICT", formula, grid, grid.slice(0, 9), "prediction", options),
      ),
    );
    expect(absorbed).toEqual(nearGrid(listed));
    expect(report(grid, ...ABSORBED).sentences.join()).not.toMatch(/[SW]\d/);
  });
});
