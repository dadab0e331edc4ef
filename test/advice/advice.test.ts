import fc from "fast-check";

import { adviseBase, adviseErrors, adviseIdentifier, isBetterUnlisted, whyUnsuited } from "../../src/advice/defaults";
import { possibleKinds } from "../../src/advice/kinds";
import { adviseEvent, adviseModel } from "../../src/advice/model";
import { lacksHeaders, profileTable } from "../../src/advice/profile";
import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";

import { SAMPLES } from "../../src/samples";

const MONDAY = 45_663;
const iso = (serial) => new Date((serial - 25_569) * 86_400_000).toISOString().slice(0, 10);
/** Uneven, and the same on every run. */
const noise = (row) => (Math.abs(Math.sin(row + 1)) * 10_000) % 1;

const profileOfRows = (rows) => profileTable(readTable(packCells(rows), {}));

function profileOf(columns: Record<string, (row: number) => unknown>, count = 120) {
  const rows = Array.from({ length: count }, (_, row) => [
    ...Object.values(columns).map((cell) => cell(row)),
    noise(row),
  ]);
  return profileOfRows([[...Object.keys(columns), "Other"], ...rows]);
}

const columnOf = (name, cell, count?) => profileOf({ [name]: cell }, count).columns[0];

describe("the kind of a column", () => {
  test.each([
    ["Price", (row) => 4 + noise(row), "number", false],
    ["Age", (row) => 18 + (row % 45), "number", false],
    ["Children", (row) => row % 4, "number", false],
    ["Rating", (row) => 1 + (row % 5), "number", true],
    ["Outlet", (row) => 101 + (row % 40), "category", true],
    ["Height", (row) => 160 + (row % 11) + (row % 10), "number", false],
    ["Store", (row) => 101 + (row % 40), "category", true],
    ["StoreID", (row) => 7 * (row % 40), "category", true],
    ["Store size", (row) => 250 * (1 + (row % 40)), "number", false],
    ["Month", (row) => 1 + (row % 12), "category", true],
    ["Year", (row) => 2018 + (row % 6), "number", true],
    ["Week number", (row) => 1 + row, "number", false],
    ["Region", (row) => ["East", "West", "North"][row % 3], "category", false],
    ["Member", (row) => ["yes", "No"][row % 2], "yesNo", false],
    ["Member", (row) => row % 2, "yesNo", false],
    ["Member", (row) => row % 2 === 0, "yesNo", false],
    ["Day", (row) => iso(MONDAY + row), "date", false],
    ["Name", (row) => `Person ${Math.min(row, 115)}`, "identifier", false],
    ["Order no", (row) => 5000 + 13 * row, "identifier", false],
    ["Sales", (row) => 5000 + 13 * row, "number", false],
    ["Floor area", (row) => 800 + 31 * row, "number", false],
    ["Pool area", (row) => (row % 10 ? 0 : 100 + 7 * row), "number", false],
    ["Revenue per store", (row) => 200_000 + 5_003 * row, "number", false],
    ["Account", (row) => 200_000 + 5_003 * row, "identifier", false],
    ["Invoice no", (row) => 7000 + 3 * Math.min(row, 110), "identifier", false],
    ["Parcel", (row) => [520e6, 534e6, 907e6][row % 3] + 10 * row, "identifier", false],
    ["Age of store", (row) => 2 + (row % 20), "number", false],
    ["Spend on product", (row) => Math.round(20 * 1.15 ** (row % 40)), "number", true],
    ["Staff number", (row) => 3 + (row % 12), "number", false],
    ["Store number", (row) => 3 + (row % 12), "category", true],
    ["Offer", (row) => 1 + (row % 3), "category", true],
    ["Rooms", (row) => [1, 2, 2, 2, 3, 3][row % 6], "number", true],
    ["Built", (row) => 1960 + (row % 40), "number", false],
  ])("%s (%#)", (name, cell, kind, mayBeCodes) => {
    const column = columnOf(name, cell);
    expect(column).toMatchObject({ kind, mayBeCodes });
    expect(possibleKinds(column)).toContain(kind);
  });

  test("a doubt stays with its column", () => {
    const { columns } = profileOf({ Cost: (row) => (row === 7 ? "Est. 2.5" : row + 0.5) });
    expect(columns.map(({ problem }) => problem?.cause)).toEqual([expect.stringContaining("Est. 2.5"), undefined]);
  });

  test("a summary accounts for every row", () => {
    const cells = fc.array(fc.option(fc.double({ min: -1e9, max: 1e9, noNaN: true })), { minLength: 3, maxLength: 40 });
    const holds = (values) => {
      const present = values.filter((value) => value !== null);
      const { numbers, missing, distinct } = columnOf("x", (row) => values[row], values.length);
      expect([missing, distinct]).toEqual([values.length - present.length, new Set(present).size]);
      expect(numbers?.histogram.reduce((sum, count) => sum + count) ?? 0).toBe(present.length);
    };
    fc.assert(fc.property(cells, holds), { seed: 5 });
  });

  test("a profile stays small however many levels there are", () => {
    const column = columnOf("Product", (row) => `P${row % 3000}`, 9000);
    expect([column.distinct, column.levels.length]).toEqual([3000, 500]);
  });
});

