import { serialOf } from "../../src/core/data/dates";
import { isPlural, oneOf } from "../../src/words/names";
import { madeUp, paneTable, preview, report, rowsOf, sectionOf } from "./support";

const START = serialOf(2023, 4, 1);

const series = (dateAt) =>
  paneTable(
    madeUp(72, (random, at) => {
      const [Easter, Law] = [Number(at % 9 === 4), Number(dateAt(at) >= START)];
      return { Month: dateAt(at), Easter, Law, Sales: 500 + 40 * Easter - 60 * Law + random.normal(0, 5) };
    }),
    ["yyyy-mm-dd"],
  );
const monthly = series((at) => serialOf(2020 + Math.floor(at / 12), 1 + (at % 12), 1));
const weekly = series((at) => START + 7 * (at - 40));

test("months, dates and trends are named as a reader would, in the report and in the preview", () => {
  const formula = `Sales ~ month(Month) + trend(Month) + bin(Month, ${START})*Easter`;
  const { sheets } = report(monthly, formula, "time=Month");
  const names = ["February", "The trend", "From April 2023", "From April 2023 × Easter"];
  const [plan] = sheets.filter((sheet) => rowsOf(sheet).some(([first]) => first === "Coefficients"));
  expect(sectionOf(plan, "Coefficients").map(([name]) => name)).toEqual(expect.arrayContaining(names));
  expect(preview(monthly, formula, "time=Month").coefficients.map(({ name }) => name)).toEqual(
    expect.arrayContaining(names),
  );
  const rows = rowsOf(plan);
  const forReaders = rows.slice(
    0,
    rows.findIndex(([first]) => first === "As the ToolPak shows it"),
  );
  expect(JSON.stringify(forReaders.flat().filter((cell) => typeof cell === "string"))).not.toMatch(
    new RegExp(`month\\(|bin\\(|trend\\(|of Month|${START}`),
  );
});

test.each([
  [weekly, /higher in Easter weeks than in other weeks/, /lower from 1 April 2023 \(Law\) than before 1 April 2023/],
  [monthly, /higher in Easter months than in other months/, /lower from April 2023 \(Law\) than before April 2023/],
])("a column of 0 and 1 names the periods that it marks (%#)", (table, ...phrases) => {
  const text = preview(table, "Sales ~ Easter + Law", "time=Month").sentences.join(" ");
  for (const phrase of phrases) expect(text).toMatch(phrase);
});

test("many dropped columns take one line", () => {
  const grid = madeUp(60, (random, at) => {
    const extras = ["A", "B", "C", "D", "E", "F"].map((name) => [
      name,
      at % 3 ? (random.chance(0.5) ? "Yes" : "No") : "Offline",
    ]);
    return { Online: at % 3 ? "Yes" : "No", ...Object.fromEntries(extras), One: 1, y: random.normal() };
  });
  expect(preview(grid, "y ~ .", "").notes).toEqual([
    "No separate figure can be given for A: Offline, B: Offline, C: Offline, D: Offline and 2 more (already told by Online), or for One (the same in every row used).",
  ]);
});

test("a header's number is read from its ending", () => {
  expect(["Sales", "Units per store", "Price of goods", "Status", "Loss", "y"].filter(isPlural)).toEqual([
    "Sales",
    "Units per store",
  ]);
  expect(["Holders", "Policies", "Exposure"].map(oneOf)).toEqual(["Holder", "Policy", "unit of Exposure"]);
});
