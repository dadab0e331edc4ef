import { gridOf } from "../../support/cells";
import { refusalOf, resultOf } from "../../support/functions";
import { listOf } from "../../support/random";

const x = listOf(40, (i) => i);
const between = (low, high) =>
  gridOf({ x, y: x.map((i) => Math.min(Math.max(20 + i + 5 * Math.sin(3 * i * i), low), high)) });

test.each([
  [30, 99, null, /lower limit of 0.* at 30.*lower=30/],
  [0, 50, null, /upper=50/],
  [30, 50, "lower=30; upper=500", /upper limit of 500.*upper=50 /],
])("a limit that no row is at is refused beside a pile (%d to %d, %s)", async (low, high, options, message) => {
  expect(await refusalOf("TOBIT", "y ~ x", between(low, high), options)).toMatch(message);
});

test.each([
  [0, 99, null],
  [30, 99, "lower=30; upper=100"],
  [30, 50, "lower=30"],
])("any other limit stands (%d to %d, %s)", async (low, high, options) => {
  expect(await resultOf("TOBIT", "y ~ x", between(low, high), options)).toHaveLength(4);
});
