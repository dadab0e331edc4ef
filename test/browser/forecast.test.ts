import { MONTHS } from "../../src/core/data/dates";
import { cellAddress } from "../../src/plan/address";
import { madeUp } from "../report/support";
import { usePlayground } from "./harness";
import { expectLikeR, reference, sheetOf, Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);

const serialOf = (month: number) => Date.UTC(2016, month, 1) / 86_400_000 + 25_569;
const SUMMER = [-0.1, -0.14, 0, -0.02, 0, 0.12, 0.22, 0.2, 0.05, -0.08, -0.2, -0.1];
const expectedIn = (month: number) => 120 * Math.exp(0.01 * month + SUMMER[month % 12]);

/** The forecast, its lower end and its upper end for all the periods, from the function in a cell. */
async function byFunction(formula: string) {
  await playground().write("Check!A1", [[{ formula }]]);
  return (await playground().readSheet("Check")).findLast(([label]) => label === "Total").slice(1, 4) as number[];
}

const open = (rows) =>
  wizard.open({ name: "Data", rows, numberFormats: ["mmm yyyy"] }, { name: "Check", rows: [[null]] });

test("growing seasons are forecast in five clicks, the ribbon's included, with no typing and no rows added", async () => {
  await open(
    madeUp(108, (random, at) => ({
      Month: serialOf(at),
      Travellers: Math.round(expectedIn(at) * Math.exp(random.normal(0, 0.02))),
    })),
  );
  await wizard.pane.evaluate(() => {
    const counts = (window["counts"] = { pointerdown: 1, keydown: 0 });
    for (const type of Object.keys(counts)) addEventListener(type, () => counts[type]++, true);
  });
  for (const button of ["Next", "What comes next?", "Travellers"]) await wizard.press(button);
  await wizard.createReport();
  expect(await wizard.pane.evaluate(() => window["counts"])).toEqual({ pointerdown: 5, keydown: 0 });

  const answer = await wizard.answer();
  expect(answer.text).toMatch(/over the 12 months to Dec 2025[^]*Run a year ago/);
  expect(Math.abs(answer.numbers("Jul 2025")[0] / expectedIn(114) - 1)).toBeLessThan(0.03);

  // A laptop's screen, less the browser's own bars.
  await playground().page.setViewportSize({ width: 1366, height: 680 });
  const chart = playground().page.getByRole("figure", { name: "Travellers" });
  expect(await chart.getByText(/^20\d\d$/).allTextContents()).toEqual(["2022", "2023", "2024", "2025"]);
  // The new size has the chart drawn again, and for that moment it has no box.
  let box;
  while (!box) box = await chart.boundingBox();
  const pane = await playground().page.locator("#pane").boundingBox();
  expect(box.y + box.height).toBeLessThan(650);
  expect(box.x + box.width).toBeLessThan(pane.x);

  expectLikeR(answer.numbers(/^Total/).slice(0, 3), await byFunction('=OLS.FORECAST("Travellers",Data!A1:B109,12)'));
});

test("a forecast is near that of R's airline model, and its range holds the year that R kept back", async () => {
  const { months, heldBack } = reference.ahead;
  await open(sheetOf("travel", "Data").rows);
  for (const button of ["Next", "What comes next?", "Travellers"]) await wizard.press(button);
  await wizard.createReport();

  const answer = await wizard.answer();
  const ours = MONTHS.map((month) => answer.numbers(`${month.slice(0, 3)} 2025`)[0]);
  // The two methods differ, but by less than either's own standard error a few months ahead.
  expect(Math.max(...ours.map((value, at) => Math.abs(value / months[at] - 1)))).toBeLessThan(0.02);
  const [, lower, upper] = answer.numbers(/^Total/);
  expect([lower < heldBack, heldBack < upper]).toEqual([true, true]);
});

test("the forecast follows a held price and a picked offer, in built-in formulas", async () => {
  const rows = madeUp(60, (random, at) => {
    const [Price, Offer] = [9 + (Math.floor(at / 7) % 4), at % 10 < 5 ? "None" : "Gift"];
    return {
      Month: serialOf(at),
      Price,
      Offer,
      Sales: expectedIn(at) * Math.exp(-0.1 * Price + (Offer === "Gift" ? 0.2 : 0) + random.normal(0, 0.02)),
    };
  });
  await open(rows);
  for (const button of ["Next", "What comes next?", "Sales"]) await wizard.press(button);
  await wizard.choose("How far ahead?", "6 months");
  await wizard.tick("Price", "Offer");
  await wizard.createReport();
  const call = (options) => `=OLS.FORECAST("Sales ~ Price + Offer",Data!A1:D61,6,"${options}")`;
  const written = await wizard.answer();
  expect(written.text).toContain("That takes Price at 9");
  expectLikeR(written.numbers(/^Total/).slice(0, 3), await byFunction(call("")));

  const row = written.rows.findIndex((cells) => cells[1] === "Price");
  await playground().type(cellAddress(row, 2), "11.5");
  await playground().write(cellAddress(row, written.rows[row].indexOf("Offer") + 2), [["None"]]);
  const [changed] = (await wizard.answer()).numbers(/^Total/);
  expectLikeR([changed], (await byFunction(call("set=Price: 11.5, Offer: None"))).slice(0, 1));
});
