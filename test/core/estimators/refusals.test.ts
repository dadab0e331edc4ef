import { Random } from "../../../src/samples/random";
import { diagnosticTable } from "../../../src/tables/diagnostics";
import { statistic } from "../../../src/tables/statistics";
import { problemOf } from "../../support/cells";
import { DATA, estimated, expectClose, fitOf } from "./fits";

const ROWS = DATA.b.map((_, row) =>
  Object.fromEntries(Object.entries(DATA).map(([name, values]) => [name, values[row]])),
);
/** The data with an outcome called `out`. */
const withOutcome = (valueOf) => ({ ...DATA, out: ROWS.map(valueOf) });
const refusal = (terms, options, valueOf) => problemOf(() => fitOf(`out ~ ${terms}`, options, withOutcome(valueOf)));

describe("separation", () => {
  describe.each(["logit", "probit"])("in %s", (model) => {
    test.each([
      ["by a cut", "z1 + b", ({ b }) => +(b > 4), /some value, "b"/],
      [
        "by a cut with ties on it",
        "z1 + size",
        ({ size, yes }) => (size === 5 ? +(yes === "Yes") : +(size < 5)),
        /some value, "size"/,
      ],
      ["by a level", "b + g", ({ g, yes }) => (g === "r" ? "No" : yes), /"No" in every row with "g: r"/],
      ["by the base level", "b + g", ({ g, yes }) => (g === "p" ? "Yes" : yes), /"Yes" in every row with "g: p"/],
      ["by a sum", "z1 + z2", ({ z1, z2 }) => +(z1 + z2 > 0.005), /Together, "z[12]" and "z[12]" predict/],
      [
        "by a difference with ties",
        "b + size + year",
        ({ size, year, yes }) => (year - size === 2012 ? +(yes === "Yes") : +(year - size > 2012)),
        /Together, "(size|year)" and "(size|year)" predict/,
      ],
      [
        "by the base cell of an interaction",
        "b + g*z3",
        ({ g, z3, yes }) => (g === "p" && z3 === "u" ? "Yes" : yes),
        /g × z3/,
      ],
      ["by a curve", "poly(b, 2)", ({ b }) => +(Math.abs(b - 5) < 2), /"b\^2"/],
    ])("%s", (_, terms, valueOf, message) => {
      const problem = refusal(terms, `model=${model}`, valueOf);
      expect(problem).toMatchObject({ code: "separation", cause: expect.stringMatching(message) });
      expect(problem.fixes[0].options).toEqual({ model: "ols" });
    });

    test("is not seen where a single pair of rows overlaps", () => {
      const x = Array.from({ length: 200 }, (_, i) => i);
      const [, slope] = estimated(fitOf("out ~ x", `model=${model}`, { x, out: x.map((i) => +(i > 100 || i === 99)) }));
      expect(slope.estimate).toBeGreaterThan(0.5);
    });

    test("is not seen in a row that lies far out on its own side, which then adds nothing", () => {
      const row = DATA.yes.indexOf("No");
      const [far, blank] = [1e6, null].map((value) =>
        estimated(fitOf("yes ~ b + z1", `model=${model}`, { ...DATA, b: DATA.b.with(row, value) })),
      );
      expectClose(
        far.map(({ estimate }) => estimate),
        blank.map(({ estimate }) => estimate),
        1e-8,
      );
    });
  });

  test.each([
    ["poisson", "b + g", ({ g, count }) => (g === "q" ? 0 : count), /is 0 in every row with "g: q"/],
    [
      "poisson",
      "b + size + year",
      ({ size, year, count }) => (year - size === 2010 ? count + 1 : year - size > 2010 ? 0 : null),
      /"size".*"year"|"year".*"size"/,
    ],
    ["tobit", "b + g", ({ g, y }) => (g === "p" ? 0 : y), /at its limit of 0 in every row with "g: p"/],
    ["tobit", "b + g*z3", ({ g, z3, y }) => (g === "p" && z3 === "u" ? 0 : y), /g × z3/],
    [
      "multinomial",
      "b + g",
      ({ g, pick }) => (g === "r" && pick === "bus" ? "car" : pick),
      /other than "bus" in every row with "g: r"/,
    ],
    ["multinomial", "z1 + z2", ({ z1, z2, yes }) => (z1 - z2 > 0.505 ? "Maybe" : yes), /"z[12]" and "z[12]"/],
  ])("in %s of %s", (model, terms, valueOf, message) => {
    expect(refusal(terms, `model=${model}`, valueOf)).toMatchObject({
      code: "separation",
      cause: expect.stringMatching(message),
    });
  });

  test("is not seen in a rare event that is common in one small group", () => {
    const group = Array.from({ length: 5000 }, (_, i) => +(i < 4));
    const [, effect] = estimated(
      fitOf("out ~ group", "model=logit", { group, out: group.map((_, i) => +(i < 3 || i === 9)) }),
    );
    expect(effect.estimate).toBeCloseTo(Math.log(3 * 4995), 9);
  });
});

