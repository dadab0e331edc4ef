import fc from "fast-check";
import { codesQuestions } from "../../src/advice/choices/codes";
import { adopt, draftOf, setFormula } from "../../src/advice/choices/formula";
import { followModelAdvice, setModel } from "../../src/advice/choices/model";
import { requestOf } from "../../src/advice/choices/request";
import { tickDriver, tickSuitable } from "../../src/advice/choices/suitable";
import { decide } from "../../src/advice/decisions";
import { listedDecisions, setVerdict } from "../../src/advice/draft/decided";
import { keepRows, removeDriver, setOutcome } from "../../src/advice/draft/draft";
import { setShape } from "../../src/advice/draft/reshape";
import { readCuts } from "../../src/advice/draft/shapes";
import { setQuestion } from "../../src/advice/questions";
import { madeUp, previewOf, report, rowsOf } from "../report/support";
import { answering } from "../support/answering";
import { refusalOf, resultOf } from "../support/functions";
import { adviceOn, advisedP, monthly, Sitting, weekly } from "./made-up";

const SEASONAL = monthly(1, { share: 0.2, swing: 5 });
const CURVED = madeUp(200, (random) => {
  const Size = Math.exp(random.normal(3, 1));
  return { Size, Rooms: random.normal(5, 1), Rent: 50 * Math.log(Size) + random.normal(-150, 5) };
});

describe("a decision", () => {
  const series = () => new Sitting(SEASONAL, "Visits", "Budget");

  test("is the same in the pane and in a cell, and is said in both and in the report", async () => {
    const { table, request } = series();
    const { formula, options, lines } = await adviceOn("Visits ~ Budget", SEASONAL);
    expect([formula, options]).toEqual(["Visits ~ Budget + trend(Month) + month(Month)", "model=arma; time=Month"]);
    expect(request).toMatchObject({ formula, options: { model: "arma", time: "Month" } });
    const said = request.decisions.map(({ says }) => says);
    expect(lines).toEqual(said.map((line) => `Decided: ${line}`));
    const cells = rowsOf(report(table, formula, request.options, request).sheets[0]).flat();
    expect(cells).toEqual(expect.arrayContaining(said));
  });

  test("can be undone, and taken again", () => {
    const sitting = new Sitting(CURVED, "Rent", "Size");
    const shape = sitting.decision("shape");
    expect(sitting.edit(setVerdict(shape, false)).request.formula).toBe("Rent ~ Size");
    expect(listedDecisions(sitting.draft)).toEqual([shape]);
    expect(sitting.edit(setVerdict(shape, true)).request.formula).toBe("Rent ~ ln(Size)");
  });

  test("is undone by choosing something else", () => {
    const sitting = series().edit(removeDriver("Month"));
    expect(sitting.request.formula).toBe("Visits ~ Budget");
    expect(sitting.edit(setModel("ols", sitting.profile)).request.options).toEqual({ se: "HAC", time: "Month" });
    expect(sitting.edit(followModelAdvice).request.options.model).toBe("arma");
    expect(new Sitting(CURVED, "Rent", "Size").edit(setShape("Size", "line", [])).request.formula).toBe("Rent ~ Size");
  });

  test("goes with the driver or the outcome that it was about", () => {
    const sitting = new Sitting(CURVED, "Rent", "Size", "Rooms").edit(removeDriver("Size"));
    expect([sitting.request.formula, listedDecisions(sitting.draft)]).toEqual(["Rent ~ Rooms", []]);
    expect(sitting.edit(tickDriver(sitting.column("Size"), sitting.profile)).request.formula).toContain("ln(Size)");
    expect(sitting.edit(setOutcome("Rooms")).request.formula).toBe("Rooms ~ Size");
  });

  test("is only offered for a typed formula", () => {
    const sitting = series();
    sitting.edit(setFormula("Visits ~ Budget", sitting.profile));
    expect(sitting.request.formula).toBe("Visits ~ Budget");
    expect(sitting.edit(setVerdict(sitting.decision("trend"), true)).request.formula).toContain("trend(Month)");
  });

  test("is never made about a saved model", () => {
    const { table, profile } = series();
    const saved = {
      formula: "Visits ~ Budget",
      options: { se: "HAC" },
      goal: { kind: "drivers" },
      tests: [],
      extras: {},
    };
    const draft = draftOf(saved as any, [], profile);
    expect(decide(table, profile, draft)).toEqual([]);
    expect(requestOf(draft, profile)).toMatchObject(saved);
  });

  test.each([
    [0, false],
    [40, true],
  ])("adds months to the analyst's own seasons only if they matter: a December of +%d", (bump, isHeld) => {
    const grid = madeUp(72, (random, at) => {
      const season = Math.floor(((at + 1) % 12) / 3);
      return {
        Month: `${2018 + Math.floor(at / 12)}-${String(1 + (at % 12)).padStart(2, "0")}-01`,
        Season: ["Winter", "Spring", "Summer", "Autumn"][season],
        Sales: 500 + 30 * season + (at % 12 === 11 ? bump : at % 3) + random.normal(0, 3),
      };
    });
    expect(new Sitting(grid, "Sales", "Season").request.formula.includes("month(")).toBe(isHeld);
  });

  test("keeps the trend when a change is dated by the same column", () => {
    const sitting = new Sitting(weekly(1, { shops: 12, treated: 6, growth: 1 }), "Visits", "Radio");
    sitting.edit(setQuestion("change"));
    for (const answer of [
      { "Who got it": "Group" },
      { "Before and after": "Week" },
      { "Which was the first Week": 45_362 },
    ])
      sitting.edit(answering(sitting.profile, answer));
    expect(sitting.request.formula).toContain("trend(Week)");
    expect(sitting.request.goal).toMatchObject({ before: { start: 45_362 } });
  });

  test("to hold units and periods equal makes no findings of them, even after a remedy", () => {
    const sitting = new Sitting(weekly(2, { shops: 3, growth: 1 }), "Visits", "Price");
    expect(sitting.request.formula).toBe("Visits ~ Price + Shop + cat(Week)");
    const { table, request } = sitting.edit(adopt(sitting.request, sitting.profile));
    expect(previewOf(table, request).sentences.join()).not.toMatch(/Shop 2|Week/);
  });
});

