import { gridOf } from "../../support/cells";
import { MISSING, resultOf } from "../../support/functions";
import { listOf } from "../../support/random";

test("of stores within regions, only an effect that stays in one region is determined", async () => {
  const data = gridOf({
    Region: listOf(20, (i) => (i < 10 ? "East" : "West")),
    Store: listOf(20, (i) => "ABCD"[Math.floor(i / 5)]),
    x: listOf(20, (i) => Math.cos(i)),
    y: listOf(20, (i) => Math.sin(3 * i * i)),
  });
  const [, ...rows] = await resultOf("EFFECTS", "y ~ Region + Store + x", data);
  expect(Object.fromEntries(rows)).toEqual({
    "Region: West": MISSING,
    "Store: B": expect.any(Number),
    "Store: C": MISSING,
    "Store: D": MISSING,
    x: expect.any(Number),
  });
});
