import { plainCure, plainly } from "../../src/words/plainly";

test.each([
  ["Mend the cell, or add invalid=drop to the options to leave such rows out.", "Mend the cell."],
  ["Add a predictor, or use model=ols.", "Add a predictor, or use the model “An amount (linear regression)”."],
  [
    "Check lower= and upper=, or leave those rows out.",
    "Check the lower limit and the upper limit, or leave those rows out.",
  ],
  ["Name the column that tells the series apart, as in panel=Store.", "Name the column that tells the series apart."],
  ["Add scale=model to the options.", ""],
  ["Rename one of them, or leave it out.", "Rename one of them, or leave it out."],
])("the pane has no place to type the options of: %s", (cure, plain) => {
  expect(plainCure({ code: "", cause: "", cure })).toBe(plain);
});

test("the user's own text stays as it is", () => {
  expect(plainly('"model=ols" has no row above lower=2.5.')).toBe('"model=ols" has no row above the lower limit 2.5.');
});
