import fc from "fast-check";

import { advise } from "../../src/advice/advise";
import { searchModel } from "../../src/advice/search";
import { Sweep } from "../../src/advice/search/sweep";
import { unseenAfterSearch } from "../../src/advice/search/validation";
import { loadEstimators } from "../../src/core/estimators/registry";
import { fitModel } from "../../src/core/model/model";
import { denseOf } from "../../src/core/numeric/dense";
import { gram, scaled } from "../../src/core/numeric/kernels";
import { mean, sum } from "../../src/core/numeric/vectors";
import { formatOptions } from "../../src/core/options/format";
import { parseOptions } from "../../src/core/settings/parse";
import { unseenScores } from "../../src/tables/unseen/predictions";
import { tableOf } from "../support/cells";
import { resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

beforeAll(loadEstimators);

/** A made-up table, from a function that draws one row. */
function made(count, draw, seed = 1) {
  const random = randomSource(seed);
  const poisson = (expected) => {
    let events = 0;
    for (let time = -Math.log(random.uniform()); time < expected; time -= Math.log(random.uniform())) events++;
    return events;
  };
  const rows = listOf(count, (row) => draw({ ...random, poisson, row }));
  return [Object.keys(rows[0]), ...rows.map(Object.values)];
}

const advised = (formula, grid, options = "") => advise(tableOf(grid), formula, parseOptions(options)).request;

/** Calls a function on the advised model. */
function withAdvice(name, formula, grid, options, ...between) {
  const request = advised(formula, grid, options);
  return resultOf(name, request.formula, grid, ...between, formatOptions(request.options));
}

async function predicted(formula, grid, options = "", newRows = grid) {
  const [, ...rows] = await withAdvice("PREDICT", formula, grid, options, newRows, null);
  return rows.map(([value]) => value);
}

function searched(grid, changes = {}) {
  const [outcome, ...names] = grid[0];
  const task = { formula: `${outcome} ~ ${names.join(" + ")}`, options: {}, aim: "explain", declined: [] };
  return searchModel(tableOf(grid), { ...task, open: names, optional: names, ...changes });
}

const noise = (rows, columns, seed, signal = 0) =>
  made(
    rows,
    ({ normal }) => {
      const x = listOf(columns, normal);
      return { y: signal * (x[3] - x[7]) + normal(), ...Object.fromEntries(x.map((value, j) => [`x${j}`, value])) };
    },
    seed,
  );

describe("jobs that the defaults must get right", () => {
  test("every house is valued, its area is an amount, and its parcel number is no driver", async () => {
    const houses = made(400, ({ normal, uniform, row }) => {
      const area = 10 * Math.round(150 * Math.exp(0.35 * normal()));
      return {
        Parcel: [310e6, 325e6, 880e6][row % 3] + 10 * row,
        "Floor area": area,
        Frontage: uniform() < 0.15 ? null : 60 + 10 * normal(),
        Garage: uniform() < 0.08 ? null : ["Attached", "Detached"][row % 2],
        Roof: row < 3 ? `Odd ${row}` : ["Tile", "Slate"][(row >> 1) % 2],
        Price: 400 * area ** 0.8 * Math.exp(0.15 * normal()),
      };
    });
    const { formula, options } = advised("Price ~ .", houses);
    expect(formula).toBe("ln(Price) ~ ln([Floor area]) + Frontage + Garage + Roof");
    expect(options).toMatchObject({ blanks: "keep", merge: 5 });
    expect((await predicted("Price ~ .", houses)).filter(Number.isFinite)).toHaveLength(400);
  });

  const insured = made(60, ({ uniform, poisson, row }) => {
    const isOlder = row % 2 === 1;
    const Pool = (isOlder ? 900 : 150) * (0.2 + 2 * uniform());
    return { Losses: poisson(Pool * (isOlder ? 0.07 : 0.1)), Age: isOlder ? "Older" : "Younger", Pool };
  });

  test("a count is compared per unit of what it rises in step with, whatever the headers", async () => {
    const { formula, options } = advised("Losses ~ .", insured, "base=Age: Younger");
    expect([formula, options.model, options.exposure]).toEqual(["Losses ~ Age", "poisson", "Pool"]);
    const [, , [, older]] = await withAdvice("TABLE", "Losses ~ .", insured, "base=Age: Younger");
    expect(Math.exp(older)).toBeCloseTo(0.7, 1);
  });

  test("an exposure that was not ticked is only offered", () => {
    const { request, offers } = searched(insured, { formula: "Losses ~ Age", options: { model: "poisson" } });
    expect(request.options.exposure).toBeUndefined();
    expect(offers).toMatchObject([{ kind: "exposure", column: "Pool" }]);
  });

  test("a driver that a count rises with, but not in step, stays a driver", () => {
    const grid = made(400, ({ uniform, poisson }) => {
      const Spend = 1 + 30 * uniform();
      return { Calls: poisson(2 * Math.sqrt(Spend)), Spend };
    });
    expect(searched(grid).request).toEqual({ formula: "Calls ~ ln(Spend)", options: { model: "poisson" } });
  });

  test("tenure takes the log, and the total paid, which is made of it, then shows nothing", async () => {
    const customers = made(3000, ({ uniform }) => {
      const [Tenure, Monthly] = [1 + Math.floor(70 * uniform() ** 2), 40 + 40 * uniform()];
      const odds = Math.exp(-0.5 - 0.9 * Math.log(Tenure) + 0.02 * Monthly);
      return { Left: uniform() < odds / (1 + odds) ? "Yes" : "No", Tenure, Monthly, Paid: Tenure * Monthly };
    });
    expect(advised("Left ~ .", customers).formula).toBe("Left ~ ln(Tenure) + Monthly + Paid");
    const [, [, , , p]] = await withAdvice("FTEST", "Left ~ .", customers, "", "Paid");
    expect(p).toBeGreaterThan(0.05);
  });

  test("a cost takes logs on both sides, and its predictions add up to within a tenth", async () => {
    const plants = made(150, ({ normal }) => {
      const Output = 500 * Math.exp(1.5 * normal());
      return { Cost: 0.1 * Output ** 0.85 * Math.exp(0.2 * normal()), Output };
    });
    expect(advised("Cost ~ .", plants).formula).toBe("ln(Cost) ~ ln(Output)");
    const actual = sum(plants.slice(1).map(([cost]) => cost));
    expect(Math.abs(sum(await predicted("Cost ~ .", plants)) / actual - 1)).toBeLessThan(0.1);
  });

  test("a log whose predictions would not add up gives way to a model of the mean", () => {
    const grid = made(2000, ({ normal, row }) => ({
      Cost: Math.exp(row % 2 ? 0.1 * normal() : 3 + 1.2 * normal()),
      Kind: row % 2 ? "Steady" : "Erratic",
    }));
    expect(searched(grid).decisions.at(-1)).toMatchObject({ scale: "gamma", total: expect.closeTo(1, 2) });
  });

  test("offers numbered 1, 2 and 3 are compared, and not counted", () => {
    const grid = made(90, ({ normal, row }) => ({ Sales: [58, 47, 55][row % 3] + normal(), Offer: 1 + (row % 3) }));
    expect(advised("Sales ~ .", grid).options.categories).toEqual(["Offer"]);
  });

  test("an amount that piles up at 0 needs no limit once only the rows above 0 are kept", () => {
    const grid = made(300, ({ normal }) => {
      const Age = 45 + 10 * normal();
      return { Paid: Math.max(0, 20 * (Age - 45) + 400 * normal()), Age };
    });
    expect(advised("Paid ~ Age", grid).options).toMatchObject({ model: "tobit", lower: 0 });
    const { model, lower } = advised("Paid ~ Age", grid, "where=Paid > 0").options;
    expect([model === "tobit", lower]).toEqual([false, undefined]);
  });
});

describe("the outcome's model", () => {
  const RATINGS = ["Very dissatisfied", "Dissatisfied", "Neither", "Somewhat satisfied", "Very satisfied"];

  test.each([
    ["a plain amount", ({ normal }, x) => 100 + 5 * x + normal(), { model: "ols" }],
    ["a count", ({ poisson }, x) => poisson(Math.exp(0.5 * x)), { model: "poisson" }],
    ["a wide count", ({ poisson, normal }, x) => poisson(Math.exp(0.5 * x + normal())), { model: "negbin" }],
    ["a share", ({ normal }, x) => 1 / (1 + Math.exp(-3 * x - 0.5 * normal())), { model: "logit" }],
    ["ranks", ({ row }) => RATINGS[(3 * row) % 5], { model: "ordered", order: RATINGS }],
    ["names", ({ row }) => ["Low", "Red", "High"][row % 3], { model: "multinomial" }],
  ])("for %s", (_, outcome, options) => {
    const grid = made(500, (random) => {
      const x = random.normal();
      return { y: outcome(random, x), x };
    });
    expect(searched(grid).request.options).toEqual(options);
  });
});

describe("shapes", () => {
  const shaped = (effect, count = 300, valueOf = (random) => 1 + 49 * random.uniform()) =>
    made(count, (random) => {
      const x = valueOf(random);
      return { y: effect(x) + random.normal() - 100, x };
    });

  test.each([
    ["x", shaped((x) => 0.2 * x)],
    ["ln(x)", shaped((x) => 3 * Math.log(x))],
    ["x + x^2", shaped((x) => (x - 25) ** 2 / 100)],
    [
      "ln(x + 1)",
      shaped(
        (x) => 3 * Math.log(x + 1),
        300,
        ({ row }) => row % 40,
      ),
    ],
    [
      "cat(x)",
      shaped(
        (x) => 3 * (x % 2),
        300,
        ({ row }) => row % 5,
      ),
    ],
  ])("finds %s", (terms, grid) => {
    expect(searched(grid).request.formula).toBe(`y ~ ${terms}`);
  });

  test("what was given, is not open or was declined stays as it is", () => {
    const grid = shaped((x) => 3 * Math.log(x));
    const tasks = [{ formula: "y ~ sqrt(x)" }, { open: [] }, { declined: ["shape x"] }];
    expect(tasks.map((task) => searched(grid, task).request.formula)).toEqual(["y ~ sqrt(x)", "y ~ x", "y ~ x"]);
  });

  test("one far row does not make a curve", () => {
    const grid = [...shaped((x) => 0.2 * x, 40), [-110, 80]];
    expect(searched(grid).request.formula).not.toContain("^2");
  });

  test("a row that waits for its prediction keeps a log from being taken of a negative number", () => {
    expect(searched([...shaped((x) => 3 * Math.log(x)), [null, -2]]).request.formula).not.toContain("ln");
  });

  test("are judged within absorbed groups", () => {
    const grid = made(300, ({ normal, uniform, row }) => {
      const x = 1 + 30 * uniform() ** 2 + (row % 30);
      return { y: 3 * Math.log(x) - 9 * (row % 30) + 0.3 * normal(), x, Shop: `S${row % 30}` };
    });
    expect(searched(grid, { formula: "y ~ x", options: parseOptions("absorb=Shop") }).request.formula).toBe(
      "y ~ ln(x)",
    );
  });

  test("on noise that fans out, few are found", () => {
    const draw = ({ normal, uniform }) => {
      const x = Math.exp(normal());
      return { y: x * normal(), x, z: 1 + uniform() };
    };
    const found = listOf(100, (seed) => searched(made(80, draw, seed)).request.formula !== "y ~ x + z");
    expect(sum(found.map(Number))).toBeLessThanOrEqual(5);
  });
});

describe("to predict", () => {
  test("a new row may have a blank, a new level or a 0 under a log", async () => {
    const grid = made(200, ({ normal, row }) => {
      const Visits = 1 + (row % 37);
      return { Spend: 3 * Math.log(Visits) + 0.2 * normal(), Visits, Town: ["Ayr", "Ely"][row % 2] };
    });
    const newRows = [
      ["Visits", "Town"],
      [0, "Ayr"],
      [null, "Ely"],
      [5, "Rye"],
    ];
    expect(advised("Spend ~ .", grid, "goal=predict").formula).toContain("ln(");
    expect((await predicted("Spend ~ .", grid, "goal=predict", newRows)).filter(Number.isFinite)).toHaveLength(3);
  });

  test("orders out of visits are predicted as orders, not as a share", async () => {
    const grid = made(90, ({ uniform, row }) => {
      const Visits = 50 + Math.floor(900 * uniform());
      return { Orders: sum(listOf(Visits, () => Number(uniform() < 0.35))), Visits, Arm: "AB"[row % 2] };
    });
    const actual = sum(grid.slice(1).map(([orders]) => orders));
    expect(sum(await predicted("Orders ~ .", grid, "goal=predict")) / actual).toBeCloseTo(1, 2);
  });

  test("a yes or no is predicted though its one blank and its rarest levels each have one outcome", async () => {
    const grid = made(300, ({ normal, uniform, row }) => ({
      Left: row >= 8 && uniform() < 0.4 ? "Yes" : "No",
      Pay: row === 0 ? null : 50 + normal(),
      Team: row < 8 ? "Tiny" : row < 20 ? "Small" : ["North", "South"][row % 2],
    }));
    expect(advised("Left ~ .", grid, "goal=predict").formula).toContain("Team");
    expect((await predicted("Left ~ .", grid, "goal=predict")).filter(Number.isFinite)).toHaveLength(300);
  });
});

describe("a wide table", () => {
  test("is offered a shortlist, and given one where the rows cannot measure it all", () => {
    const shortlist = [{ kind: "shortlist", columns: ["x3", "x7"] }];
    expect(searched(noise(300, 30, 1, 1)).offers).toMatchObject(shortlist);
    expect(searched(noise(100, 400, 1, 1)).request.formula).toBe("y ~ x3 + x7");
  });

  test("of noise seldom has a driver on its shortlist", () => {
    const isListed = (seed) => searched(noise(60, 50, seed)).decisions.at(-1).columns.length > 0;
    expect(sum(listOf(40, isListed).map(Number))).toBeLessThanOrEqual(3);
  });

  test("of noise is not flattered by a validation that repeats the search", () => {
    const errorOf = ({ actual, predicted: [values] }) => mean(actual.map((y, i) => (y - values[i]) ** 2));
    const errors = listOf(12, (seed) => {
      const grid = noise(60, 25, seed);
      const { formula, options, search } = advised("y ~ .", grid, "goal=predict");
      const model = fitModel(tableOf(grid), formula, options);
      return [unseenScores(model), unseenAfterSearch(model, search)].map(errorOf);
    });
    // No model of noise can miss by less than its variance of 1.
    const [flattered, honest] = [0, 1].map((at) => sum(errors.map((pair) => pair[at])) / errors.length);
    expect(flattered).toBeLessThan(0.95);
    expect(honest).toBeGreaterThan(1);
  });
});

test("a column swept in and out again leaves the same regression, and a change is foreseen as it turns out", () => {
  const holds = (seed) => {
    const { normal } = randomSource(seed);
    const columns = listOf(5, () => Float64Array.from(listOf(20, normal)));
    const [direct, roundabout] = [0, 1].map(() => new Sweep(denseOf(gram(scaled(columns)))));
    for (const column of [1, 4]) direct.toggle(column);
    for (const column of [3, 1, 2]) roundabout.toggle(column);
    const { rss, added } = roundabout.foresee([2, 3], [4]);
    for (const column of [2, 4, 3]) roundabout.toggle(column);
    expect([rss, added, roundabout.at(0, 0), roundabout.at(1, 0)]).toEqual(
      [direct.at(0, 0), -1, direct.at(0, 0), direct.at(1, 0)].map((value) => expect.closeTo(value, 9)),
    );
  };
  fc.assert(fc.property(fc.nat(), holds), { seed: 3, numRuns: 30 });
});
