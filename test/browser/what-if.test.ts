// The report's own formulas, calculated by the playground's engine, against the add-in's functions.
import { formatOptions } from "../../src/core/options/format";
import { Analysis } from "../../src/findings/analysis";
import { buildReport } from "../../src/report/build";
import { cellAddress } from "../../src/plan/address";
import { apart, madeUp, paneTable, requestOf, rowAfter, sectionOf } from "../report/support";
import { usePlayground } from "./harness";

const playground = usePlayground();

const LABELS = 1;
const INPUTS = 2;
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

/** Opens the data and writes its report. Charts are left out, since they are slow to draw and have no formulas. */
async function open(rows, formula, options, extras = {}) {
  const reference = `Data!A1:${cellAddress(rows.length - 1, rows[0].length - 1).replaceAll("$", "")}`;
  const request = requestOf(formula, options, { extras });
  const context = { sheetName: "Data", address: reference, reference, date: "2030-01-15" };
  const table = paneTable(rows, [], request.options);
  const { sheets } = apart(buildReport(table, request, context));
  await playground().openSheets({ name: "Data", rows }, { name: "Check", rows: [[null]] });
  const names = await playground().writePlans(...sheets.map((plan) => ({ ...plan, charts: [] })));
  const [plan] = sheets;
  const labels = plan.blocks[0].cells.map(([label]) => label);
  const [top, result] = ["Input", "Result"].map((label) => labels.indexOf(label));
  const at = (row, column) => `'${names[0].replaceAll("'", "''")}'!${cellAddress(row, column)}`;
  const rowOf = (input) => labels.indexOf(input, top);
  const read = (row, count) => playground().read(`${at(row, LABELS)}:${cellAddress(row + count - 1, 9)}`);

  return {
    plan,
    names,
    /** Text is taken from the cell's own list, as a reader would take it. */
    async enter(inputs) {
      for (const [name, value] of Object.entries(inputs)) {
        const list = plan.dropDowns.find(({ row }) => row === rowOf(name))?.choices;
        const choices = list && plan.blocks.find(({ column }) => column === list.column).cells.flat();
        const entry = choices?.find((choice) => choice === String(value) || choice === `“${value}”`) ?? value;
        await playground().write(at(rowOf(name), INPUTS), [[entry]]);
      }
    },
    flagOf: async (name) => (await read(rowOf(name), 1))[0][6] ?? "",
    /** For each line: the prediction, and the two ends. */
    results: async (count) => (await read(result + 1, count)).map((row) => [row[1], row[3], row[4]]),
    /** As a scored list gives it, with a range that widens where errors do. */
    score(newRows) {
      const [{ estimate, lower, upper }] = new Analysis(table, request).predictions(
        paneTable(newRows, [], request.options),
      ).outcomes;
      return [estimate, lower, upper].map((values) => values.at(-1));
    },
    async predict(newRows, interval, width = 3) {
      const range = `A1:${cellAddress(newRows.length - 1, newRows[0].length - 1)}`;
      await playground().write("Check!A1", newRows);
      const call = `=OLS.PREDICT(${quoted(formula)}, ${reference}, ${range}, ${interval ? quoted(interval) : ""}, ${quoted(formatOptions(request.options))})`;
      await playground().write("Check!A10", [[{ formula: call }]]);
      const last = 9 + newRows.length - 1;
      return (await playground().read(`Check!${cellAddress(last, 0)}:${cellAddress(last, width - 1)}`))[0];
    },
  };
}

const asRows = (inputs) => [Object.keys(inputs), Object.values(inputs)];

function expectSame(actual, expected) {
  expect(expected.map((value) => typeof value)).toEqual(expected.map(() => "number"));
  expect(actual.map((value, at) => (value === expected[at] ? 1 : value / expected[at]))).toEqual(
    expected.map(() => expect.closeTo(1, 8)),
  );
}

const SHOPS = madeUp(240, (random, at) => {
  const [Price, Size] = [random.normal(10, 1.5), 1 + random.count(3)];
  const Region = ["East", "North", "West"][at % 3];
  const signal = 0.4 * (10 - Price) + 0.1 * Size + 0.3 * (at % 3);
  return {
    Store: 101 + (at % 12),
    Day: 45_000 + 10 * Math.floor(at / 12),
    Region,
    Price,
    Size,
    Rebate: Price / 5 + random.normal(0, 0.2),
    Sales: Math.exp(5 + signal / 3 + random.normal(0, 0.2)),
    Visits: random.count(Size * Math.exp(signal / 2)),
    Sold: signal + random.normal() > 0.7 ? "Yes" : "No",
    Tier: ["Low", "Mid", "Top"][Math.min(2, Math.max(0, Math.round(signal + random.normal())))],
    Extra: Math.min(3, Math.max(0, signal + random.normal())),
  };
});
const SHOP = { Price: 11.25, Region: "West" };
const BOTH = ["single", "confidence"];

