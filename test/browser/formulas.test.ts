import reference from "../reference/playground.json";
import { usePlayground } from "./harness";

const playground = usePlayground();
beforeEach(() => playground().openSheets({ name: "Pay data", rows: reference.rows, table: "Staff" }));

const close = (values: number[]) => values.map((value) => [expect.closeTo(value, 8)]);

async function expectResults({ coefficients, robust }) {
  expect(await playground().read("F2:F6")).toEqual(close(coefficients));
  expect(await playground().read("G2:G6")).toEqual(close(robust));
}

test("typed formulas give R's numbers, and follow an edit, an emptied cell and a zero", async () => {
  await playground().type("F2", "=OLS.COEF(A1:A41, B1:D41)");
  await playground().type("G2", "=OLS.ROBUSTSE(A1:A41, B1:D41)");
  await expectResults(reference.first);

  await playground().type("A2", "5000");
  await expectResults(reference.edited);

  // The simulated Excel hands the function a 0 in both cases.
  await playground().click("B3");
  await playground().page.keyboard.press("Delete");
  await expectResults(reference.emptied);
  await playground().type("B3", "0");
  await expectResults(reference.zeroed);
});

test("a table's name, a skipped argument and a computed array all reach the function", async () => {
  await playground().write("F2", [
    [
      { formula: '=OLS.COEF("Pay ~ Years + Hours + Team", Staff[#All], , "se=HC1")' },
      { formula: '=OLS.ROBUSTSE(Staff[Pay], IF(ISBLANK(B2:D41), "", B2:D41))' },
    ],
  ]);
  await expectResults(reference.first);
});

test("a mistake shows its message in the cell's flag, and a shorter result clears the rest of a spill", async () => {
  await playground().write("F2", [[{ formula: "=OLS.COEF(A1:A41, B1:D41)" }]]);
  await playground().type("F2", '=OLS.COEF("Pay ~ Yeers", A1:D41)');
  expect(await playground().read("F2:F3")).toEqual([[{ error: "#VALUE!" }], [null]]);
  expect(await playground().errorMessage("F2")).toMatch(/Yeers.*Years/);
  expect(await playground().errorMessage("A2")).toBe("");
});

test("formulas survive a renamed sheet, an inserted column, and saving and reopening", async () => {
  await playground().write("E2", [
    [{ formula: "=OLS.COEF('Pay data'!A1:A41, B1:D41)" }, { formula: "=OLS.ROBUSTSE(A1:A41, B1:D41)" }],
  ]);
  await playground().renameSheet("Pay data", "Payroll");
  await playground().insertColumns(0, 1);
  await playground().saveAndReopen();
  expect(await playground().sheetNames()).toEqual(["Payroll"]);
  await playground().type("B2", "5000");
  await expectResults(reference.edited);
});

test("a word without quotes is explained, though Excel reads it as an empty cell", async () => {
  await playground().type("F2", "=OLS.ROBUSTSE(A1:A41, B1:D41, HC1)");
  expect(await playground().read("F2")).toEqual([[{ error: "#VALUE!" }]]);
  expect(await playground().errorMessage("F2")).toMatch(/Put HC1 in quotes/);
});

test("a formula with dates comes back from the worker for the date system, and is then answered", async () => {
  const monday = 45_663;
  const days = Array.from({ length: 21 }, (_, at) => [monday + at, 50 + 10 * Number(at % 7 === 5)]);
  await playground().write("H1", [["Day", "Sold"], ...days]);
  await playground().write("F2", [[{ formula: '=OLS.COEF("Sold ~ weekday(Day)", H1:I22, "weekday(Day): Sat")' }]]);
  expect(await playground().read("F2")).toEqual(close([10]));
});
