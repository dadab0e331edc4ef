// "Did a change work?" on made-up data, whose lift is known from its four averages.
import fc from "fast-check";
import { madeUp, paneTable, report, rowAfter, sectionOf } from "./support";

/** Sales fall by 30 everywhere, and the treated gain 5 on that. The noise cancels within each corner. */
const pilot = (groups, periods) =>
  madeUp(48, (_, at) => {
    const [treated, after] = [at % 2, (at >> 1) % 2];
    const noise = at & 4 ? 0.5 : -0.5;
    return {
      Group: groups[treated],
      Period: periods[after],
      Sales: 100 - 9 * treated - 30 * after + 5 * treated * after + noise,
    };
  });

function answer(data, formula, options, control, before) {
  const goal = { kind: "change", group: "Group", control: String(control), period: "Period", before };
  const { sheets, sentences } = report(data, formula, options, { goal });
  const rows = sectionOf(sheets[0], "Before and after");
  const lift = rows[rows.findIndex(([label]) => label === "By the model") + 1][1];
  return { first: sentences[0], rows, lift };
}

const spelled = (value) => (typeof value === "boolean" ? String(value).toUpperCase() : String(value));

test.each([
  [["Yes", "No"], ["Before", "After"], "Group*Period"],
  [[1, 0], [0, 1], "Group*Period"],
  [[0, 1], [1, 0], "Group*Period"],
  [[true, false], [false, true], "Group*Period"],
  [[102, 101], ["Pre", "Post"], "cat(Group)*Period"],
  [["North", "East"], ["Dec", "Jan"], "Group*Period"],
])("%j over %j has a lift for the second group", (groups, periods, terms) => {
  const [[control, treated], [before, after]] = [groups.map(spelled), periods.map(spelled)];
  const { first, rows, lift } = answer(pilot(groups, periods), `Sales ~ ${terms}`, "", control, { level: before });
  expect(lift).toBeCloseTo(5, 9);
  expect(first).toContain(`Where Group is “${treated}” there is a lift of 5.00 in Sales`);
  expect(first).toContain(`from Period “${before}” to “${after}”, over and above the change for “${control}”`);
  expect(rowAfter(rows, `Group: ${control}`).slice(0, 3)).toEqual([100, 70, -30]);
  expect(rowAfter(rows, `Group: ${treated}`).slice(0, 3)).toEqual([91, 66, -25]);
});

test("neither labels, bases nor coding change the lift", () => {
  const pairs = [
    ["No", "Yes"],
    ["Control", "Pilot"],
    ["Before", "After"],
    ["Jan", "Dec"],
    ["a", "b"],
    [0, 1],
    [101, 102],
    [false, true],
  ];
  const labels = fc
    .tuple(fc.constantFrom<any[]>(...pairs), fc.boolean())
    .map(([pair, swap]) => (swap ? pair.toReversed() : pair));
  const base = fc.constantFrom(0, 1);
  const terms = fc
    .constantFrom("G*P", "P*G", "P + G:P", "G:P", "G:P - 1")
    .map((text) => text.replace(/G|P/g, (letter) => (letter === "G" ? "cat(Group)" : "cat(Period)")));
  fc.assert(
    fc.property(labels, labels, base, base, terms, (groups, periods, groupBase, periodBase, right) => {
      const options = `base=Group: ${spelled(groups[groupBase])}, Period: ${spelled(periods[periodBase])}`;
      const { lift } = answer(pilot(groups, periods), `Sales ~ ${right}`, options, spelled(groups[0]), {
        level: spelled(periods[0]),
      });
      expect(lift).toBeCloseTo(5, 8);
    }),
    { numRuns: 40, seed: 11 },
  );
});

describe("a period that is split where the change began", () => {
  const dated = paneTable(pilot(["B", "A"], [45_000, 45_100]), ["General", "yyyy-mm-dd"]);

  test.each(["", "base=Period: 45050+"])("runs forwards in time under %j", (options) => {
    expect(answer(dated, "Sales ~ Group*bin(Period, 45050)", options, "B", { start: 45_050 }).lift).toBeCloseTo(5, 9);
  });

  test("is measured from the last bin before the start", () => {
    const [header, ...rows] = pilot(["B", "A"], [20, 30]);
    const earlier = rows.map(([group], at) => [group, 10, at]);
    const { lift } = answer([header, ...earlier, ...rows], "Sales ~ Group*bin(Period, 15, 25)", "", "B", { start: 25 });
    expect(lift).toBeCloseTo(5, 9);
  });

  test.each([
    [45_050, 45_060, "does not split Period where the change began"],
    [44_000, 44_000, "lie on one side of the start"],
  ])("has no lift with an edge at %d and a start at %d", (edge, start, cause) => {
    expect(answer(dated, `Sales ~ Group*bin(Period, ${edge})`, "", "B", { start }).first).toContain(cause);
  });
});

test.each([
  ["Gone", "Before", '"Gone" in Group'],
  ["Control", "Earlier", '"Earlier" in Period'],
])("there is no lift from %s and %s", (control, level, missing) => {
  const { first } = answer(pilot(["Control", "Pilot"], ["Before", "After"]), "Sales ~ Group*Period", "", control, {
    level,
  });
  expect(first).toContain(`The lift cannot be measured, since no row that is used has ${missing}.`);
});