test.each([
  ["Sales ~ Price*Region + Price^2 + I(-Size^2/7)", "se=HC3; level=0.9", { ...SHOP, Size: 5 }, BOTH],
  ["ln(Sales) ~ ln(Price) + bin(Size, 3, 5)", "absorb=Store; cluster=Day", { Price: 9, Size: 5, Store: 107 }, BOTH],
  [
    "log10(Sales) ~ trend(Day) + month(Day) + weekday(Day) + cat(Store)",
    "weights=Size",
    { Day: 45_101, Store: 104 },
    BOTH,
  ],
  ["sqrt(Sales) ~ Price + Region", "", SHOP, BOTH],
  ["ln(Sales + 1) ~ Price + Region", "", SHOP, BOTH],
  ["I(1/(Sales + 200)) ~ Price + Region", "", SHOP, BOTH],
  ["Sales ~ trend(Day) + Price", "dates=1904", { Day: 45_101, Price: 9 }, BOTH],
  ["Sales ~ Price + Region", "endogenous=Price; instruments=Rebate", SHOP, BOTH],
  ["Sales ~ Price + Region", "model=prais; time=Day; panel=Store", SHOP, BOTH],
  ["Sales ~ {top} * exp({rate} * Price) + saturate(Size, 3) + Region", "se=HC3", { ...SHOP, Size: 5 }, BOTH],
  [
    "Sales ~ 900 * saturate(Price^-2, {half}) + 50 * sin(Size)",
    "absorb=Store",
    { Price: 9, Size: 2, Store: 107 },
    BOTH,
  ],
  ["Sales ~ Price + Region", "model=fgls", SHOP, ["confidence"]],
  ["ln(Sales) ~ Price + Region", "model=quantile", SHOP, ["confidence"]],
  ["Sold ~ Price + Region", "model=logit; se=robust", SHOP, ["confidence"]],
  ["Sold ~ Price + Region", "model=probit", SHOP, ["confidence"]],
  ["Visits ~ Price + Region", "model=poisson; exposure=Size", { ...SHOP, Size: 4 }, BOTH],
  ["Visits ~ Price", "model=poisson; exposure=Size; absorb=Store", { Price: 9, Size: 4, Store: 107 }, BOTH],
  ["Visits ~ Price + Region", "model=negbin", SHOP, BOTH],
  ["Sales ~ Price + Region", "model=gamma; counts=Size", SHOP, BOTH],
  ["Extra / 3 ~ Price + Region", "model=logit; trials=Size", SHOP, ["confidence"]],
  ["Extra ~ Price + Region", "model=tobit; lower=0; upper=3", SHOP, BOTH],
  ["Sales ~ Price + Region", "model=truncated; lower=60; effect=conditional", SHOP, ["confidence"]],
])("what-if equals OLS.PREDICT and the scores for %s with %s", async (formula, options, inputs, intervals) => {
  const report = await open(SHOPS, formula, options);
  await report.enter(inputs);
  const lines = await report.results(intervals.length);
  for (const [at, interval] of intervals.entries()) {
    const expected =
      interval === "single" ? report.score(asRows(inputs)) : await report.predict(asRows(inputs), interval);
    expectSame([lines[0][0], ...lines[at].slice(1)], expected);
  }
});

test.each(["", "categories=Member"])("what-if takes TRUE and FALSE, and nothing else, with %j", async (options) => {
  const rows = SHOPS.map((row, at) => [...row, at === 0 ? "Member" : at % 5 === 0]);
  const report = await open(rows, "Sales ~ Price + Member", options);
  for (const Member of [true, false]) {
    await report.enter({ Price: 9, Member });
    expectSame([(await report.results(1))[0][0]], await report.predict(asRows({ Price: 9, Member }), "", 1));
  }
  await report.enter({ Member: "maybe" });
  expect([await report.flagOf("Member"), (await report.results(1))[0][0]]).toEqual(["▲ Pick from the list", "n/a"]);
});

