import fc from "fast-check";
import { labelOf, quoteName } from "../../../src/core/formula/expression";
import { formatFormula } from "../../../src/core/formula/format";
import { parseFormula } from "../../../src/core/formula/parse";
import { problemOf } from "../../support/cells";

const parse = (text) => parseFormula(text, { resolve: String, dot: () => ["y", "a", "b", "c"] });
const termsOf = (text) => parse(text).terms.map((term) => term.map(labelOf).join(" × "));

test.each([
  ["y ~ a*b + c", ["a", "b", "c", "a × b"]],
  ["y ~ a*b*c - a:b:c", ["a", "b", "c", "a × b", "a × c", "b × c"]],
  ["y ~ c*(a + b)", ["c", "a", "b", "c × a", "c × b"]],
  ["y ~ a + b:a + a:b", ["a", "a × b"]],
  ["y ~ . - b + ln(a)", ["a", "c", "ln(a)"]],
  ["y ~ poly(a, 3) + I(a^2)", ["a", "a^2", "a^3"]],
  ["y ~ I(a/100+b) + I(-a^2) + I((a - b)*c)", ["a/100 + b", "-a^2", "(a - b)*c"]],
  ["y ~ LAG(a) + Diff(b) + lag(ln(c), 2)", ["lag(a, 1)", "diff(b)", "lag(ln(c), 2)"]],
  ["y ~ factor(a) + C(a) + cat(a)", ["a"]],
  ["y ~ [Ad spend] + [x [1]]] + 401k + 2023", ["Ad spend", "x [1]", "401k", "2023"]],
])("%s", (text, terms) => expect(termsOf(text)).toEqual(terms));

test.each([
  ["y ~ a - 1", false],
  ["y ~ 0 + a", false],
  ["y ~ -1 + a", false],
  ["y ~ 1", true],
])("the intercept of %s", (text, intercept) => expect(parse(text).intercept).toBe(intercept));

test.each([
  ["y ~ log(a)", /ln\(\).*log10\(\)/],
  ["y ~ (a + b)^2", /a\*b/],
  ["y ~ a/b", /I\(/],
  ["y ~ a - b", /I\(a - b\)/],
  ["y ~ a*a", /\^2/],
  ["y ~ Ad spend", /\[Ad spend\]/],
  ["y ~ [Ad spend", /Close the bracket/],
  ["y ~ sqr(a)", /"sqrt"/],
  ["y ~ bin(a, 5, 2)", /rising order/],
  ["y ~ lag(a, -1)", /from 1 up/],
  ["y = a", /no ~/],
  [`y ~ ${"(".repeat(33)}a${")".repeat(33)}`, /32 deep/],
  [`y ~ ${[..."abcdefghijklmnopqrstuvwx"].join("*")}`, /1,000 coefficients/],
])("a mistake is explained: %.40s", (text, explanation) =>
  expect(problemOf(() => parse(text)).message).toMatch(explanation),
);

test("a formula survives being written out, whatever its names hold", () => {
  const names = fc.uniqueArray(fc.string({ minLength: 1, unit: fc.constantFrom(..."ab1 .[]()~+-:,\"'é") }), {
    minLength: 3,
    maxLength: 3,
  });
  const property = fc.property(names, (given) => {
    const [y, a, b] = given.map(quoteName);
    const formula = parse(
      `ln(${y}) ~ ${a}*I(2 - ${b}/(${a} - -3)) + ${b}^2 + ${b}^0.5 + bin(${a}, -1, 2.5) + diff(${b}, 4) - 1`,
    );
    expect(parse(formatFormula(formula))).toEqual(formula);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});
