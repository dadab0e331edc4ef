// One typical error and one R²: those of OLS.VALIDATE on unseen rows, in the outcome's own units.
import { advise } from "../../src/advice/advise";
import { Analysis } from "../../src/findings/analysis";
import { buildComparison } from "../../src/report/comparison";
import { numberText, shareText } from "../../src/words/figures";
import { near, resultOf } from "../support/functions";
import { CONTEXT, madeUp, paneTable, preview, report, requestOf, rowAfter, rowsOf, sectionOf } from "./support";

let carried = 0;
const data = madeUp(80, (random, at) => {
  const Size = 1 + 9 * random.uniform();
  carried = 0.8 * carried + random.normal(0, Size);
  return { Week: at + 1, Size, Cost: 100 + 8 * Size + carried };
});

async function unseen(formula, options) {
  const rows = await resultOf("VALIDATE", formula, data, options);
  return ["RMSE", "R²"].map((measure) => rowAfter(rows, measure)[1]);
}

test.each([
  ["Cost ~ Size", "se=robust"],
  ["ln(Cost) ~ Size", "se=robust"],
  ["Cost ~ Size", "model=fgls"],
  ["Cost ~ Size", "model=prais; time=Week"],
  ["Cost ~ Size", "model=gamma"],
])("%s with %s has the same figures everywhere", async (formula, options) => {
  const [error, r2] = await unseen(formula, options);
  const { sentences, sheets, answer } = report(data, formula, options);
  expect(sentences.at(-1)).toContain(
    `explains ${shareText(r2)} of the variation in Cost, and is typically off by ${numberText(error)}.`,
  );
  expect(preview(data, formula, options).fit.map(({ text }) => text)).toEqual([shareText(r2), numberText(error)]);
  expect(rowsOf(answer).flat()).toContain(shareText(r2));
  const rows = sectionOf(sheets[0], "Coefficients");
  expect(rows.flat().filter((cell) => /RMSE|^R²|\(R²/.test(cell))).toEqual([
    "Typically off by (RMSE)",
    "Explained (R²)",
  ]);
  expect([rowAfter(rows, "Typically off by (RMSE)")[0], rowAfter(rows, "Explained (R²)")[0]]).toEqual([
    near(error),
    near(r2),
  ]);
});

test("a comparison sets a logged model beside a plain one by the same error", async () => {
  const formulas = ["Cost ~ Size", "ln(Cost) ~ Size"];
  const errors = await Promise.all(formulas.map(async (formula) => (await unseen(formula, ""))[0]));
  const plan = buildComparison(
    paneTable(data),
    formulas.map((name) => ({ name, request: requestOf(name) })),
    CONTEXT,
  );
  expect(rowAfter(sectionOf(plan, "Coefficients"), "Typically off by (RMSE)")).toEqual(
    errors.map((error) => near(error)),
  );
  expect(sectionOf(plan, "What this says")[0][0]).toContain(`typically off by ${numberText(Math.min(...errors))}`);
});

test("a fit that rests on one far row is not said to explain anything", () => {
  const grid = madeUp(60, (random, at) => {
    const Area = at === 7 ? 2000 : 20 + 60 * random.uniform();
    return { Area, Rent: 40 * Math.log(Area) + random.normal(0, 8) };
  });
  expect(preview(grid, "ln(Rent) ~ Area").sentences.at(-1)).toContain("does no better than the average of Rent");
});

test("a model that a search found is judged with the search repeated", () => {
  const columns = ["y", ...Array.from({ length: 25 }, (_, at) => `x${at}`)];
  const table = paneTable(madeUp(60, (random) => Object.fromEntries(columns.map((name) => [name, random.normal()]))));
  const { request } = advise(table, "y ~ .", { goal: "predict" });
  const [honest, flattered] = [request.search, undefined].map(
    (search) => new Analysis(table, { ...request, search }).accuracy().error,
  );
  expect(honest).toBeGreaterThan(flattered);
});
