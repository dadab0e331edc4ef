// What must not change when the same data are kept another way.
import fc from "fast-check";
import { gridOf } from "../support/cells";
import { near, nearGrid, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const FORMULA = "y ~ g*a + poly(b, 2)";
const RUNS = { seed: 11, numRuns: 25 };
const settings = fc.constantFrom(
  "",
  "se=HC3",
  "weights=w; se=HC1",
  "cluster=shop",
  "absorb=shop; se=HC2",
  "se=HAC; time=t",
);

function sample(seed: number) {
  const { normal, uniform } = randomSource(seed);
  const column = (valueAt) => listOf(60, valueAt);
  const [a, b] = [column(normal), column(() => 50 + normal())];
  return {
    y: column((i) => 1 + a[i] - b[i] + normal()),
    a,
    b,
    g: column((i) => "PQR"[i % 3]),
    w: column(() => 1 + uniform()),
    shop: column((i) => `S${Math.floor(i / 6)}`),
    t: column((i) => i + 1),
  };
}

const holds = (extra, check) => fc.assert(fc.asyncProperty(fc.nat().map(sample), settings, extra, check), RUNS);

test("shuffled rows give the same table", () =>
  holds(
    fc.shuffledSubarray(
      listOf(60, (i) => i + 1),
      { minLength: 60 },
    ),
    async (data, options, order) => {
      const rows = gridOf(data);
      const shuffled = [rows[0], ...order.map((row) => rows[row])];
      expect(await resultOf("TABLE", FORMULA, shuffled, options)).toEqual(
        nearGrid(await resultOf("TABLE", FORMULA, rows, options), 7),
      );
    },
  ));

test("other units rescale a coefficient and leave every test alone", () =>
  holds(fc.integer({ min: -12, max: 12 }), async (data, options, exponent) => {
    const unit = 10 ** exponent;
    const [rows, rescaled] = [
      data,
      { ...data, a: data.a.map((value) => value * unit), b: data.b.map((value) => value / unit) },
    ].map(gridOf);
    const [[slope]] = await resultOf("COEF", FORMULA, rows, "a", options);
    expect(await resultOf("COEF", FORMULA, rescaled, "a", options)).toEqual([[near(slope / unit)]]);
    expect(await resultOf("TERMTESTS", FORMULA, rescaled, options)).toEqual(
      nearGrid(await resultOf("TERMTESTS", FORMULA, rows, options), 7),
    );
  }));

test("another base level leaves predictions, tests and the fit alone", () =>
  holds(fc.constantFrom("Q", "R"), async (data, options, base) => {
    const rows = gridOf(data);
    for (const [name, ...more] of [["PREDICT", rows, "prediction"], ["TERMTESTS"], ["STATS", null], ["DIAGNOSE"]]) {
      const rebased = await resultOf(name, FORMULA, rows, ...more, `${options}; base=g: ${base}`);
      expect(rebased).toEqual(nearGrid(await resultOf(name, FORMULA, rows, ...more, options), 7));
    }
  }));

test("added blank rows change nothing", () =>
  holds(
    fc.array(fc.tuple(fc.integer({ min: 1, max: 61 }), fc.constantFrom(null, "", " ")), { minLength: 1 }),
    async (data, options, blanks) => {
      const rows = gridOf(data);
      const gappy = blanks.reduce(
        (grid, [at, blank]) =>
          grid.toSpliced(
            at,
            0,
            rows[0].map(() => blank),
          ),
        rows,
      );
      // Beside groups, a lag needs panel=.
      const formula = options.includes("shop") ? FORMULA : `${FORMULA} + lag(a)`;
      expect(
        await resultOf("SUMMARY", formula, gappy, options).then((grid) =>
          grid.filter(([label]) => label !== "Left out"),
        ),
      ).toEqual(
        nearGrid(
          (await resultOf("SUMMARY", formula, rows, options)).filter(([label]) => label !== "Left out"),
          10,
        ),
      );
    },
  ));
