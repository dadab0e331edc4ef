import { gridOf } from "../support/cells";
import { columnOf, MISSING, near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const { normal } = randomSource(4);
const column = (valueAt) => listOf(30, valueAt);
const DATA = {
  Sales: column(() => 9 + normal()),
  time: column(normal),
  Region: column((i) => ["East", "North", "West"][i % 3]),
  Size: column((i) => 1 + (i % 4)),
};
const ROWS = gridOf(DATA);
const [Y, X] = [ROWS.map((row) => row.slice(0, 1)), ROWS.map((row) => row.slice(1))];
const FORMULA = "Sales ~ time + Region";

test("two ranges are the formula of all their columns, less those that options use", async () => {
  expect(await resultOf("TABLE", Y, X, "weights=Size")).toEqual(await resultOf("TABLE", FORMULA, ROWS, "weights=size"));
  expect((await resultOf("SUMMARY", Y, X, "weights=Size")).slice(-2)).toEqual([
    ["Base level", "Region: East"],
    ["Used by the options", "Size"],
  ]);
});

test("options may be a range, with a header and values left empty", async () => {
  const range = [
    ["Option", "Value"],
    ["SE", "robust"],
    ["weights", null],
    [null, null],
    ["level", 0.9],
    ["intercept", true],
  ];
  expect(await resultOf("TABLE", Y, X, range)).toEqual(await resultOf("TABLE", Y, X, "se=HC3; level=0.9"));
});

test("terms may be named loosely, and several at once", async () => {
  const all = await resultOf("COEF", "Sales ~ time*Region", ROWS);
  expect(
    await resultOf("COEF", "Sales ~ time*Region", ROWS, columnOf(["region:west", "[Region: North * TIME]"])),
  ).toEqual([all[3], all[4]]);
});

test("cluster labels may be a range or a column's name", async () => {
  const expected = await resultOf("STDERR", FORMULA, ROWS, null, "cluster=Size");
  expect(await resultOf("ROBUSTSE", FORMULA, ROWS, "cluster", columnOf(DATA.Size))).toEqual(expected);
  expect(await resultOf("ROBUSTSE", FORMULA, ROWS, "cluster", "Size")).toEqual(expected);
});

test("a hypothesis may look like an option", async () => {
  const [[p]] = await resultOf("PVALUE", FORMULA, ROWS, "time");
  expect((await resultOf("FTEST", FORMULA, ROWS, "time = 0; 2*time = 0"))[1]).toEqual([
    expect.any(Number),
    1,
    26,
    near(p),
  ]);
});

test.each([
  [["COEF", Y, X, true, true], /LINEST.*=OLS.COEF\(y, x, , "intercept=no"\)/],
  [["ROBUSTSE", Y, X, "se=HC1"], /=OLS.ROBUSTSE\(y, x, , , "se=HC1"\)/],
  [["COEF", Y, ROWS], /"Sales" is also among the predictors/],
  [["COEF", Y.slice(1), ROWS.slice(1)], /"x1" is also among the predictors/],
  [["COEF", Y, X, "Region"], /\[Region: North\] or \[Region: West\]/],
  [["COEF", Y, X, "Region: East"], /base level/],
  [["STATS", Y, X, "r3"], /"r2"/],
  [["TABLE", Y, X, "lambda=1"], /model=ridge/],
  [["TABLE", Y, X, "lags=2"], /se=HAC/],
  [["TABLE", Y, X, "set=Size: 1"], /is for OLS.EFFECTS, OLS.PREDICT/],
  [["TABLE", Y, X, "se=HC3; cluster=Size"], /different kinds/],
  [["TABLE", Y, X, "base=Size: 2"], /categories=/],
  [["TABLE", Y, X, "where=Region: Wets"], /"West"/],
  [["ROBUSTSE", Y, X, "CLUSTER"], /range of group labels/],
  [["FTEST", Y, X, "time = 0; time = 1"], /cannot all be true/],
  [["PREDICT", "Sales ~ time", gridOf({ ...DATA, Sales: column((i) => i % 2) }), ROWS], /model=logit/],
])("a wrong call is explained (%#)", async ([name, ...args], explanation) => {
  expect(await refusalOf(name, ...args)).toMatch(explanation);
});

describe("a result by row", () => {
  test("lines up with a title, a header, gaps and empty rows", async () => {
    const empty = [null, null, null, null];
    const kept = [["Shops, 2025", null, null, null], empty, ...ROWS.with(2, [1, null, "East", 1]), empty];
    const [, first, ...rest] = await resultOf("RESID", FORMULA, ROWS.toSpliced(2, 1));
    const gap = { reason: "This row is left out: time is missing." };
    expect(await resultOf("RESID", FORMULA, kept)).toEqual([
      [""],
      [""],
      ["Residual"],
      ...nearGrid([first, [gap], ...rest]),
      [MISSING],
    ]);
  });

  test("runs along a row when the series do", async () => {
    const down = await resultOf("FITTED", columnOf(DATA.Sales), columnOf(DATA.time));
    expect(await resultOf("FITTED", [DATA.Sales], [DATA.time])).toEqual([down.flat()]);
  });

  test("names the level that was never seen", async () => {
    const [, [unseen], [blank]] = await resultOf(
      "PREDICT",
      FORMULA,
      ROWS,
      gridOf({ Region: ["Mars", "west "], time: [1, null] }),
    );
    expect([unseen.reason, blank.reason]).toEqual([
      'No row of the model has "Mars" in "Region".',
      '"time" is missing in this row.',
    ]);
  });

  test("gives indicators under their level names", async () => {
    const labels = columnOf(["Size", "S", "L", null, "s", "M", "L", "M"]);
    expect(await resultOf("DUMMIES", labels, "m")).toEqual([
      ["L", "S"],
      [0, 1],
      [1, 0],
      [MISSING, MISSING],
      [0, 1],
      [0, 0],
      [1, 0],
      [0, 0],
    ]);
  });
});

test("models are compared on the rows that all can use, and by AIC only if they share an outcome", async () => {
  const gappy = ROWS.with(5, [9, 0, null, 1]);
  const compared = await resultOf("COMPARE", columnOf(["Sales ~ time", FORMULA]), gappy, "base=Region: West");
  const [, , slope] = await resultOf("TABLE", "Sales ~ time", gappy.toSpliced(5, 1));
  expect(compared.map(([label]) => label)).toEqual([
    "Term",
    "Intercept",
    "time",
    "Region: East",
    "Region: North",
    "n",
    "R²",
    "Adjusted R²",
    "AIC",
    "BIC",
    ...["Rows used", "Rows left out", "Tested against", "F", "df1", "df2", "p"],
  ]);
  expect([compared[2].slice(0, 3), compared[5]]).toEqual([...nearGrid([slope.slice(0, 3)]), ["n", 29, "", 29, ""]]);
  expect(compared[11]).toEqual(["Rows left out", 1, "", 1, ""]);
  const apart = await resultOf("COMPARE", columnOf(["Sales ~ time", "ln(Sales) ~ time"]), ROWS);
  expect(apart.slice(-3).map(([label]) => label)).toEqual(["Adjusted R²", "Rows used", "Rows left out"]);
});

test("each compared model is tested against the largest that is nested in it, in any order", async () => {
  const formulas = [`${FORMULA} + Size`, "Sales ~ time", FORMULA];
  const rss = await Promise.all(formulas.map(async (formula) => (await resultOf("ANOVA", formula, ROWS))[2][2]));
  const [, [, , , p]] = await resultOf("FTEST", FORMULA, ROWS, "Region");
  expect((await resultOf("COMPARE", columnOf(formulas), ROWS)).slice(-5)).toEqual([
    ["Tested against", "Model 3", "", "", "", "Model 2", ""],
    ["F", near((rss[2] - rss[0]) / (rss[0] / 25)), "", "", "", near((rss[1] - rss[2]) / 2 / (rss[2] / 26)), ""],
    ["df1", 1, "", "", "", 2, ""],
    ["df2", 25, "", "", "", 26, ""],
    ["p", expect.any(Number), "", "", "", near(p), ""],
  ]);
});

test("a search says how many rows it used and left out", async () => {
  expect((await resultOf("SELECT", FORMULA, ROWS.with(5, [9, 0, null, 1]))).slice(-2)).toEqual([
    ["Rows used", 29],
    ["Rows left out", 1],
  ]);
});

test("stepwise selection drops a term that later ones make needless, where forward selection cannot", async () => {
  const [a, b] = [column(normal), column(normal)];
  const rows = gridOf({
    y: a.map((value, i) => value + b[i] + normal() / 100),
    a,
    b,
    proxy: a.map((value, i) => value + b[i] + normal() / 2),
  });
  const pair = async (method) => (await resultOf("SELECT", "y ~ .", rows, `method=${method}`))[2][1];
  expect([await pair("best"), await pair("stepwise"), await pair("forward")]).toEqual([
    "a, b",
    "a, b",
    expect.stringContaining("proxy"),
  ]);
});

test("White's test says when it falls back on the fitted values", async () => {
  const wide = gridOf(Object.fromEntries(listOf(22, (j) => [`v${j}`, listOf(300, normal)])));
  expect((await resultOf("DIAGNOSE", "v0 ~ .", wide))[2]).toEqual([
    "White",
    expect.any(Number),
    2,
    "",
    expect.any(Number),
    expect.stringMatching(/fitted values/),
  ]);
});