describe("OLS.ADVISE", () => {
  test("keeps the shapes and options that were given", async () => {
    expect(await adviceOn("Rent ~ sqrt(Size) + Rooms", CURVED, "se=HC1; level=0.9")).toMatchObject({
      formula: "Rent ~ sqrt(Size) + Rooms",
      options: "se=HC1; level=0.9",
    });
    expect((await adviceOn("Visits ~ Budget", SEASONAL, "se=HAC")).options).toBe("se=HAC");
  });

  test("does not guess which of 1 and 2 is the event", async () => {
    const grid = madeUp(40, (random) => ({ Age: random.normal(40, 9), Status: random.chance(0.5) ? 1 : 2 }));
    expect(await refusalOf("ADVISE", "Status ~ Age", grid)).toMatch(/event=1 or event=2/);
    expect((await adviceOn("Status ~ Age", grid, "event=2")).options).toContain("event=2");
  });

  test("gives a model that any function takes", () =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 6 }),
        fc.integer({ min: 2, max: 14 }),
        fc.subarray(["Week", "Shop", "Period", "Radio"]),
        async (shops, weeks, more) => {
          const grid = weekly(weeks, { shops, weeks: weeks + 6, growth: 0.4 });
          const { formula, options } = await adviceOn(`Visits ~ ${["Price", ...more].join(" + ")}`, grid);
          const [, , price] = await resultOf("TABLE", formula, grid, options);
          expect(price[1]).toEqual(expect.any(Number));
        },
      ),
      { seed: 13, numRuns: 20 },
    ));
});

describe("rows that stand for many", () => {
  // R: summary(glm(cbind(c(120, 170), c(880, 830)) ~ c(0, 1), binomial)) gives p = 0.00157.
  const P = expect.closeTo(0.00157, 4);
  const HEADER = ["Page", "Shown", "Bought"];

  test.each([
    ["events and trials", [HEADER, ["Old", 1000, 120], ["New", 1000, 170]]],
    ["a share and trials", [HEADER, ["Old", 1000, 0.12], ["New", 1000, 0.17]]],
    [
      "failures beside them",
      [
        [...HEADER, "Left"],
        ["Old", 1000, 120, 880],
        ["New", 1000, 170, 830],
      ],
    ],
    ["counts", [HEADER, ["Old", 120, "Yes"], ["Old", 880, "No"], ["New", 170, "Yes"], ["New", 830, "No"]]],
  ])("%s", async (_, grid) => {
    expect(await advisedP("Bought ~ .", grid, "Page")).toEqual(P);
    expect((await adviceOn("Bought ~ Page", grid)).lines).toContainEqual(
      expect.stringMatching(/^Question: .*Shown.*yes/),
    );
  });

  test("each of three arms is compared", async () => {
    const grid = [HEADER, ["A", 900, 108], ["B", 2000, 340], ["C", 1500, 150]];
    expect(await advisedP("Bought ~ .", grid, "Page")).toBeLessThan(1e-6);
  });

  test("a number that merely exceeds the outcome is no number of trials", async () => {
    const grid = madeUp(80, (random) => ({
      Height: Math.round(random.normal(175, 8)),
      Score: Math.round(random.normal(60, 6)),
    }));
    expect((await adviceOn("Score ~ .", grid)).options).toBe("se=robust");
  });

  test("whole weights stay weights, and the question is listed", async () => {
    const grid = madeUp(60, (random, at) => ({ Age: random.normal(40, 9), Size: 2 + at, Owns: +random.chance(0.5) }));
    const { options, lines } = await adviceOn("Owns ~ Age", grid, "weights=Size");
    expect(options).toMatch(/se=robust; weights=Size/);
    expect(lines).toContainEqual(expect.stringMatching(/^Question: .*Size.*no\.$/));
  });
});

