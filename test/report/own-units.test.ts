import { buildReport } from "../../src/report/build";
import { near, resultOf } from "../support/functions";
import { listOf, madeUp, paneTable, requestOf, rowsOf } from "./support";

const CONTEXT = { sheetName: "Data", address: "Data!A1:B61", reference: "Data!A1:B61", date: "2030-01-15" };

const data = madeUp(60, (random, at) => {
  const Price = random.normal(10, 1);
  return { Price, Sales: at < 58 ? (40 - Price + random.normal()) ** 2 : null };
});

test.each(["sqrt(Sales)", "ln(Sales + 1)"])("a report on %s forecasts Sales, as OLS.PREDICT does", async (outcome) => {
  const formula = `${outcome} ~ Price + lag(Sales)`;
  const request = requestOf(formula, "", { extras: { byRow: true } });
  const [, report, byRow] = buildReport(paneTable(data, [], request.options), request, CONTEXT).sheets;
  const words = rowsOf(report).flat();
  expect(words).toEqual(expect.arrayContaining(["Predicted Sales"]));

  const [, , [last]] = await resultOf("PREDICT", formula, data, [data[0], ...data.slice(-2)]);
  expect(listOf(byRow)["Expected Sales"].at(-1)).toEqual(near(last));
  const cells = byRow.blocks.flatMap((block) => block.cells.flat());
  expect(cells).toEqual(expect.arrayContaining(["Actual Sales", "Expected Sales"]));
});

test("a clear link whose size a repeated column hides still opens the report", () => {
  const repeated = madeUp(60, (random) => {
    const Price = random.normal(10, 1);
    return { Price, Cents: 100 * Price, Ads: random.normal(), Sales: 400 - 20 * Price + random.normal() };
  });
  const request = requestOf("Sales ~ Ads + Price + Cents", "");
  const words = rowsOf(buildReport(paneTable(repeated, [], request.options), request, CONTEXT).sheets[1]).flat();
  expect(words.find((cell) => /evidence/.test(cell))).toMatch(/^There is clear evidence of a link with Price/);
});
