import fc from "fast-check";
import { formatOptions } from "../../../src/core/options/format";
import { mergeOptions } from "../../../src/core/options/merge";
import { parseOptions } from "../../../src/core/settings/parse";
import { problemOf } from "../../support/cells";

test.each([
  [" SE = hc1 ; Level=90 ;", { se: "HC1", level: 0.9 }],
  ["level=99.5%", { level: 0.995 }],
  ["level=0,9", { level: 0.9 }],
  ["cluster=Store, [Week, ending]", { cluster: ["Store", "Week, ending"] }],
  [
    "base=Region: West, month(Date): Mar",
    {
      base: [
        { column: "Region", value: "West" },
        { column: "month(Date)", value: "Mar" },
      ],
    },
  ],
  ["where=Shift: 09:00", { where: [{ column: "Shift", value: "09:00" }] }],
  ["instruments=lag(z, 2), w; intercept=No", { instruments: ["lag(z, 2)", "w"], intercept: false }],
])("%s", (text, options) => expect(parseOptions(text)).toEqual(options));

test.each([
  ["levle=0.9", /"levle".*"level"/],
  ["se=HC9", /HC0, HC1/],
  ["model=logti", /"logit"/],
  ["level=1", /under 100%/],
  ["level=0.05", /such as 0.95/],
  ["quantile=0", /between 0 and 1/],
  ["upper=1,500", /thousands/],
  ["robust", /"se=robust"/],
  ["sturdy", /name=value/],
  ["se=HC1, level=0.9", /semicolon is missing before level/],
  ["se=HC1; se=HC3", /twice/],
  ["base=West", /Region: West/],
])("%s is explained", (text, explanation) => expect(problemOf(() => parseOptions(text)).message).toMatch(explanation));

test("a fix replaces a value and adds to a list", () => {
  expect(mergeOptions({ se: "HC1", categories: ["a"] }, { se: "HAC", categories: ["b", "a"] })).toEqual({
    se: "HAC",
    categories: ["a", "b"],
  });
});

test("options survive being written out, whatever their names hold", () => {
  const text = fc.string({ minLength: 1, unit: fc.constantFrom(..."ab ;,:=[]()\"'\n") });
  const property = fc.property(text, text, (column, value) => {
    const options = {
      cluster: [column],
      weights: value,
      base: [{ column, value }],
      event: column,
      level: 0.975,
      headers: false,
    };
    expect(parseOptions(formatOptions(options))).toEqual(options);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