test("columns with blank labels share one question, and a no leaves them out", () => {
  const grid = madeUp(120, (random, at) => ({
    Area: random.normal(90, 9),
    Garage: at % 3 ? ["Single", "Double"][at % 2] : null,
    Fence: at % 5 < 2 ? null : ["Wood", "Wire"][(at >> 1) % 2],
    Value: random.normal(300, 20),
  }));
  const sitting = new Sitting(grid, "Value");
  sitting.edit(tickSuitable(sitting.profile));
  const blanks = sitting.decision("keepBlanks");
  expect([blanks.asks, sitting.request.options.blanks]).toEqual([expect.stringMatching(/Garage or Fence/), "keep"]);
  expect(sitting.edit(setVerdict(blanks, false)).request).toMatchObject({
    formula: "Value ~ Area",
    skipped: [{ reason: "gaps" }, { reason: "gaps" }],
  });
});

test("columns of the same codes share one question", () => {
  const grid = madeUp(90, (random, at) => ({
    Offer: 1 + (at % 3),
    Layout: 1 + (((at / 3) | 0) % 3),
    Sold: random.normal(),
  }));
  const sitting = new Sitting(grid, "Sold", "Offer", "Layout");
  const [question, ...others] = codesQuestions(sitting.draft, sitting.profile);
  expect([question.asks, question.areLabels, others]).toEqual([
    expect.stringMatching(/Offer and Layout.*1, 2 and 3/),
    true,
    [],
  ]);
  expect(sitting.edit(question.answer(false)).request.options.categories).toBeUndefined();
});

test("a shortlist is offered, lists what it leaves out, and takes a column back", () => {
  const grid = madeUp(400, (random) => {
    const values = Array.from({ length: 30 }, () => random.normal());
    return {
      ...Object.fromEntries(values.map((value, at) => [`X${at}`, value])),
      Y: values[0] + values[1] + random.normal(),
    };
  });
  const sitting = new Sitting(grid, "Y");
  expect(sitting.edit(tickSuitable(sitting.profile)).draft.terms).toHaveLength(30);
  const { formula, skipped } = sitting.edit(setVerdict(sitting.decision("shortlist"), true)).request;
  expect([formula, skipped.length]).toEqual(["Y ~ X0 + X1", 28]);
  expect(sitting.edit(tickDriver(sitting.column("X9"), sitting.profile)).request.formula).toBe("Y ~ X0 + X1 + X9");
});

describe("the advice follows the rows used", () => {
  const grid = madeUp(240, (random, at) => ({
    Region: ["North", "North", "South", "West"][at % 4],
    Coast: at % 4 < 2 ? "No" : "Yes",
    Age: random.normal(40, 9),
    Paid: Math.max(0, random.normal(50, 100)),
  }));
  const keeping = (name, value) => {
    const sitting = new Sitting(grid, "Paid", "Region", "Age");
    return sitting.edit(keepRows(sitting.column(name), value)).request;
  };

  test("a driver that the filter makes constant is left out", () => {
    expect(keeping("Region", "West").formula).toBe("Paid ~ Age");
  });

  test("a base that the filter removes gives way", () => {
    expect(keeping("Coast", "Yes").options.base).toEqual([{ column: "Region", value: "South" }]);
  });

  test("a limit goes with the rows that were at it", async () => {
    expect((await adviceOn("Paid ~ Age", grid)).options).toContain("tobit");
    expect((await adviceOn("Paid ~ Age", grid, "where=Paid > 0")).options).not.toMatch(/tobit|lower/);
  });
});

test.each([
  ["1 000; 5 000", [1000, 5000]],
  ["1\u00a0000", [1000]],
  ["5,000; 1,000.5", [1000.5, 5000]],
  ["1.000; 5.000", [1000, 5000]],
  ["200 300 400", [200, 300, 400]],
  ["200, 300,5", [200, 300.5]],
  ["200; many", undefined],
  ["", undefined],
])("bands typed %j", (text, cuts) => {
  expect(readCuts(text, { numbers: { min: 100, max: 9000 } } as any)).toEqual(cuts);
});
