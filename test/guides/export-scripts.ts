// Run by test/reference/scripts.R. It goes through Jest, which can compile the add-in's source.
import { writeFileSync } from "node:fs";
import { CASES, runCase, SHEET } from "./script-cases";

test("the sheet and the scripts are handed to R", () => {
  const cases = CASES.map(([formula, options]) => runCase(formula, options));
  const scripts = Object.fromEntries(cases.map(({ name, script }) => [name, script]));
  writeFileSync(process.env.SCRIPTS_FILE, JSON.stringify({ sheet: SHEET, scripts }));
});
