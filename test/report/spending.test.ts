// "What did the spending bring in?", through the wizard's own choices. The data is made up.
import { Analysis } from "../../src/findings/analysis";
import { spendingOf } from "../../src/findings/spending";
import { buildReport } from "../../src/report/build";
import { Sitting } from "../advice/made-up";
import { answering } from "../support/answering";
import { listOf } from "../support/random";
import { spendingWeeks } from "./made-up-spending";
import { CONTEXT, expectOnePage } from "./support";

const sittingOn = (grid) => new Sitting(grid, "Sales").ask("spending");

function found({ table, request }: Sitting) {
  const { model } = new Analysis(table, request);
  return { ...spendingOf(model, request.goal.channels), rows: model.fit.n };
}

test("the ranges hold each channel's true contribution, and an idle channel gets no credit", () => {
  const holds = listOf(12, (seed) => {
    const { grid, truth } = spendingWeeks(seed + 1, { weeks: 80, together: seed % 2 ? 0.7 : 0 });
    return found(sittingOn(grid)).channels.map(
      ({ name, interval: [lower, upper] }) => lower <= truth[name] && truth[name] <= upper,
    );
  }).flat();
  expect(holds).toHaveLength(36);
  // Were each held 95% of the time, 31 or fewer would come up 3 times in 100.
  expect(holds.filter(Boolean).length).toBeGreaterThan(31);
}, 60_000);

test("a week that is left blank had no spending, unless the analyst says that it is not known", () => {
  const { grid } = spendingWeeks(3, { weeks: 80 });
  const sitting = sittingOn(grid.map((row) => row.with(1, row[1] || null)));
  expect(found(sitting)).toEqual(found(sittingOn(grid)));
  expect(found(sitting).rows).toBe(80);
  sitting.edit(answering(sitting.profile, { "What does a blank": "It is not known" }));
  expect(found(sitting).rows).toBeLessThan(80);
});

test("the answer fits a page, and claims a return only for the channels that are clear", () => {
  const { table, request } = sittingOn(spendingWeeks(1).grid);
  const { sheets, sentences } = buildReport(table, request, CONTEXT);
  expectOnePage(sheets[0]);
  expect(sentences.join("\n")).toMatch(/Each 1 spent goes with .* on TV[^]*no clear evidence of what .*Print/);
});