describe("the model for an outcome", () => {
  test.each([
    ["Sales", (row) => Math.round(900 + 400 * noise(row)), "ols", {}],
    ["Rating", (row) => 1 + (row % 5), "ols", {}],
    ["Status", (row) => ["Left", "Stayed"][row % 2], "logit", {}],
    ["Plan", (row) => ["Basic", "Plus", "Top"][row % 3], "multinomial", {}],
    ["Arrests", (row) => Math.floor(-2 * Math.log(noise(row))), "poisson", {}],
    ["Spend", (row) => Math.max(0, 90 * noise(row) - 30), "tobit", { lower: 0 }],
    ["Hours", (row) => Math.max(0, Math.round(3000 * noise(row) - 1300)), "tobit", { lower: 0 }],
    ["Seats", (row) => Math.min(500, 200 + 400 * noise(row)), "tobit", { upper: 500 }],
  ])("%s", (name, cell, model, limits) => {
    expect(adviseModel(columnOf(name, cell), false)).toMatchObject({
      model,
      limits,
      why: expect.stringContaining(name),
    });
  });

  test("the log of a count is an amount", () => {
    expect(
      adviseModel(
        columnOf("Calls", (row) => 1 + (row % 7)),
        true,
      ).model,
    ).toBe("ols");
  });

  test.each([
    [["No", "Yes"], "Yes"],
    [[false, true], "TRUE"],
    [["N", "Y"], "Y"],
    [["X", "Y"], undefined],
    [[0, 1], "1"],
    [[1, 2], undefined],
    [["Left", "Stayed"], undefined],
  ])("the event among %j is %s", (values, event) => {
    expect(adviseEvent(columnOf("y", (row) => values[row % 2]))).toBe(event);
  });
});

