// Many calls at once over one table.
import { Intake } from "../../src/functions/intake";
import { startAddIn } from "../support/add-in";
import { refusalOf } from "../support/functions";
import { listOf } from "../support/random";

/** Made up: y = 3 + 2x, with zeros in x, and a blank that some builds of Excel hand over as 0. */
const rows = [["Day", "x", "y"], ...listOf(600, (i) => [45_000 + i, i % 5, 3 + 2 * (i % 5)]), [45_600, null, 900]];
const text = (value: string) => ({ values: [[value]] });

async function start() {
  const { host, range, sheet } = await startAddIn({ Data: rows, New: listOf(50, (i) => [i % 3]) }, { blanks: 0 });
  const predict = async (row, signal?) => {
    const given = [range("C1:C602"), range("B1:B602"), range(`New!A${row + 1}`)];
    return (await host.functions.call("PREDICT", given, { signal })).at(-1)[0];
  };
  return { host, range, sheet, predict };
}

test("each row gets its own prediction, from one request for each sheet", async () => {
  const { host, predict } = await start();
  expect(await Promise.all(listOf(50, (i) => predict(i)))).toEqual(listOf(50, (i) => expect.closeTo(3 + 2 * (i % 3))));
  expect(host.counters.syncs).toBe(2);
});

test("cancelling the first call leaves the others their answers", async () => {
  const { predict } = await start();
  const controller = new AbortController();
  const calls = [predict(0, controller.signal), predict(1), predict(2)];
  controller.abort();
  expect(await Promise.all(calls)).toEqual([
    expect.objectContaining({ error: "#VALUE!" }),
    expect.closeTo(5),
    expect.closeTo(7),
  ]);
});

test("a call made after an edit does not share the earlier cells", async () => {
  const { sheet, predict } = await start();
  const before = predict(1);
  sheet.write(
    1,
    2,
    listOf(600, (i) => [10 * (i % 5)]),
  );
  expect(await Promise.all([before, predict(1)])).toEqual([expect.closeTo(5), expect.closeTo(10)]);
});

test("calls that share cells can each go back for the date system", async () => {
  const { host, range } = await start();
  const slope = () => host.functions.call("COEF", [text("y ~ x + weekday(Day)"), range("A1:C602"), text("x")]);
  expect((await Promise.all(listOf(4, slope))).flat(2)).toEqual(Array(4).fill(expect.closeTo(2)));
});

test("equal cells are held once, and cells that differ in a word are not equal", async () => {
  const intake = new Intake();
  const take = (word) => intake.take([[...rows, [word, 1, 1]]], ["A1:C603"], { signal: new AbortController().signal });
  const [[first], [same], [other]] = await Promise.all([take("a"), take("a"), take("b")]);
  expect([first === same, first === other]).toEqual([true, false]);
});

test.each([
  ["COEF", [`y ~ ${"diff(".repeat(25)}x${")".repeat(25)}`, rows], /nested more than 6 deep/],
  ["GRANGER", ["y ~ x", [["y", "x"], ...listOf(3000, (i) => [Math.sin(i), i % 7])], 500], /under 500/],
])("OLS.%s refuses what is past a limit before any work", async (name, given, message) => {
  expect(await refusalOf(name, ...given)).toMatch(message);
});
