// A remedy is fitted before it is offered.
import { serialOf } from "../../src/core/data/dates";
import { Analysis } from "../../src/findings/analysis";
import { seasons } from "../../src/findings/checks/seasons";
import { previewStages } from "../../src/report/preview";
import { near, resultOf } from "../support/functions";
import { madeUp, paneTable, preview, requestOf } from "./support";

const lineOf = (id, ...request) => preview(...request).trust.find((line) => line.id === id);
const labelsOf = ({ remedies }) => remedies.map(({ label }) => label);
const applied = (data, { request }, more?) => preview(data, request.formula, request.options, more);

describe("a hump", () => {
  const grid = madeUp(300, (random) => {
    const Age = 18 + 50 * random.uniform();
    return { Age, Income: 60_000 - 20 * (Age - 50) ** 2 + random.normal(0, 2000) };
  });
  const line = lineOf("curvature", grid, "Income ~ Age");

  test("is offered its curve, and no log that would leave the problem", () => {
    expect([line.verdict, labelsOf(line)]).toEqual(["problem", ["Add a curve in Age"]]);
  });

  test("says what that does to the error on unseen rows, as OLS.VALIDATE measures it", async () => {
    const errorOf = async (formula) => (await resultOf("VALIDATE", formula, grid)).find(([name]) => name === "RMSE")[2];
    const gain = 1 - (await errorOf("Income ~ Age + Age^2")) / (await errorOf("Income ~ Age"));
    expect(line.advice).toBe(`Add a curve in Age: errors on unseen rows would be ${Math.round(100 * gain)}% smaller.`);
  });
});

test("a bend is seen though another driver holds much of it", () => {
  const grid = madeUp(3000, (random) => {
    const Tenure = 1 + 70 * random.uniform() ** 2;
    const Charges = Tenure * random.normal(60, 15);
    return { Tenure, Charges, Left: Number(random.normal(1.5 - 0.7 * Math.log(Tenure), 1) > 0) };
  });
  const line = lineOf("curvature", grid, "Left ~ Tenure + Charges", "model=logit");
  expect(labelsOf(line)[0]).toBe("Use the log of Tenure");
});

describe("“Compare without that row”", () => {
  const rowAt = (random, at) => {
    const Area = at === 7 ? 900 : random.normal(0, 10);
    return { Name: `Flat ${at}`, Day: 45_000 + at, Area, Rent: at === 7 ? 90 : 100 + 2 * Area + random.normal() };
  };
  const table = paneTable(madeUp(60, rowAt), ["General", "yyyy-mm-dd"]);

  test.each([
    ["se=robust", {}, "Area", "900"],
    ["se=robust", { identifier: "Name" }, "Name", "Flat 7"],
    ["se=HAC; time=Day", {}, "Day", "2023-03-22"],
    ["model=arma; time=Day", {}, "Day", "2023-03-22"],
  ])("under %s and %j leaves out that row alone", (options, more, column, value) => {
    const { remedies } = lineOf("influence", table, "Rent ~ Area", options, more);
    const remedy = remedies.find(({ label }) => label === "Compare without that row");
    expect(remedy.request.options.where).toEqual([{ column, compare: "<>", value }]);
    const { rowsUsed, coefficients } = applied(table, remedy);
    expect([rowsUsed, Number(coefficients[1].estimate)]).toEqual([59, near(2, 1.5)]);
  });
});

test("the group of a gap is never left out or hidden", () => {
  const grid = madeUp(200, (random, at) => ({
    City: at < 2 ? "Ely" : "AB"[at % 2],
    x: random.normal(),
    y: random.normal(),
  }));
  expect(labelsOf(lineOf("rare", grid, "y ~ City + x"))).toEqual(["Leave out City"]);
  expect(labelsOf(lineOf("rare", grid, "y ~ City + x", "se=robust", { goal: { kind: "gap", group: "City" } }))).toEqual(
    [],
  );
});

test("leaving out the month keeps the trend of the same dates", () => {
  const grid = madeUp(96, (random, at) => ({
    Date: serialOf(2015 + Math.floor(at / 12), 1 + (at % 12), 1),
    Season: "ABCD"[Math.floor((at % 12) / 3)],
    y: at + 9 * Math.floor((at % 12) / 3) + random.normal(),
  }));
  const { remedies } = lineOf("overlap", paneTable(grid, ["yyyy-mm-dd"]), "y ~ Season + month(Date) + trend(Date)");
  expect(remedies.find(({ label }) => label === "Leave out the month").request.formula).toBe(
    "y ~ Season + trend(Date)",
  );
});

