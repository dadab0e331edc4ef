// Two ways of asking one question give one answer, and a question that has none is refused.
import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";
import { fitModel } from "../../src/core/model/model";
import { parseOptions } from "../../src/core/settings/parse";
import { classificationTable } from "../../src/tables/classification";
import { rankingOf } from "../../src/tables/ranking";
import { gridOf } from "../support/cells";
import { MISSING, near, nearGrid, refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const { normal, uniform } = randomSource(21);
const column = (valueAt) => listOf(120, valueAt);
const [x, z] = [column(normal), column(normal)];
const DATA = {
  count: column((i) => (x[i] > 0.5 ? 9 : 1 + (i % 2))),
  x,
  z,
  price: column((i) => 10 + z[i] + normal()),
  g: column((i) => "PQR"[i % 3]),
  h: column((i) => "UV"[Number(i >= 60)]),
  y: column((i) => x[i] + (i % 3) + normal()),
  left: column((i) => Number(x[i] + normal() > 0)),
  calls: column((i) => Math.floor(uniform() * 3 * Math.exp(x[i] / 2))),
  spend: column((i) => Math.max(0, x[i] + normal())),
  plan: column(() => "ABC"[Math.floor(3 * uniform())]),
};
const rowsWith = (more = {}) => gridOf({ ...DATA, ...more });
const ROWS = rowsWith();

describe("in a likelihood model, a row with a count stands for that many", () => {
  const repeated = [ROWS[0], ...ROWS.slice(1).flatMap((row) => listOf(row[0], () => row))];

  test.each([
    ["left", "model=logit"],
    ["left", "model=probit"],
    ["calls", "model=poisson; se=classical"],
    ["spend", "model=tobit"],
    ["spend", "model=tobit; effect=latent"],
    ["plan", "model=multinomial"],
  ])("in the effects on %s with %s", async (outcome, options) => {
    const formula = `${outcome} ~ x*g`;
    expect(await resultOf("EFFECTS", formula, ROWS, `${options}; counts=count`)).toEqual(
      nearGrid(await resultOf("EFFECTS", formula, repeated, options), 5),
    );
  });

  test.each([
    ["left ~ x", "model=logit"],
    ["plan ~ x", "model=multinomial"],
  ])("in the share of %s that is classified correctly", async (formula, options) => {
    expect(await resultOf("STATS", formula, ROWS, "correct", `${options}; counts=count`)).toEqual(
      nearGrid(await resultOf("STATS", formula, repeated, "correct", options)),
    );
  });

  test("in a logit, whose intercept is 0 where half of the base group say yes", async () => {
    const table = gridOf({ yes: [0, 1, 0, 1], g: ["A", "A", "B", "B"], count: [40, 40, 20, 60] });
    const coefficients = await resultOf("COEF", "yes ~ g", table, null, "model=logit; counts=count");
    expect(coefficients.flat()).toEqual([near(0, 13), near(Math.log(3), 12)]);
  });

  test("in the classification table and the ranking", () => {
    const fitted = (rows, options) => fitModel(readTable(packCells(rows), {}), "left ~ x", parseOptions(options));
    const [weighted, plain] = [fitted(ROWS, "model=logit; counts=count"), fitted(repeated, "model=logit")];
    const { area, hits, falseAlarms, calibration } = rankingOf(plain);
    expect(classificationTable(weighted)).toEqual(classificationTable(plain));
    expect(rankingOf(weighted)).toEqual({
      area: near(area),
      hits,
      falseAlarms,
      calibration: calibration.map(({ predicted, observed }) => ({ predicted: near(predicted, 7), observed })),
    });
  });
});

test.each([
  ["absorbed groups", "y ~ x", "g", "absorb=g", "y ~ x + g", ""],
  ["no intercept beside a category", "y ~ g + x - 1", "h", "slopes=yes", "y ~ g + x", "slopes=yes"],
])("a Chow test with %s is that of the same model written plainly", async (_, formula, group, options, plain, rest) => {
  expect(await resultOf("CHOW", formula, ROWS, group, options)).toEqual(
    nearGrid(await resultOf("CHOW", plain, ROWS, group, rest)),
  );
});

test("a group that lacks the base of a multinomial outcome is not measured from another", async () => {
  const plan = DATA.plan.map((level, i) => (i >= 60 && level === "A" ? "B" : level));
  const [, whole, lacking] = await resultOf("BYGROUP", "plan ~ x", rowsWith({ plan }), "h", "model=multinomial");
  expect(whole.slice(3)).toEqual(listOf(8, () => expect.any(Number)));
  expect(lacking.slice(3)).toEqual(listOf(8, () => MISSING));
});

test("an error value in a column that picks the rows is refused, like one in a predictor", async () => {
  const [broken, blank] = [{ error: "#REF!" }, null].map((cell) => rowsWith({ g: [cell, ...DATA.g.slice(1)] }));
  expect(await refusalOf("TABLE", "y ~ x", broken, "where=g: P")).toMatch(/"g" has #REF! in row 2/);
  expect(await refusalOf("BYGROUP", "y ~ x", broken, "g")).toMatch(/"g" has #REF! in row 2/);
  expect(await resultOf("BYGROUP", "y ~ x", broken, "g", "invalid=drop")).toEqual(
    await resultOf("BYGROUP", "y ~ x", blank, "g"),
  );
  for (const options of ["where=g: P; invalid=drop", "where=g: P, h: V"]) {
    expect(await resultOf("TABLE", "y ~ x", broken, options)).toEqual(await resultOf("TABLE", "y ~ x", blank, options));
  }
});

test("an instrument cannot be made from what it stands in for, except from its past", async () => {
  const options = (instrument) => `endogenous=price; instruments=z, ${instrument}`;
  for (const instrument of ["ln(price)", "price:x", "y^2"]) {
    expect(await refusalOf("TABLE", "y ~ price", ROWS, options(instrument))).toMatch(/cannot be an instrument/);
  }
  expect(await resultOf("COEF", "y ~ price", ROWS, "price", options("lag(price)"))).toEqual([[expect.any(Number)]]);
});

test("terms are not chosen among categories without an intercept, whose coding depends on each other", async () => {
  expect(await refusalOf("SELECT", "y ~ h + g + x - 1", ROWS)).toMatch(/"h" takes the intercept's place/);
});

test("two exports pasted together, each with its header and total, are one table", async () => {
  const [header, ...rows] = gridOf({ g: DATA.g, y: DATA.y, x });
  const total = (part) => ["Total", ...[1, 2].map((at) => part.reduce((sum, row) => sum + row[at], 0))];
  const pasted = [rows.slice(0, 50), rows.slice(50)].flatMap((part) => [header, ...part, total(part)]);
  expect(await resultOf("TABLE", "y ~ x + g", pasted)).toEqual(await resultOf("TABLE", "y ~ x + g", ROWS));
  expect(JSON.stringify(await resultOf("SUMMARY", "y ~ x + g", pasted))).toContain("a repeated header");
});
