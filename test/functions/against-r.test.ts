import reference from "../reference/linear.json";
import { nearGrid, resultOf } from "../support/functions";

const ARGUMENTS_BEFORE_OPTIONS = { STATS: 1, PREDICT: 2 };

test.each(reference.cases.map((entry) => [entry.name, entry]))(
  "%s",
  async (_, { fn, formula, more, options, values, from, digits }) => {
    const given = more.map((argument) => (argument === "new rows" ? reference.newRows : argument));
    const padded = Array.from({ length: ARGUMENTS_BEFORE_OPTIONS[fn] ?? given.length }, (_, at) => given[at]);
    const [, ...rows] = await resultOf(fn, formula, reference.shops, ...padded, options);

    const numberOrNull = (cell) => (typeof cell === "number" ? cell : null);
    const isRowCount = ([label]) => fn === "SELECT" && typeof label === "string";
    const actual = rows
      .filter((row) => !isRowCount(row))
      .map((row) => row.slice(from - 1, from - 1 + values[0].length).map(numberOrNull));
    expect(actual).toEqual(nearGrid(values, digits));
  },
);