test("what-if gives each category's chance, and a ridge prediction without an interval", async () => {
  const classes = await open(SHOPS, "Tier ~ Price + Region", "model=multinomial");
  await classes.enter(SHOP);
  expectSame((await classes.results(3)).flat(), await classes.predict(asRows(SHOP), "confidence", 9));

  const rating = await open(SHOPS, "Tier ~ Price + Region", "model=ordered; order=Low, Mid, Top");
  await rating.enter(SHOP);
  expectSame((await rating.results(3)).flat(), await rating.predict(asRows(SHOP), "confidence", 9));

  const ridge = await open(SHOPS, "Sales ~ Price + Region", "model=ridge");
  await ridge.enter(SHOP);
  expectSame([(await ridge.results(1))[0][0]], await ridge.predict(asRows(SHOP), "", 1));
});

test("an input that is left empty is a blank, where the model keeps those", async () => {
  const rows = SHOPS.map((row, at) => (at % 7 === 1 ? row.with(3, null) : at % 9 === 2 ? row.with(2, null) : row));
  const report = await open(rows, "Sales ~ ln(Price)*Size + Region", "blanks=keep");
  for (const inputs of [
    { Price: null, Region: "West", Size: 2 },
    { Price: 9, Region: "(blank)", Size: 2 },
  ]) {
    await report.enter(inputs);
    expectSame((await report.results(1))[0], report.score(asRows(inputs)));
  }
});

test("a lag is an input of its own, in its column's units", async () => {
  const report = await open(SHOPS, "Sales ~ lag(ln(Price)) + diff(Size)", "");
  await report.enter({ "Price 1 period earlier": 8, Size: 6, "Size 1 period earlier": 2 });
  const newRows = [
    ["Price", "Size"],
    [8, 2],
    [10, 6],
  ];
  expectSame((await report.results(1))[0], await report.predict(newRows, "prediction"));
});

test("an input outside the data is flagged, and one that the model cannot use gives no number", async () => {
  const report = await open(SHOPS, "Sales ~ ln(Price) + Region", "absorb=Store");
  expect(await report.flagOf("Price")).toBe("");
  await report.enter({ Store: 101, Region: "East", Price: 99 });
  expect(await report.flagOf("Price")).toBe("▲ Outside the data's range");
  expect((await report.results(1))[0][0]).toEqual(expect.any(Number));

  // Every store lies in one region, so the data say nothing of store 101 in the West.
  for (const inputs of [
    { Region: "West" },
    { Region: "E*" },
    { Region: "East", Price: "ten" },
    { Price: null },
    { Price: -1 },
  ]) {
    await report.enter(inputs);
    expect(await report.results(1)).toEqual([["n/a", "n/a", "n/a"]]);
  }
});

describe("with headers and levels that look like code", () => {
  const [OUTCOME, NUMBER, CATEGORY, CODE] = ["=1+1", 'Size "net", [m²]', "-x; y*", "001"];
  const LONG = `Long ${'"quoted" and, '.repeat(25)}end`;
  const LEVELS = ["=A1", "a*", "ab", "a?", '"q", [r]', "~", "it's", LONG];
  const rows = madeUp(160, (random, at) => {
    const size = random.normal(5, 1);
    return {
      [OUTCOME]: size + (at % 8) + random.normal(),
      [NUMBER]: size,
      [CATEGORY]: LEVELS[at % 8],
      [CODE]: ["007", "07", "1/2"][at % 3],
    };
  });
  const formula = '[=1+1] ~ [Size "net", [m²]]] * [-x; y*] + [001]';

  test("what-if equals OLS.PREDICT at every level", async () => {
    const report = await open(rows, formula, { se: "robust" });
    await report.enter({ [NUMBER]: 4.5, [CODE]: "07" });
    for (const level of LEVELS) {
      await report.enter({ [CATEGORY]: level });
      const expected = await report.predict(asRows({ [NUMBER]: 4.5, [CATEGORY]: level, [CODE]: "07" }), "prediction");
      expectSame((await report.results(1))[0], expected);
    }
  });

  test.each([LONG, '"q", [r]', "=A1"])(
    "the Reproduce formula and the live table equal the report's table (base %#)",
    async (value) => {
      const { plan, names } = await open(
        rows,
        formula,
        { se: "robust", base: [{ column: CATEGORY, value }] },
        { live: true },
      );
      const [[call]] = sectionOf(plan, "Reproduce").filter(([text]) => text.startsWith("=OLS."));
      await playground().write("Check!A1", [[{ formula: call }]]);
      const [, ...table] = await playground().readSheet("Check");
      expect(table).toHaveLength(18);
      const reported = sectionOf(plan, "Coefficients");
      for (const [term, ...figures] of table) expectSame(figures, rowAfter(reported, term).slice(0, 6));
      const live = (await playground().readSheet(names[1])).slice(5, 5 + table.length);
      expect(live.map((row) => row.slice(0, 7))).toEqual(table);
    },
  );
});
