// Whatever is typed, a function ends in a result or a refusal: never a crash, and never a number that Excel cannot show.
import fc from "fast-check";
import { FORMULA_FUNCTIONS } from "../../src/core/formula/functions";
import { MODEL_NAMES } from "../../src/core/options/names";
import { OPTION_NAMES } from "../../src/core/options/options";
import { gridOf } from "../support/cells";
import { tryFunction } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const { normal } = randomSource(3);
const column = (valueAt) => listOf(24, valueAt);
const ROWS = gridOf({
  y: column(() => 5 + normal()),
  a: column(normal),
  "b c": column((i) => (i === 3 ? null : i % 5)),
  g: column((i) => (i === 0 ? "lone" : "PQR"[i % 3])),
  d: column((i) => 45000 + 31 * i),
  flag: column((i) => Number(i % 4 === 1)),
  one: column(() => 1),
  bad: column((i) => (i === 2 ? { error: "#REF!" } : i + normal())),
});

const NAMES = ["y", "a", "[b c]", "g", "d", "flag", "one", "bad"];
const CALLS = [...Object.keys(FORMULA_FUNCTIONS), "I"];
const PIECES = [
  ...NAMES,
  ...CALLS,
  "poly",
  "Intercept",
  "[g: Q]",
  ..."+-*/:^(),.;=~[] ",
  "0",
  "1",
  "2",
  "1e400",
  "0.5",
];

const soup = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 12 }).map((pieces) => pieces.join("")),
  fc.string({ unit: "binary" }),
);
const name = fc.constantFrom(...NAMES);
const { factor } = fc.letrec((tie) => ({
  factor: fc.oneof(
    { maxDepth: 2 },
    name,
    name,
    fc.tuple(fc.constantFrom(...CALLS), tie("factor")).map(([call, inner]) => `${call}(${inner})`),
    fc.tuple(name, fc.constantFrom(..."+-*/^"), name).map((parts) => `I(${parts.join("")})`),
    name.chain((inner) => fc.constantFrom(`${inner}^2`, `poly(${inner}, 3)`, `bin(${inner}, 1, 3)`)),
  ),
}));
const formula = fc
  .tuple(
    fc.constantFrom("y", "y", "ln(y)", "flag", "g", "[b c]", "diff(y)"),
    factor,
    fc.array(fc.tuple(fc.constantFrom(..."++*:"), factor), { maxLength: 2 }),
    fc.constantFrom("", "", " - 1"),
  )
  .map(([outcome, first, rest, end]) => `${outcome} ~ ${first}${rest.flat().join("")}${end}`);
const options = fc
  .subarray(
    [
      "se=HC3",
      "se=HAC",
      "cluster=g",
      "cluster=g, flag",
      "weights=[b c]",
      "absorb=g",
      "time=d",
      "panel=g",
      "where=g: Q",
      "where=a > -1",
      "blanks=keep",
      "merge=3",
      "invalid=drop",
      "categories=flag",
      "level=50",
    ],
    { maxLength: 2 },
  )
  .map((chosen) => chosen.join("; "));
const model = fc.oneof(
  fc.constantFrom("", "", "", "model=quantile; lower=1", "model=quantile; upper=5"),
  fc.constantFrom(...MODEL_NAMES.map((known) => (known === "iv" ? "endogenous=a; instruments=d" : `model=${known}`))),
);
const CALLED = [
  ["SUMMARY"],
  ["ANOVA"],
  ["COVARIANCE"],
  ["EFFECTS"],
  ["TERMTESTS"],
  ["DIAGNOSE"],
  ["VIF"],
  ["INFLUENCE"],
  ["RESID"],
  ["SELECT"],
  ["VALIDATE"],
  ["GAINS"],
  ["IMPORTANCE"],
  ["CONTRIBUTIONS"],
  ["GAP", "flag"],
  ["BOXCOX"],
  ["COMPARE"],
  ["FTEST", "a"],
  ["COMBINE", "a + Intercept"],
  ["OMITTED", "a"],
  ["CHOW", "g"],
  ["BYGROUP", "g"],
  ["GRANGER", 2],
  ["FORECAST", 3],
  ["ADVISE", 2],
  ["PREDICT", ROWS, "confidence"],
];

async function expectSound(fn, ...args) {
  const { grid, refusal } = await tryFunction(fn, ...args);
  if (refusal) return expect(refusal).toMatch(/^.{10,}[.?] .+[.?]$/s);
  const isShowable = (cell) => typeof cell === "string" || Number.isFinite(cell) || typeof cell?.reason === "string";
  expect(grid.length).toBeGreaterThan(0);
  expect(grid.flat().filter((cell) => !isShowable(cell))).toEqual([]);
}

const holds = (arbitraries, check, numRuns = 500) =>
  fc.assert(
    fc.asyncProperty(fc.tuple(...arbitraries), async (values) => void (await check(...values))),
    { seed: 7, numRuns },
  );

test("any text as a formula", () =>
  holds([fc.constantFrom("", "y ~ "), soup], (start, text) => expectSound("TABLE", start + text, ROWS)));

test("any text as a hypothesis, a combination or a term", () =>
  holds([fc.constantFrom("FTEST", "COMBINE", "COEF"), soup], (fn, text) =>
    expectSound(fn, "y ~ a*g + one + ln(d)", ROWS, text),
  ));

test("any text as options", () => {
  const pair = fc.tuple(fc.constantFrom(...OPTION_NAMES), soup).map((parts) => parts.join("="));
  return holds([fc.oneof(soup, pair)], (text) => expectSound("SUMMARY", "y ~ a + g", ROWS, text));
});

test("any function of any system", () =>
  holds(
    [
      fc.constantFrom(...CALLED),
      formula,
      formula,
      options,
      fc.constantFrom("sur", "3sls", "3sls; endogenous=a", "heckman", "heckman; method=twostep", "biprobit"),
    ],
    ([fn, ...more], first, second, chosen, estimator) =>
      expectSound(fn, `A = ${first}; B = ${second}`, ROWS, ...more, `${chosen}; model=${estimator}`),
    1000,
  ));

test("a limited outcome with no column left", () =>
  expectSound("TABLE", "y ~ ln(I(one^flag)) - 1", ROWS, "model=tobit"));

test("any function of any model", () =>
  holds(
    [fc.constantFrom(...CALLED), formula, options, model],
    ([fn, ...more], text, chosen, estimator) => expectSound(fn, text, ROWS, ...more, `${chosen}; ${estimator}`),
    1500,
  ));