describe("few shops", () => {
  const grid = madeUp(180, (random, at) => {
    const [shop, Price] = [at % 6, random.normal(5, 1)];
    const Sales = 300 + 20 * shop - 40 * Price + random.normal(0, 10);
    return { Shop: `S${shop}`, Type: shop < 3 ? "Town" : "Country", Price, Sales, Won: Number(Sales > 150) };
  });

  test.each([
    ["Sales ~ Price", ["Compare each Shop with itself"]],
    ["Sales ~ Price*Shop", []],
    ["Sales ~ Price + Type", []],
  ])("in %s are offered no remedy that costs a term", (formula, labels) => {
    expect(labelsOf(lineOf("clusters", grid, formula, "cluster=Shop"))).toEqual(labels);
  });

  test("look no better for one more driver", () => {
    const verdictOn = (formula) => lineOf("clusters", grid, formula, "cluster=Shop; se=HC1").verdict;
    expect(["Sales ~ Price", "Sales ~ Price + Type"].map(verdictOn)).toEqual(["problem", "problem"]);
  });
});

describe("a series", () => {
  function monthly(swing, seed) {
    let error = 0;
    const rowAt = (random, at) => ({
      Month: serialOf(2020 + Math.floor(at / 12), 1 + (at % 12), 1),
      Price: random.normal(),
      Sales: 100 + swing * Math.sin((at * Math.PI) / 6) + (error = 0.8 * error + random.normal()),
    });
    return paneTable(madeUp(36, rowAt, seed), ["yyyy-mm-dd"]);
  }
  const SERIES = ["Sales ~ Price", "se=HAC; time=Month"];

  test("that only carries over is seldom taken for seasons", () => {
    const found = Array.from({ length: 60 }, (_, seed) =>
      seasons.run(new Analysis(monthly(0, seed), requestOf(...SERIES))),
    );
    expect(found.filter(Boolean).length).toBeLessThanOrEqual(2);
  });

  test("is led to the carry-over with its trend and seasons", () => {
    const [{ label, request }] = lineOf("time", monthly(12, 1), ...SERIES).remedies;
    expect(label).toBe("Allow for the carry-over, the trend and the month");
    expect(request).toEqual({
      formula: "Sales ~ Price + trend(Month) + month(Month)",
      options: { model: "arma", time: "Month" },
    });
  });
});

test("nobody is asked to judge feasible GLS", () => {
  const grid = madeUp(300, (random) => {
    const x = 10 * random.uniform();
    return { x, y: x + random.normal(0, 0.2 + x) };
  });
  expect(lineOf("spread", grid, "y ~ x")).toMatchObject({ verdict: "fine", advice: undefined, remedies: [] });
});

test("predictions that do not add up are a problem, which logs on both sides mend", () => {
  const grid = madeUp(150, (random) => {
    const Output = Math.exp(random.normal(6, 1.6));
    return { Output, Cost: Output ** 0.85 * Math.exp(random.normal(0, 0.2)) };
  });
  const line = lineOf("totals", grid, "ln(Cost) ~ Output");
  expect([line.verdict, line.why]).toEqual([
    "problem",
    expect.stringMatching(/^Predictions of Cost add up to .* for an actual/),
  ]);
  const remedy = line.remedies.find(({ request }) => request.formula === "ln(Cost) ~ ln(Output)");
  expect(applied(grid, remedy).trust.find(({ id }) => id === "totals").verdict).toBe("fine");
});

test("counts that vary widely are no typing error, and a typing error among them still is", () => {
  const counts = (typo) =>
    madeUp(100, (random, at) => {
      const Price = random.normal(5, 1);
      const Visits = random.count(20 * Math.exp(0.1 * Price + random.normal(0, 0.5)));
      return { Price, Visits: at === 9 ? typo * Visits : Visits };
    });
  const verdictOn = (typo) => lineOf("influence", counts(typo), "Visits ~ Price", "model=poisson").verdict;
  expect([1, 100].map(verdictOn)).toEqual(["fine", "problem"]);
});

test("the first preview has the coefficients and waits for no check", () => {
  const grid = madeUp(50, (random) => ({ x: random.normal(), y: random.normal() }));
  const [first, ...later] = previewStages(paneTable(grid), requestOf("y ~ x"));
  expect(first).toMatchObject({ coefficients: later.at(-1).coefficients, fit: [], trust: [], isComplete: false });
  expect(later.at(-1).isComplete).toBe(true);
});