describe("standard errors", () => {
  const errorsFor = (columns, count?) => adviseErrors(profileOf(columns, count).structure).options;
  const week = (row) => iso(MONDAY + 7 * (row % 12));
  const store = (row) => 101 + Math.floor(row / 12);

  test("are clustered for stores by week, and not by the region or size that comes with a store", () => {
    const columns = { Size: (row) => 3 * store(row), Region: (row) => `R${store(row) % 3}`, Week: week, Store: store };
    expect(errorsFor(columns)).toEqual({ cluster: ["Store"], time: "Week", panel: "Store" });
  });

  test("are still clustered when a row was entered twice, or the periods are words", () => {
    expect(errorsFor({ Week: (row) => week(row || 1), Store: store })).toEqual({ cluster: ["Store"] });
    expect(errorsFor({ Period: (row) => ["Before", "After"][row % 2], Store: (row) => `S${row >> 1}` })).toEqual({
      cluster: ["Store"],
    });
  });

  test("are HAC within each of two series, which are too few to cluster", () => {
    expect(errorsFor({ Week: week, Store: store }, 24)).toEqual({ se: "HAC", time: "Week", panel: "Store" });
  });

  test.each([
    ["weeks, newest first", (row) => iso(MONDAY - 7 * row)],
    ["months", (row) => new Date(Date.UTC(2015, row, 1)).toISOString().slice(0, 10)],
    ["quarters, as text", (row) => `${1990 + (row >> 2)} Q${1 + (row % 4)}`],
    ["working days", (row) => iso(MONDAY + row + 2 * Math.floor(row / 5))],
  ])("are HAC for a series of %s", (_, cell) => {
    expect(errorsFor({ When: cell })).toEqual({ se: "HAC", time: "When" });
  });

  describe("with the year and the month in two columns", () => {
    const months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
    const calendar = { Year: (row) => 2022 + Math.floor((row % 36) / 12), Month: (row) => months[row % 12] };

    test("are clustered for stores", () => {
      expect(errorsFor({ ...calendar, Store: (row) => `S${Math.floor(row / 36)}` }, 216)).toEqual({
        cluster: ["Store"],
      });
    });

    test("are HAC for one series, if the sheet has it in order", () => {
      expect(errorsFor(calendar, 36)).toEqual({ se: "HAC" });
      expect(errorsFor({ Year: (row) => 2022 + (row % 3), Month: (row) => 1 + Math.floor(row / 3) }, 36)).toEqual({
        se: "robust",
      });
    });
  });

  test("are not clustered by an amount that happens not to repeat within a year", () => {
    const columns = { Year: (row) => 2022 + Math.floor(row / 12), Ads: (row) => 100 + ((37 * row) % 23) };
    expect(errorsFor(columns, 36)).toEqual({ se: "robust" });
  });

  test("are robust for people with hire dates", () => {
    const hired = (row) => iso(40_000 + 30 * row + Math.floor(29 * noise(row)));
    expect(errorsFor({ Hired: hired, Department: (row) => `D${row % 6}` })).toEqual({ se: "robust" });
  });
});

test.each([
  [["East", "West", "West"], "West"],
  [["After", "After", "Before"], undefined],
  [["Yes", "Yes", "No"], undefined],
  [["Mar", "Mar", "Jan"], undefined],
])("the base among %j is %s, or else the natural first", (levels, base) => {
  expect(adviseBase(columnOf("x", (row) => levels[row % 3]))).toBe(base);
});

test("the samples get the choices that a statistician would make", () => {
  const [sales, pay, churn] = SAMPLES.map((sample) => profileOfRows(sample.rows()));
  expect(sales.columns.filter((column) => isBetterUnlisted(column, sales.structure)).map(({ name }) => name)).toEqual([
    "Store",
  ]);
  expect([sales, pay, churn].map(adviseIdentifier)).toEqual(["Store", "Employee", "Customer"]);
  expect(pay.columns.filter((column) => !whyUnsuited(column, pay)).map(({ name }) => name)).toEqual([
    "Gender",
    "Grade",
    "Department",
    "Experience",
    "Rating",
    "Salary",
  ]);
  const proposed = Object.fromEntries(churn.columns.map((column) => [column.name, adviseModel(column, false).model]));
  expect(proposed).toMatchObject({
    Churned: "logit",
    Plan: "multinomial",
    "Support calls": "poisson",
    Extras: "tobit",
    Tenure: "ols",
  });
});

test("a first row of data is told from headers, even from years", () => {
  for (const sample of SAMPLES) {
    const rows = sample.rows();
    expect([rows, rows.slice(1)].map((table) => lacksHeaders(profileOfRows(table)))).toEqual([false, true]);
  }
  expect(lacksHeaders(profileOf({ 2023: (row) => row / 2, 2024: (row) => row / 3 }))).toBe(false);
});

test("a forecast for stores allows for each store's own level", () => {
  const sales = profileOfRows(SAMPLES[0].rows());
  const hasStore = (isForecast) =>
    sales.columns.some(
      (column) => column.name === "Store" && !whyUnsuited(column, sales, { isForPrediction: isForecast }),
    );
  expect([hasStore(false), hasStore(true)]).toEqual([false, true]);
});
