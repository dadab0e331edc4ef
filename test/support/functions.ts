// Calls the worksheet functions' engine directly, as Excel would with computed arrays.
import { packCells } from "../../src/core/data/cells";
import { answer } from "../../src/functions/engine/answer";

const asBlock = (argument) =>
  argument === null || argument === undefined
    ? undefined
    : packCells(Array.isArray(argument) ? argument : [[argument]]);

export const tryFunction = (name, ...args): Promise<any> => answer(name, args.map(asBlock));

/** The result's cells. A missing number is `{ reason }`. */
export async function resultOf(name, ...args): Promise<any[][]> {
  const { grid, refusal } = await tryFunction(name, ...args);
  if (refusal) throw new Error(`OLS.${name} refused: ${refusal}`);
  return grid;
}

export async function refusalOf(name, ...args): Promise<string> {
  const { grid, refusal } = await tryFunction(name, ...args);
  if (!refusal) throw new Error(`OLS.${name} answered ${JSON.stringify(grid.slice(0, 3))}`);
  return refusal;
}

export const columnOf = (values) => values.map((value) => [value]);

export const MISSING = { reason: expect.any(String) };

/** Matches a number to so many significant digits, or to that many decimals when it is 0. */
export const near = (value: number, digits = 9) => ({
  $$typeof: Symbol.for("jest.asymmetricMatcher"),
  asymmetricMatch: (actual) =>
    typeof actual === "number" && Math.abs(actual - value) <= 10 ** -digits * (Math.abs(value) || 1),
  toAsymmetricMatcher: () => `${value} to ${digits} digits`,
});

/** Matches the same cells, with numbers to so many digits. */
export const nearGrid = (grid, digits = 9) =>
  grid.map((row) => row.map((cell) => (typeof cell === "number" ? near(cell, digits) : cell)));
