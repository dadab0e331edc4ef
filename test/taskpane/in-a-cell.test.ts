// What the pane does to a table, a worksheet function can be told to do.
import { gridOf, tableOf, valuesOf } from "../support/cells";
import { near, refusalOf, resultOf } from "../support/functions";

const sales = [14, 10, 16, 12, 8, 15];
const members = (marks) => gridOf({ Member: marks, Sales: sales });

test("yesno= reads a mark as 1 and a blank as 0", async () => {
  const table = await resultOf("TABLE", "Sales ~ Member", members(["x", null, "X ", " ", null, "x"]), "yesno=Member");
  expect(table.find(([term]) => term === "Member")[1]).toEqual(near(15 - 10));
});

test("among marks, #N/A is not a no", () => {
  const table = tableOf(members(["x", null, { error: "#N/A" }, null, "x", null]), { yesno: ["Member"] });
  expect(valuesOf(table.column(0))).toEqual([1, 0, null, 0, 1, 0]);
});

test.each([[["x", null, "left", null, "x", null]], [["No", null, "No", null, null, "No"]]])(
  "yesno= refuses %j, where a mark may not mean yes",
  async (marks) => {
    expect(await refusalOf("TABLE", "Sales ~ Member", members(marks), "yesno=Member")).toMatch(/but it holds/);
  },
);

test("a cell's formula and options have a limit, though the pane's have none", async () => {
  const rows = members([1, 0, 1, 0, 0, 1]);
  expect(await refusalOf("TABLE", `Sales ~ ${"Member + ".repeat(1000)}1`, rows)).toContain("8,192");
  expect(await refusalOf("TABLE", "Sales ~ Member", rows, "se=HC1; ".repeat(1100))).toContain("8,192");
});

test("a control character from an export makes no new level", () => {
  const table = tableOf(members(["a", "b", "a\0", "b", "a", "b"]));
  expect(table.categories(0).levels).toEqual(["a", "b"]);
});
