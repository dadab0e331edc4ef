import fc from "fast-check";
import { scopeOf } from "../../../src/core/design/scope";
import { derivative } from "../../../src/core/formula/derivative";
import { evaluate } from "../../../src/core/formula/evaluate";
import { column, sourceOf } from "../../../src/core/formula/expression";
import { FORMULA_FUNCTIONS } from "../../../src/core/formula/functions";
import { parseTerms } from "../../../src/core/formula/parse";
import { gridOf, tableOf } from "../../support/cells";

const parsed = (text) => parseTerms(text, String)[0][0];
const ROWS = Object.entries(FORMULA_FUNCTIONS);
/** The first call in a row's example, around another argument. */
const exampleOf = ({ example }, argument = "x") => /^.*?\)/.exec(example)[0].replace(/(?<=\()\w+/, argument);

test.each(ROWS)("the example of %s is read as that function, under each of its names", (name, row) => {
  for (const typed of [name, name.toUpperCase(), ...(row.aliases ?? [])]) {
    const expression = parsed(exampleOf(row).replace(name, typed));
    expect(expression).toMatchObject({ kind: "call", name, argument: column("x") });
    expect(parsed(sourceOf(expression))).toEqual(expression);
  }
});

const TRANSFORMED = ROWS.filter(([, row]) => row.kind === "transformation").flatMap(([, row]) =>
  ["x", "x*x/3"].map((argument) => exampleOf(row, argument)),
);

test.each([...TRANSFORMED, "I(x^x)", "I(-x/(1 + x*x))", "I(2 - x^3)"])("the derivative of %s is its slope", (text) => {
  const expression = parsed(text);
  const STEP = 1e-6;
  let compared = 0;
  const slopeHolds = (hundredths, sign) => {
    const x = (sign * hundredths) / 100;
    const { source } = scopeOf(tableOf(gridOf({ x: [x - STEP, x, x + STEP] })), {});
    const frame = { source, rows: source.allRows };
    const [below, , above] = evaluate(expression, frame);
    if (!Number.isFinite(above - below)) return;
    const slope = derivative(expression, column("x"), frame)[1];
    expect(Math.abs((above - below) / (2 * STEP) - slope)).toBeLessThan(1e-6 * (1 + Math.abs(slope)));
    compared++;
  };
  fc.assert(fc.property(fc.integer({ min: 5, max: 500 }), fc.constantFrom(1, -1), slopeHolds), { seed: 7 });
  expect(compared).toBeGreaterThan(25);
});

test.each(ROWS.filter(([, row]) => row.logBase))("the base of %s undoes it", (_, row: any) => {
  expect(row.logBase ** row.value(7.5, [])).toBeCloseTo(7.5, 12);
});
