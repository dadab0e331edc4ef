import { gridOf } from "../../support/cells";
import { refusalOf, resultOf } from "../../support/functions";
import { listOf } from "../../support/random";

const of = (valueAt) => listOf(24, valueAt);
const dataWith = (columns) => gridOf({ y: of((i) => Math.sin(3 * i * i)), x: of((i) => Math.cos(i * i)), ...columns });
const month = (i) => new Date(Date.UTC(2023, i, 1)).toISOString().slice(0, 10);
const [stacked, dealt] = [of((i) => "ABC"[i >> 3]), of((i) => "ABC"[i % 3])];
const QUARTERS = of((i) => `Q${1 + (i % 4)}`);

test.each([
  ["absorbed groups", { Shop: stacked }, "absorb=Shop", /panel=Shop/],
  ["clusters", { Shop: of((i) => 101 + (i % 4)) }, "cluster=Shop", /panel=Shop/],
  ["newest first", { When: of((i) => month(24 - i)) }, null, /"When" goes back in time in row 3.*time=When/],
  ["shuffled serial numbers", { When: of((i) => 45000 + 7 * ((5 * i) % 24)) }, null, /time=When/],
  ["uneven dates under their header", { OrderDate: of((i) => 45900 - i * i) }, null, /time=OrderDate/],
  ["years, newest first", { When: of((i) => 2024 - i) }, null, /time=When/],
  [
    "months out of order within years",
    { Year: of((i) => 2023 + Number(i > 11)), When: of((i) => month(i ^ 1)) },
    null,
    /time=When/,
  ],
  ["series one under another", { Shop: stacked, When: of((i) => month(i % 8)) }, null, /panel=Shop; time=When/],
  ["series dealt by date", { Shop: dealt, When: of((i) => month(Math.floor(i / 3))) }, null, /panel=Shop/],
  ["panels, newest first", { Shop: stacked, When: of((i) => month(8 - (i % 8))) }, "panel=Shop", /time=When/],
])("a lag or a difference is refused on %s", async (_, columns, options, message) => {
  for (const formula of ["y ~ lag(x)", "diff(y) ~ x"])
    expect(await refusalOf("STATS", formula, dataWith(columns), "n", options)).toMatch(message);
  expect(await resultOf("STATS", "y ~ x", dataWith(columns), "n", options)).toEqual([[24]]);
});

test.each([
  ["dates in order", { When: of(month) }, null, 23],
  ["other dates that are not", { Due: of((i) => month(i ^ 1)), When: of(month) }, null, 23],
  ["amounts the size of dates", { Cost: of((i) => 45000 + Math.round(9000 * Math.sin(i * i))) }, null, 23],
  ["round budgets", { Budget: of((i) => 30000 + 5000 * (i % 5)) }, null, 23],
  ["years and their quarters", { Year: of((i) => 2019 + (i >> 2)), Quarter: QUARTERS }, "cluster=Year", 23],
  ["absorbed seasons", { Quarter: QUARTERS }, "absorb=Quarter", 23],
  ["groups within one dated series", { Shift: dealt, When: of(month) }, "absorb=Shift", 23],
  ["groups with time= named", { Shift: dealt, t: of((i) => i) }, "absorb=Shift; time=t", 23],
  ["panels in order", { Shop: stacked, When: of((i) => month(i % 8)) }, "absorb=Shop; panel=Shop", 21],
  ["one of several series", { Shop: stacked, When: of((i) => month(i % 8)) }, "where=Shop: B", 7],
])("a lag is taken with %s", async (_, columns, options, rows) => {
  expect(await resultOf("STATS", "y ~ lag(x)", dataWith(columns), "n", options)).toEqual([[rows]]);
});

test("each group of OLS.BYGROUP is a series of its own", async () => {
  const data = dataWith({ Shop: stacked, When: of((i) => month(i % 8)) });
  const [, ...rows] = await resultOf("BYGROUP", "y ~ lag(x)", data, "Shop");
  expect(rows.map(([, n]) => n)).toEqual([7, 7, 7]);
});
