import { formatOptions } from "../../../src/core/options/format";
import { parseOptions } from "../../../src/core/settings/parse";
import { gridOf, problemOf, tableOf, valuesOf } from "../../support/cells";

const read = (columns, options) => {
  const table = tableOf(gridOf(columns), typeof options === "string" ? parseOptions(options) : options);
  return table.names.map((_, at) => () => valuesOf(table.column(at)));
};

test.each([
  ["dash=zero", "dash=zero"],
  ["dash=[Ad: spend]: ZERO, missing", "dash=missing, [Ad: spend]: zero"],
  ["dates=Day: dmy; dates=1904", "dates=1904, Day: dmy"],
  ["missing=-1, Age: 98, 99, Pay: none", "missing=-1, Age: 98, Age: 99, Pay: none"],
])("%s is written as %s", (typed, written) => {
  expect(formatOptions(parseOptions(typed))).toBe(written);
  expect(formatOptions(parseOptions(written))).toBe(written);
});

test.each([
  [["$4.50", "-"], [4.5, 0], "dash=Ad spend: zero"],
  [["1,234", "2,500"], [1234, 2500], "decimal=Ad spend: point"],
  [["01/02/2024", "02/02/2024"], [45_323, 45_324], "dates=Ad spend: dmy"],
])("the answer to a doubt over %j settles its own column and no other", (cells, values, typed) => {
  const columns = { "Ad spend": cells, Other: cells };
  const { cure, fixes } = problemOf(read(columns, {})[0]);
  expect(cure).toContain(typed);
  for (const options of [typed, fixes[0].options]) {
    const [own, other] = read(columns, options);
    expect(own()).toEqual(values);
    expect(problemOf(other).columns).toEqual(["Other"]);
  }
  expect(read(columns, typed.replace("Ad spend: ", ""))[1]()).toEqual(values);
});

test("a column's own answer outranks the one for all, and must name a column", () => {
  const columns = { a: [2, "-"], b: [3, "-"] };
  expect(read(columns, "dash=A: missing, zero").map((column) => column()[1])).toEqual([null, 0]);
  expect(problemOf(() => read(columns, "dash=c: zero")).code).toBe("unknown-column");
});
