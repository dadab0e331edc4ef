import { gridOf } from "../support/cells";
import { resultOf } from "../support/functions";

test("a summary names the columns of a computed array whose zeros could not be checked", async () => {
  const data = gridOf({ y: [3, 5, 4, 9, 8, 12], x: [0, 1, 2, 3, 4, 5], unused: [0, 0, 1, 1, 0, 1] });
  const summary = async (options) => JSON.stringify(await resultOf("SUMMARY", "y ~ x", data, options));
  expect(await summary(null)).toContain("The zeros in x could not be checked");
  expect(await summary("zeros=real")).not.toContain("could not be checked");
});
