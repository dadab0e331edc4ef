import fc from "fast-check";
import { loadEstimators } from "../../src/core/estimators/registry";
import { fitModel } from "../../src/core/model/model";
import { parseOptions } from "../../src/core/settings/parse";
import { measuresOf } from "../../src/tables/unseen/measures";
import { unseenScores } from "../../src/tables/unseen/predictions";
import { refitted } from "../../src/tables/unseen/refit";
import R from "../reference/answers.json";
import { gridOf, tableOf } from "../support/cells";
import { near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

beforeAll(loadEstimators);

const ROWS = gridOf(R.data);
const modelOf = (columns, formula, options = "") => fitModel(tableOf(gridOf(columns)), formula, parseOptions(options));
const unseenOf = (...given: [object, string, string?]) => [...unseenScores(modelOf(...given)).predicted[0]];

test.each(R.validations)("OLS.VALIDATE equals R's refits: $formula | $options", async (expected) => {
  const [header, ...rows] = await resultOf("VALIDATE", expected.formula, ROWS, expected.options);
  expect(header).toEqual(["Measure", "Fitted rows", "Unseen rows"]);
  expect([1, 2].map((at) => rows.map((row) => row[at]))).toEqual(nearGrid([expected.fitted, expected.unseen], 7));
});

test("OLS.GAINS equals R's, and is for yes/no outcomes", async () => {
  expect((await resultOf("GAINS", "yes ~ a + b", ROWS, "model=logit")).slice(1)).toEqual(nearGrid(R.gains));
  expect(await refusalOf("GAINS", "y ~ a", ROWS)).toContain("yes/no");
});

test.each([
  ["VALIDATE", "ln(y) ~ a + g", ""],
  ["VALIDATE", "g ~ a", "model=multinomial"],
  ["GAINS", "yes ~ a + b", "model=probit"],
])("OLS.%s of %s with counts= equals the expanded table's", async (name, formula, options) => {
  const [header, ...rows] = ROWS;
  const expanded = [header, ...rows.flatMap((row) => Array(row[header.indexOf("count")]).fill(row))];
  expect(await resultOf(name, formula, ROWS, `${options}; counts=count`)).toEqual(
    nearGrid(await resultOf(name, formula, expanded, options), 7),
  );
});

test("the gains of events out of trials end at their totals", async () => {
  const table = gridOf({ ...R.data, trials: R.data.count.map((count) => count + 3) });
  const total = R.data.count.reduce((a, b) => a + b);
  const gains = await resultOf("GAINS", "count ~ a", table, "model=logit; trials=trials");
  expect(gains.at(-1)).toEqual(nearGrid([[1, total + 3 * R.data.count.length, total, 1, 1]])[0]);
});

test("the triangles give what refitting gives, with rare levels and one-off events too", () => {
  const options = fc.constantFrom("", "weights=w", "cluster=g", "time=t; folds=5", "folds=3");
  const formula = fc.constantFrom("y ~ x + g + once", "sqrt(y) ~ x*g", "ln(y) ~ x + x^2 + g - 1");
  const agree = (seed, written, chosen) => {
    const { uniform, normal } = randomSource(seed);
    const column = (valueAt) => listOf(60, valueAt);
    const columns = {
      y: column(() => Math.exp(normal())),
      x: column(() => 100 + normal()),
      g: column((i) => (i === 7 ? "a" : i === 52 ? "z" : "bcd"[i % 3])),
      once: column((i) => +(i === 44)),
      w: column(() => 0.5 + uniform()),
      t: column((i) => i + 1),
    };
    const model = modelOf(columns, written, chosen);
    const [refits] = unseenScores(model, { procedure: (allowed) => refitted(model, allowed) }).predicted;
    const [quick] = unseenScores(model).predicted;
    expect([...quick]).toEqual(Array.from(refits, (value) => (Number.isNaN(value) ? NaN : near(value, 6))));
  };
  fc.assert(fc.property(fc.nat(), formula, options, agree), { seed: 3, numRuns: 25 });
});

test.each(["", "base=g: lone", "absorb=g"])("a level that a fold never saw gets the others' average: %s", (options) => {
  const columns = { y: [50, 1, 3, 10, 12, 14], g: ["lone", "a", "a", "b", "b", "b"], x: [0, 1, 1, 2, 2, 2] };
  expect(unseenOf(columns, options.startsWith("absorb") ? "y ~ x" : "y ~ g", options)[0]).toEqual(near(8));
});

test("a level whose only event is held out does not cost its fold", () => {
  const g = R.data.g.map((level, at) => (at < 4 ? "rare" : level));
  const yes = R.data.yes.map((value, at) => (at < 4 ? +(at === 0) : value));
  expect(unseenOf({ ...R.data, g, yes }, "yes ~ a + g", "model=logit").every((p) => p > 0 && p < 1)).toBe(true);
});

test("no row's outcome moves its own prediction, nor in a series an earlier one", () => {
  const at = R.data.t.indexOf(70);
  const changed = { ...R.data, y: R.data.y.with(at, 90) };
  for (const options of ["", "model=gamma", "model=ridge", "model=quantile"]) {
    expect(unseenOf(changed, "y ~ a + g", options)[at]).toEqual(near(unseenOf(R.data, "y ~ a + g", options)[at], 7));
  }
  for (const options of ["time=t", "time=t; model=prais"]) {
    const [before, after] = [R.data, changed].map((columns) => unseenOf(columns, "y ~ a", options).slice(42, 70));
    expect(after).toEqual(nearGrid([before])[0]);
  }
});

test("a search that is run again on each fold does not flatter itself", () => {
  const { normal } = randomSource(5);
  const noise = Object.fromEntries(listOf(60, (j) => [`x${j}`, listOf(40, normal)]));
  const table = tableOf(gridOf({ y: listOf(40, normal), ...noise }));
  const procedure = (allowed?) => {
    const rssOf = (name) => fitModel(table, `y ~ ${name}`, {}, { allowed }).fit.leastSquares.rss;
    const best = Object.keys(noise)
      .map((name) => ({ name, rss: rssOf(name) }))
      .sort((a, b) => a.rss - b.rss);
    return fitModel(
      table,
      `y ~ ${best
        .slice(0, 4)
        .map(({ name }) => name)
        .join(" + ")}`,
      {},
      { allowed },
    );
  };
  const model = procedure();
  expect(measuresOf(model, unseenScores(model)).r2).toBeGreaterThan(0.1);
  expect(measuresOf(model, unseenScores(model, { procedure })).r2).toBeLessThan(0);
  expect(measuresOf(model, unseenScores(model, { procedure, enoughRows: 7 })).rows).toBe(8);
});

test("a series too short to hold any period out is refused", async () => {
  expect(await refusalOf("VALIDATE", "y ~ a + b", ROWS.slice(0, 6), "time=t")).toContain("too few");
});