test.each([
  ["model=logit", ({ y }) => y, /exactly two/],
  ["model=poisson", ({ count }, row) => (row === 3 ? -1 : count), /is -1 in row 5/],
  ["model=negbin", ({ y }) => y, /whole number/],
  ["model=multinomial", ({ y }) => y, /too many/],
  ["model=tobit", ({ y }) => y - 10, /lower limit/],
  ["model=tobit; lower=50", ({ y }) => y, /between its limits/],
  ["model=truncated; lower=10", ({ y }) => y, /lies above 10/],
  ["model=truncated; lower=9", ({ capped }) => capped, /model=tobit/],
])("an outcome of the wrong kind for %s is named", (options, valueOf, message) => {
  const problem = refusal("b", options, valueOf);
  expect(problem).toMatchObject({ code: "outcome-kind", message: expect.stringMatching(message) });
  expect(problem.cause).toContain('"out"');
});

test.each([
  ["model=iv", /need an endogenous/],
  ["endogenous=price", /0 usable instruments/],
  ["endogenous=price, cost; instruments=z1", /1 usable instrument for 2.*"price" and "cost"/],
  ["endogenous=price; instruments=twice", /repeats other columns/],
  ["endogenous=price; instruments=Price", /"price" cannot be an instrument/],
  ["endogenous=price; instruments=demand", /"demand" cannot be an instrument/],
])("%s is refused", (options, message) => {
  expect(problemOf(() => fitOf("demand ~ a + b + price + cost", options)).cause).toMatch(message);
});

test("a weak instrument is noted, and one instrument leaves nothing for Sargan to test", () => {
  const model = fitOf("demand ~ price", "endogenous=price; instruments=size");
  expect(model.notes.join()).toContain('weak for "price"');
  expect(diagnosticTable(model).at(-1)).toMatchObject({
    name: "Sargan",
    statistic: { reason: expect.stringContaining("more instruments") },
  });
});

describe("no convergence", () => {
  test("of a truncated outcome with a longer tail than any normal has", () => {
    const random = new Random(271_828_183);
    expect(refusal("b", "model=truncated", () => Math.exp(random.normal(0, 1.5))).code).toBe("no-convergence");
  });

  test("of a Tobit whose rows off the limit fit exactly", () => {
    expect(refusal("b", "model=tobit", ({ b }) => Math.max(0, b - 4)).code).toMatch(/no-convergence|separation/);
  });

  test.each(["cochrane", "prais"])("of %s on an exploding series", (model) => {
    expect(refusal("z1", `model=${model}`, (_, row) => 1.05 ** row).cure).toContain("diff()");
  });
});

test.each(["tobit", "truncated", "fgls", "prais"])("an exact fit leaves %s nothing to model", (model) => {
  expect(refusal("b", `model=${model}`, ({ b }) => 3 + 2 * b).code).toBe("exact-fit");
});

test.each(["tobit", "truncated", "quantile", "ridge", "fgls", "prais"])(
  "the outcome's units only scale %s",
  (model) => {
    const numbersAt = (unit) => {
      const limit = { tobit: `; lower=${9 * unit}`, truncated: `; lower=${4 * unit}` }[model] ?? "";
      const rows = estimated(
        fitOf(
          "out ~ a + b",
          `model=${model}${limit}`,
          withOutcome(({ y }) => y * unit),
        ),
      );
      return rows.flatMap(({ estimate, standardError }) => [estimate / unit, standardError / unit || 0]);
    };
    // Quantile regression's standard errors carry quantreg's small absolute margin.
    for (const unit of [1e-9, 1e9]) expectClose(numbersAt(unit), numbersAt(1), model === "quantile" ? 1e-4 : 1e-7);
  },
);

test("counts in the billions keep their digits", () => {
  const [small, large] = [1, 1e10].map((scale) =>
    fitOf(
      "out ~ a + b",
      "model=poisson",
      withOutcome(({ count }) => count * scale),
    ),
  );
  const slopes = (model) =>
    estimated(model)
      .slice(1)
      .flatMap(({ estimate, standardError }) => [estimate, standardError]);
  expectClose(slopes(large), slopes(small), 1e-8);
  expect(statistic(large, "loglik")).toBeLessThan(0);
});
