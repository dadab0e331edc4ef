import assert from "node:assert";
import fc from "fast-check";
import { packCells } from "../../../src/core/data/cells";
import { readNewRows } from "../../../src/core/data/read-new-rows";
import { readLabels, readRanges, withLabels } from "../../../src/core/data/read-ranges";
import { readTable } from "../../../src/core/data/read-table";
import { attempt } from "../../../src/core/refusal";
import { sampleRows, tableOf, valuesOf } from "../../support/cells";

const SEED = { seed: 3, numRuns: 250 };

const PIECES = [..."0123456789,.-/()%$€eE: ", "Jan", "2024", "Q1", "kg", "\u00a0", "−"];
const WORDS = [
  "Total",
  "West Total",
  "Average",
  "Max",
  "NA",
  "-",
  "n/a",
  "West",
  "west",
  "a",
  "007",
  "1,234",
  "01/02/2024",
  "2024-01-31",
  "__proto__",
];
const cell = fc.oneof(
  fc.integer({ min: 0, max: 3 }),
  fc.constantFrom(null, "", true, false, 2023, 2024, 45322, { error: "#N/A" }, { error: "#REF!" }, ...WORDS),
  fc.double(),
  fc.string({ unit: fc.constantFrom(...PIECES) }),
  fc.string({ unit: "binary", maxLength: 4 }),
);
/** Columns draw from small pools, so that they are often nearly one kind, as real ones are. */
const grid = fc
  .tuple(
    fc.integer({ min: 1, max: 12 }),
    fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 4 }),
  )
  .chain(([height, pools]) =>
    fc.array(fc.tuple(...pools.map((pool) => fc.constantFrom(...pool))), { minLength: height, maxLength: height }),
  );
const options = fc.record(
  {
    headers: fc.boolean(),
    decimal: fc.subarray(["point", "comma"]),
    dash: fc.subarray(["zero", "missing"]),
    totals: fc.constantFrom("keep", "drop"),
    dates: fc.subarray(["1904", "dmy", "mdy"]),
    numbers: fc.constantFrom([], ["x1"]),
  },
  { requiredKeys: [] },
);

// Plain assertions, since Jest's are too slow for tens of thousands of calls.
function expectSound(read) {
  const { value, problem } = attempt(read);
  if (problem) assert.doesNotMatch(`${problem.cause} ${problem.cure}`, /undefined|NaN|\[object/);
  return value;
}

function expectSoundColumns(table) {
  for (const index of table?.names.keys() ?? []) {
    for (const view of ["column", "numbers", "dates", "categories"]) {
      const column = expectSound(() => table[view](index));
      if (!column) continue;
      const values = valuesOf(column);
      assert.equal(values.length, table.rowCount);
      assert(values.every((value) => value !== Infinity && value !== -Infinity));
      assert(table.skipped.every(({ rows }) => rows.every((row) => values[row] === null)));
      assert.equal(new Set(column.levels).size, column.levels?.length ?? 0);
    }
  }
}

test("any cells give a table or a refusal", () => {
  const property = fc.property(grid, grid, options, (rows, other, chosen) => {
    const [block, first] = [packCells(rows), packCells(rows.map((row) => row.slice(0, 1)))];
    expectSoundColumns(expectSound(() => readTable(block, chosen)));
    expectSoundColumns(expectSound(() => readLabels(first, chosen)));
    expectSoundColumns(expectSound(() => readRanges(packCells(rows.slice(0, 1)), block, chosen)));
    const table = expectSound(() => readRanges(first, block, chosen));
    if (!table) return;
    expectSoundColumns(expectSound(() => withLabels(table, first, "Group")));
    expectSoundColumns(
      expectSound(() => readNewRows(packCells(other), table, table.names.slice(1), table.names.slice(1), chosen)),
    );
  });
  fc.assert(property, SEED);
});

test("empty rows and columns, wherever they are put, change no value", () => {
  const clean = sampleRows("Pay").slice(0, 12);
  const contents = (table) =>
    table.names.map((name, index) => [name, valuesOf(table.column(index)).filter((value) => value !== null)]);
  const property = fc.property(
    fc.array(fc.nat(12)),
    fc.nat(7),
    fc.constantFrom(null, "", " "),
    (gaps, column, blank) => {
      const rows = clean.map((row) => row.toSpliced(column, 0, blank));
      for (const gap of gaps) rows.splice(gap, 0, Array(8).fill(blank));
      expect(contents(tableOf(rows))).toEqual(contents(tableOf(clean)));
    },
  );
  fc.assert(property, { ...SEED, numRuns: 100 });
});

test("amounts written in any locale are read back exactly", () => {
  const locale = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR");
  const cents = fc.array(fc.integer({ min: -1e9, max: 1e9 }), { minLength: 1, maxLength: 4 });
  const property = fc.property(locale, fc.constantFrom("USD", "EUR", "GBP"), cents, (name, currency, amounts) => {
    const format = new Intl.NumberFormat(name, {
      style: "currency",
      currency,
      currencyDisplay: "narrowSymbol",
      currencySign: "accounting",
    });
    const table = tableOf([["Amount"], ...amounts.map((amount) => [format.format(amount / 100)])]);
    expect(valuesOf(table.column(0))).toEqual(amounts.map((amount) => amount / 100));
  });
  fc.assert(property, { ...SEED, numRuns: 200 });
});
