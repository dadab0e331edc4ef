import { Analysis } from "../../src/findings/analysis";
import { curvature } from "../../src/findings/checks/curvature";
import { madeUp, paneTable, preview, requestOf } from "./support";

const flagged = ({ trust }) => trust.filter(({ verdict }) => verdict !== "fine").map(({ id }) => id);

const healthy = (random, at) => {
  const [a, b] = [random.normal(10, 2), random.normal(5, 1)];
  return {
    t: at + 1,
    a,
    b,
    Region: ["East", "North", "West"][at % 3],
    y: 50 + 2 * a - 3 * b + (at % 3) + random.normal(0, 2),
  };
};

describe("well-behaved data", () => {
  test("is quiet at 50 rows, but for the false alarms that five checks at 1% must give", () => {
    const alarms = Array.from({ length: 100 }, (_, seed) =>
      flagged(preview(madeUp(50, healthy, seed), "y ~ a + b + Region", "se=HAC; time=t")),
    );
    expect(alarms.filter((ids) => ids.length > 0).length).toBeLessThanOrEqual(8);
  });

  test("is quiet at 100,000 rows, even with faults that a test can find but that are too small to matter", () => {
    let carried = 0;
    const grid = madeUp(100_000, (random, at) => {
      const row = healthy(random, at);
      carried = 0.05 * carried + random.normal(0, 1 + 0.02 * row.a);
      return { ...row, y: row.y + carried + 0.02 * (row.a - 10) ** 2 };
    });
    const { trust } = preview(grid, "y ~ a + b + Region", "time=t");
    expect(trust.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual(
      ["rows", "overlap", "spread", "curvature", "time", "influence", "rare"].map((id) => `${id} fine`),
    );
  });
});

/** Healthy rows, with what `change` gives laid over them. */
const planted = (change, rows = 300) =>
  madeUp(rows, (random, at) => {
    const row = healthy(random, at);
    return { ...row, ...change(row, random, at) };
  });

function carriedOver(rho) {
  let error = 0;
  return ({ a }, random) => ({ y: 2 * a + (error = rho * error + random.normal()) });
}

const FAULTS = [
  [
    "spread",
    "counts that vary too much",
    planted((_, random) => ({ y: 4 * random.count(3) })),
    "y ~ a + b",
    "model=poisson; se=classical",
    1,
  ],
  [
    "overlap",
    "a near copy",
    planted(({ a }, random) => ({ c: a + random.normal(0, 0.2) })),
    "y ~ a + b + c",
    "se=robust",
    2,
  ],
  ["overlap", "an exact copy", planted(({ a }) => ({ c: 2 * a })), "y ~ a + b + c", "se=robust", 1],
  [
    "spread",
    "a mild funnel under classical errors",
    planted(({ a }, random) => ({ y: a + random.normal(0, a / 5) }), 2000),
    "y ~ a + b",
    "",
    1,
  ],
  [
    "curvature",
    "a square",
    planted(({ a, y }) => ({ y: y - 0.25 * (a - 10) ** 2 - 70 })),
    "y ~ a + b + Region",
    "se=robust",
    1,
  ],
  ["time", "a mild carry-over", planted(carriedOver(0.35)), "y ~ a + b", "se=robust; time=t", 2],
  ["time", "a strong carry-over", planted(carriedOver(0.8)), "y ~ a + b", "se=HAC; time=t", 1],
  [
    "influence",
    "a typing error",
    planted(({ y }, _, at) => ({ y: at === 40 ? 10 * y : y })),
    "y ~ a + b + Region",
    "se=robust",
    1,
  ],
  [
    "clusters",
    "few groups",
    planted((_, __, at) => ({ Store: `S${at % 5}` })),
    "y ~ a + b + Region",
    "cluster=Store",
    1,
  ],
  [
    "clusters",
    "a panel without clusters",
    planted((_, __, at) => ({ Store: `S${at % 50}` })),
    "y ~ a + b + Region",
    "se=robust; panel=Store",
    1,
  ],
  [
    "rare",
    "rare levels",
    planted(({ Region }, _, at) => ({ Region: at < 6 ? `Isle ${at % 3}` : Region })),
    "y ~ a + b + Region",
    "se=robust",
    2,
  ],
  [
    "missing",
    "a column with gaps",
    planted(({ b }, _, at) => ({ b: at % 2 ? null : b })),
    "y ~ a + b + Region",
    "se=robust",
    1,
  ],
  [
    "chances",
    "impossible chances",
    planted(({ a }, random) => ({ y: Number(a + random.normal(0, 3) > 10) }), 600),
    "y ~ a + b",
    "se=robust",
    1,
  ],
];

describe.each(FAULTS)("the line %s, for %s", (id, _, grid, formula, options, cures) => {
  const table = paneTable(grid);
  const before = preview(table, formula, options);

  test("lights, and no other does", () => expect(flagged(before)).toEqual([id]));

  test("is cured by its remedies", () => {
    const { remedies, advice } = before.trust.find((line) => line.id === id);
    expect(advice).toBeTruthy();
    expect(remedies.length).toBeGreaterThanOrEqual(cures);
    for (const { request } of remedies.slice(0, cures))
      expect(flagged(preview(table, request.formula, request.options))).not.toContain(id);
  });
});

const lineOf = (id, ...request) => preview(...request).trust.find((line) => line.id === id);

test("the remedies beyond least squares are median regression and ARMA errors", () => {
  const modelsFor = (name) => {
    const [id, , ...request] = FAULTS.find((fault) => fault[1] === name);
    return lineOf(id, ...request.slice(0, 3)).remedies.map(({ request }) => request.options.model);
  };
  expect(modelsFor("a typing error")).toContain("quantile");
  expect(modelsFor("a strong carry-over")).toEqual(["arma"]);
});

test("an outcome that grows in percentages is offered its log, which cures it", () => {
  const grid = planted(({ a }, random) => ({ y: Math.exp(0.2 * a + random.normal(0, 0.3)) }));
  const [{ request }] = lineOf("spread", grid, "y ~ a + b").remedies;
  expect(request.formula).toBe("ln(y) ~ a + b");
  expect(flagged(preview(grid, request.formula, request.options))).toEqual([]);
});

test("a log whose spread differs by row cannot be trusted in its own units, and a Poisson model can", () => {
  const grid = planted(
    ({ a }, random) => ({ y: Math.ceil(Math.exp(a / 2 + random.normal(0, a > 10 ? 1.2 : 0.1))) }),
    3000,
  );
  const { verdict, why, remedies } = lineOf("totals", grid, "ln(y) ~ a");
  expect([verdict, why]).toEqual([
    "look",
    expect.stringMatching(/^Predictions of y add up to 1\.1\d million, for an actual 1\.4/),
  ]);
  expect(remedies[0].request).toMatchObject({ formula: "y ~ a", options: { model: "poisson" } });
  expect(flagged(preview(grid, "y ~ a", remedies[0].request.options))).not.toContain("totals");
});

test("too few rows, or too few of the rarer outcome, are a problem", () => {
  expect(lineOf("rows", madeUp(9, healthy), "y ~ a + b + Region").verdict).toBe("problem");
  const rare = planted((_, __, at) => ({ y: Number(at % 60 === 0) }));
  expect(lineOf("rows", rare, "y ~ a + b", "model=logit")).toMatchObject({
    verdict: "problem",
    why: expect.stringContaining("5 are “1”"),
  });
});

test("a pilot in two of forty stores is flagged, though there are enough stores", () => {
  const grid = planted((_, __, at) => ({ Store: at % 40, Pilot: at % 40 < 2 ? "Yes" : "No" }), 400);
  expect(lineOf("clusters", grid, "y ~ a + Pilot", "cluster=Store")).toMatchObject({
    verdict: "problem",
    why: expect.stringContaining("Only 2 of them"),
  });
});

test("rows in no order are not checked for carry-over, and a square is not overlap", () => {
  const { trust } = preview(planted(carriedOver(0.8)), "y ~ a + a^2 + a:b + b");
  expect(trust.map(({ id }) => id)).not.toContain("time");
  expect(trust.find(({ id }) => id === "overlap").verdict).toBe("fine");
});

test("weak instruments are a problem", () => {
  const grid = planted((_, random) => ({ z: random.normal() }));
  expect(lineOf("instruments", grid, "y ~ a + b", "endogenous=a; instruments=z").verdict).toBe("problem");
});

test("a row far out in a driver is offered that driver's log, since median regression would not resist it", () => {
  const grid = planted(({ a }, random, at) => {
    const b = at === 7 ? 900 : Math.exp(random.normal(2, 0.8));
    return { b, y: a + 5 * Math.log(b) + random.normal() };
  });
  const { why, remedies } = lineOf("influence", grid, "y ~ a + b");
  expect(why).toContain("row 9, which lies far out in b");
  expect(remedies.map(({ request }) => request.formula)).toEqual(["y ~ a + ln(b)", "y ~ a + b"]);
  expect(flagged(preview(grid, "y ~ a + ln(b)"))).toEqual([]);
  expect(lineOf("influence", grid, "y ~ a + b", "model=quantile").verdict).toBe("look");
});

describe("seasons", () => {
  const monthly = (swing, seed = 1) =>
    madeUp(
      36,
      (random, at) => ({
        Month: new Date(Date.UTC(2022, at, 1)).toISOString().slice(0, 10),
        Sales: 1000 + 12 * at + swing * Math.sin((at * Math.PI) / 6) + random.normal(0, 20),
      }),
      seed,
    );
  const seasonsOf = (grid, formula, options = "se=HAC; time=Month") =>
    preview(grid, formula, options).trust.find(({ id }) => id === "seasons");

  test("that a trend misses are found, and the button cures it", () => {
    const { verdict, remedies } = seasonsOf(monthly(150), "Sales ~ trend(Month)");
    const [{ request }] = remedies;
    expect([verdict, request.formula]).toEqual(["problem", "Sales ~ trend(Month) + month(Month)"]);
    expect(flagged(preview(monthly(150), request.formula, "se=HAC; time=Month"))).toEqual(["rows"]);
  });

  test("are seldom found where there are none", () => {
    const found = Array.from({ length: 100 }, (_, seed) => seasonsOf(monthly(0, seed), "Sales ~ trend(Month)"));
    expect(found.filter(Boolean).length).toBeLessThanOrEqual(2);
  });

  test("include the days of the week", () => {
    const daily = madeUp(70, (random, at) => ({
      Day: new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10),
      Sales: 100 + (at % 7 > 4 ? 40 : 0) + random.normal(0, 10),
    }));
    expect(seasonsOf(daily, "Sales ~ trend(Day)", "se=HAC; time=Day").why).toContain("day of the week");
  });
});

test("a finding is plain data, with its remedies as tagged changes", () => {
  const table = paneTable(planted(({ a, y }) => ({ y: y - 0.25 * (a - 10) ** 2 - 70 })));
  const finding = curvature.run(new Analysis(table, requestOf("y ~ a + b")));
  expect(JSON.parse(JSON.stringify(finding))).toEqual(finding);
  expect(finding).toMatchObject({
    found: "bend",
    remedies: [
      { kind: "logDrivers", columns: ["a"] },
      { kind: "addCurve", request: { formula: "y ~ a + b + a^2", options: { se: "robust" } } },
    ],
  });
});

test("gaps are rows that cannot be used, and not rows that were filtered out, whatever their label says", () => {
  const grid = planted(({ b }, _, at) => ({ b: at % 2 ? 0 : b, Note: at % 2 ? "Form is missing" : "Filed" }));
  expect(lineOf("missing", grid, "y ~ a + ln(b)", "invalid=drop")).toMatchObject({
    why: expect.stringMatching(/^50% of the rows .* ln\(b\) is not defined/),
    remedies: [],
  });
  expect(lineOf("missing", grid, "y ~ a", { where: [{ column: "Note", value: "Form is missing" }] })).toBeUndefined();
});
