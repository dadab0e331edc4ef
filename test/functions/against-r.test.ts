import reference from "../reference/linear.json";
import { near, resultOf } from "../support/functions";

const ARGUMENTS_BEFORE_OPTIONS = { STATS: 1, PREDICT: 2 };

test.each(reference.cases.map((entry) => [entry.name, entry]))(
  "%s",
  async (_, { fn, formula, more, options, values, from, digits }) => {
    const given = more.map((argument) => (argument === "new rows" ? reference.newRows : argument));
    const padded = Array.from({ length: ARGUMENTS_BEFORE_OPTIONS[fn] ?? given.length }, (_, at) => given[at]);
    const [, ...rows] = await resultOf(fn, formula, reference.shops, ...padded, options);

    const actual = values.map((row, i) => row.map((_, j) => rows[i][from - 1 + j]));
    expect(actual).toEqual(
      values.map((row) => row.map((value) => (value === null ? expect.anything() : near(value, digits)))),
    );
  },
);
