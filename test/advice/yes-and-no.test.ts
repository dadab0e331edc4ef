import { columnOf, near, resultOf } from "../support/functions";

test("a cell takes Y for yes and N for no, as the wizard does", async () => {
  // The odds of Y are 1 to 3 where x is 0, and 3 to 1 where it is 1.
  const left = columnOf(["Left", ..."YNNNYYYN"]);
  const x = columnOf(["x", 0, 0, 0, 0, 1, 1, 1, 1]);
  const table = await resultOf("LOGIT", left, x);
  expect(table.find(([term]) => term === "x")[1]).toEqual(near(Math.log(9), 7));
});
