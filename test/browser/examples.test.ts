import { readDeclarations } from "../../scripts/site/declarations";
import { EXAMPLE_ROWS } from "../../src/functions/example-data";
import { examplePlan, searchFunctions } from "../../src/help";
import { usePlayground } from "./harness";

globalThis.DECLARED_FUNCTIONS = readDeclarations();

const playground = usePlayground();

test.each(searchFunctions("").map((help) => [help.example, help] as const))("%s calculates", async (_, help) => {
  const [name] = await playground().writePlans(examplePlan(help));
  const results = (await playground().readSheet(name)).slice(4).flatMap((row) => row.slice(EXAMPLE_ROWS[0].length));
  const values = results.filter((cell) => cell !== null);
  // A row that is left out shows #N/A; any other error is a fault.
  expect(values.filter((cell) => typeof cell === "object" && cell["error"] !== "#N/A")).toEqual([]);
  expect(
    values.filter((cell) => typeof cell === (["OLS.TERMS", "OLS.ADVISE"].includes(help.name) ? "string" : "number")),
  ).not.toEqual([]);
  await playground().deleteSheet(name);
});
