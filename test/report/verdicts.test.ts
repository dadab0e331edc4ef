// The sentence, the tables, the preview and a comparison give one verdict on each finding.
import fc from "fast-check";
import { serialOf } from "../../src/core/data/dates";
import { buildComparison } from "../../src/report/comparison";
import { CONTEXT, madeUp, paneTable, preview, report, requestOf, rowAfter, rowsOf, sectionOf } from "./support";

/** The last word on each of the rows that begin with the label, wherever they are. */
const verdictsOn = ({ sheets, answer }, label) =>
  [...["Coefficients", "F-tests"].flatMap((title) => sectionOf(sheets[0], title)), ...rowsOf(answer)]
    .filter((row) => row.length > 3 && new RegExp(`^${label}($|, up|:)`).test(row[0]))
    .map((row) => row.at(-1));

const WORDS = {
  clear: ["Clear", "Yes, clearly"],
  weak: ["Could be chance"],
  none: ["Not clear", "No clear evidence"],
};

test("whatever the data, all say the same of each driver", () => {
  const names = ["x1", "x2", "x3", "x4", "x5"];
  const formula = `y ~ ${names.join(" + ")}`;
  const met = new Set();
  fc.assert(
    fc.property(fc.nat(10_000), (seed) => {
      const rowAt = (random) => {
        const xs = names.map(() => random.normal());
        const y = xs[0] + 0.25 * (xs[1] + xs[2]) + random.normal();
        return { y, ...Object.fromEntries(names.map((name, at) => [name, xs[at]])) };
      };
      const table = paneTable(madeUp(80, rowAt, seed));
      const made = report(table, formula);
      const compared = buildComparison(
        table,
        ["A", "B"].map((name) => ({ name, request: requestOf(formula) })),
        CONTEXT,
      );
      for (const { name, evidence } of preview(table, formula).coefficients.slice(1)) {
        met.add(evidence);
        const verdicts = verdictsOn(made, name);
        expect(verdicts).toHaveLength(3);
        expect(WORDS[evidence]).toEqual(expect.arrayContaining(verdicts));
        const sentence = made.sentences.findLast((one) => one.includes(name));
        expect(/no clear evidence/.test(sentence) ? "none" : /be chance/.test(sentence) ? "weak" : "clear").toBe(
          evidence,
        );
        const row = compared.blocks[0].cells.findIndex(([label]) => label === name);
        const isBold = compared.styles.some(
          ({ area, style }) => style.bold && area.row <= row && row < area.row + area.rows,
        );
        expect(isBold).toBe(evidence === "clear");
      }
    }),
    { numRuns: 12, seed: 3 },
  );
  expect([...met].sort()).toEqual(["clear", "none", "weak"]);
});

describe("drivers that overlap", () => {
  const overlapLine = ({ trust }) => trust.find(({ id }) => id === "overlap");

  test.each([2, 4])("are judged together when none of %i is clear by itself", (count) => {
    const names = ["TV", "Radio", "Print", "Web"].slice(0, count);
    const grid = madeUp(60, (random) => {
      const budget = random.normal();
      const spends = names.map((name) => [name, budget + random.normal(0, 0.08)]);
      return { ...Object.fromEntries(spends), Rain: random.normal(), Sales: budget + random.normal() };
    });
    const made = report(grid, "Sales ~ .");
    expect(made.sentences[0]).toMatch(/^There is clear evidence of a link with .* taken together/);
    for (const name of names) {
      expect(made.sentences[0]).toContain(name);
      expect(new Set(verdictsOn(made, name))).toEqual(new Set(["Judged together"]));
    }
    expect(made.sentences).toContain("There is no clear evidence of a link with Rain.");
    expect(overlapLine(made).verdict).toBe("problem");
  });

  test.each([
    ["by the month", (at) => Math.floor((at % 12) / 3), (at) => serialOf(2020 + Math.floor(at / 12), 1 + (at % 12), 1)],
    ["by the week", (at) => Math.floor(((at + 2) % 52) / 13), (at) => serialOf(2020, 1, 6) + 7 * at],
  ])("include seasons that change %s, beside the month", (_, seasonAt, dateAt) => {
    const grid = madeUp(156, (random, at) => ({
      Date: dateAt(at),
      Season: ["Winter", "Spring", "Summer", "Autumn"][seasonAt(at)],
      Sales: 100 + 10 * Number(seasonAt(at) === 2) + random.normal(0, 6),
    }));
    const made = report(paneTable(grid, ["yyyy-mm-dd"]), "Sales ~ Season + month(Date)");
    expect(made.sentences.join(" ")).toMatch(/clear evidence of a link with Season and the month taken together/);
    expect(made.sentences.join(" ")).not.toMatch(/no clear evidence of a link/);
    expect(overlapLine(made).verdict).not.toBe("fine");
  });

  test("are not made of a rare base", () => {
    const grid = madeUp(300, (random, at) => ({
      City: at < 3 ? "A" : "BCD"[at % 3],
      x: random.normal(),
      y: random.normal(),
    }));
    expect(overlapLine(preview(grid, "y ~ City + x")).verdict).toBe("fine");
  });
});

test("a level with one row is a finding nowhere", () => {
  const grid = madeUp(61, (random, at) => ({
    City: at === 60 ? "Wells" : ["Bath", "York"][at % 2],
    Spend: (at === 60 ? 90 : 10 * (at % 2)) + random.normal(),
  }));
  const { sentences, sheets } = report(grid, "Spend ~ City");
  expect(sentences[0]).toMatch(
    /higher where City is “York” \(likely [^)]*\)\. There is too little data to judge “Wells”\.$/,
  );
  expect(rowAfter(sectionOf(sheets[0], "Coefficients"), "City: Wells")).toContain("n/a");
});

test("what clusters cannot test is not said to lack evidence", () => {
  const grid = madeUp(120, (random, at) => {
    const Price = random.normal(5, 1);
    return { Shop: `S${at % 4}`, Price, Sales: 50 * (at % 4) - 20 * Price + random.normal() };
  });
  const text = preview(grid, "Sales ~ Shop*Price", "cluster=Shop").sentences.join(" ");
  expect(text).toContain("These data cannot say how certain that is.");
  expect(text).not.toContain("no clear evidence");
});

test("the group that was asked about is judged by itself, in the table too", () => {
  // The noise is at right angles to every column, so that p is about 0.04.
  const grid = madeUp(64, (_, at) => {
    const [g, a, b, c, noise] = [1, 2, 4, 8, 16].map((bit) => (at & bit ? 1 : -1));
    return { Gender: g > 0 ? "M" : "F", a, b, c, Pay: 0.28 * g + 3 * a + noise };
  });
  const verdictUnder = (goal) => preview(grid, "Pay ~ .", "", { goal }).coefficients[1].evidence;
  expect([{ kind: "drivers" }, { kind: "gap", group: "Gender" }].map(verdictUnder)).toEqual(["weak", "clear"]);
});
