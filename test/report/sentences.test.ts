import { Analysis } from "../../src/findings/analysis";
import { RowNames } from "../../src/words/row-names";
import { madeUp, paneTable, preview, report, rowAfter, rowsOf, requestOf, sampleTable } from "./support";

/** The noise is so small that each sentence must give the planted figure. */
const said = (rowAt, formula, options?, more?) =>
  preview(madeUp(600, rowAt), formula, options, more).sentences.join("\n");
const jitter = (random) => random.normal(0, 0.0005);

describe("a number", () => {
  test("in levels gives its sign and a round step", () => {
    const text = said((random) => {
      const [Area, Age] = [random.normal(2000, 400), random.normal(30, 8)];
      return { Area, Age, Price: 500 + 0.25 * Area - 3 * Age + random.normal(0, 0.5) };
    }, "Price ~ Age + Area");
    expect(text).toMatch(
      /^Of the 2 drivers, Area is the most strongly associated with Price \(94% of what the model explains\), followed by Age \(5.7%\)\./,
    );
    expect(text).toMatch(/Price is about 25\.0\d* higher for each rise of 100 in Area \(likely 2[45]\./);
    expect(text).toMatch(/Price is about (3\.00|2\.99)\d* lower for each rise of 1 in Age/);
    expect(text.indexOf("in Area")).toBeLessThan(text.indexOf("in Age"));
  });

  test("takes its units from the sheet's formats", () => {
    const grid = madeUp(300, (random) => {
      const Discount = random.uniform() / 5;
      return { Discount, Sales: 900 + 4000 * Discount + random.normal(0, 0.01) };
    });
    const [dollars, euros] = ["$#,##0.00", "#,##0.00\\ [$€-407]"].map(
      (format) => preview(paneTable(grid, ["0.0%", format]), "Sales ~ Discount").sentences[0],
    );
    expect(dollars).toMatch(/^Sales are about \$40\.00\d* higher for each rise of 1 percentage point in Discount/);
    expect(euros).toMatch(/about 40\.00\d* € higher/);
  });

  test.each([
    ["ln", Math.exp],
    ["log10", Math.exp],
  ])("with %s of the outcome gives the exact percentage", (log, back) => {
    const text = said((random) => {
      const x = random.normal(3, 1);
      return { x, y: back(1 - 0.5 * x + jitter(random)) };
    }, `${log}(y) ~ x`);
    // e^-0.5 − 1, and not −50%.
    expect(text).toMatch(/y is about 39\.3\d*% lower for each rise of 1 in x/);
  });

  test("in logs on both sides gives the change for 1%", () => {
    const text = said((random) => {
      const Price = 2 + 5 * random.uniform();
      return { Price, Units: 1000 * Price ** -1.8 * Math.exp(jitter(random)) };
    }, "ln(Units) ~ ln(Price)");
    expect(text).toMatch(/^Units are about 1\.77\d*% lower for each 1% on Price \(likely 1\.7\d+ to 1\.7\d+%\)/);
  });

  test("in logs against a level gives the change for 10%", () => {
    const text = said((random) => {
      const Ads = 10 + 90 * random.uniform();
      return { Ads, Sales: 200 * Math.log(Ads) + jitter(random) };
    }, "Sales ~ ln(Ads)");
    expect(text).toMatch(/Sales are about 19\.06\d* higher for each 10% on Ads/);
  });

  test.each([
    [(x) => 50 - (x - 12) ** 2, "y rises until x is about 12, and falls after that."],
    [(x) => (x - 7) ** 2, "y falls until x is about 7, and rises after that."],
    [(x) => -((x - 30) ** 2), "The link is a curve. For each rise of 1 in x, y is about 5"],
  ])("with a square gives the turning point (%#)", (curve, words) => {
    const text = said((random) => {
      const x = 20 * random.uniform();
      return { x, y: curve(x) + jitter(random) };
    }, "y ~ x + x^2");
    expect(text).toContain(words);
  });

  test("in a U is ranked by its whole curve, and not by its average slope", () => {
    const text = said((random) => {
      const [u, z] = [random.normal(), random.normal()];
      return { u, z, y: 5 * u * u + z + random.normal() };
    }, "y ~ z + u + u^2");
    expect(text).toMatch(/^Of the 2 drivers, u is the most/);
  });
});

test("a driver without a figure is not passed over in silence", () => {
  const text = said(
    (random, at) => ({ Ads: at % 20, Twice: 2 * (at % 7), Once: at % 7, y: Math.sqrt(at % 20) + jitter(random) }),
    "y ~ sqrt(Ads) + Once + Twice",
  );
  expect(text).toMatch(/y is about 0\.22\d* higher for each rise of 1 in Ads/);
  expect(text).toContain("The link with Once or Twice cannot be measured. No separate figure can be given for Twice");
});

describe("a category", () => {
  const regions = (random, at) => {
    const Region = ["East", "North", "West"][at % 3];
    return { Region, Sales: 100 + { East: 0, North: -20, West: 35 }[Region] + jitter(random) };
  };

  test("names its base and each level's side of it", () => {
    expect(said(regions, "Sales ~ Region")).toMatch(
      /Compared with “East”, Sales are about 35\.0+ higher where Region is “West” \(likely .*\) and 20\.0+ lower where it is “North”/,
    );
    expect(said(regions, "Sales ~ Region", "base=Region: West")).toMatch(
      /Compared with “West”, Sales are about 35\.0+ lower where Region is “East” .* and 55\.0+ lower where it is “North”/,
    );
  });

  test("in an interaction gives the slope in each group", () => {
    const text = said((random, at) => {
      const [Channel, Price] = [at % 2 ? "Shop" : "Web", random.normal(10, 2)];
      return { Channel, Price, Sales: 90 + (at % 2 ? 2 : -4) * Price + jitter(random) };
    }, "Sales ~ Channel*Price");
    expect(text).toContain("The link between Price and Sales differs by Channel (p < 0.001).");
    expect(text).toMatch(/2\.0+ higher where Channel is “Shop” .* and 4\.0+ lower where it is “Web”/);
  });
});

describe("a yes/no outcome", () => {
  // 20% of 300 leave without autopay, and 10% of 300 with it.
  const customers = (_, at) => ({
    Autopay: at < 300 ? "No" : "Yes",
    Left: at % (at < 300 ? 5 : 10) === 0 ? "Yes" : "No",
  });

  test.each(["ols", "logit", "probit"])("under %s is told in percentage points, with the event named", (model) => {
    const text = said(customers, "Left ~ Autopay", `model=${model}`);
    expect(text).toContain(
      "The chance that Left is “Yes” is about 10.0 percentage points lower where Autopay is “Yes” than where it is “No”",
    );
    expect(text).toContain("against 85% from always guessing “No”");
  });

  test("turns round with the event", () => {
    expect(said(customers, "Left ~ Autopay", "model=logit; event=No")).toContain(
      "The chance that Left is “No” is about 10.0 percentage points higher",
    );
  });
});

test("a count is told as a rate", () => {
  const text = said(
    (_, at) => ({ Plan: at % 2 ? "B" : "A", Calls: (at % 2 ? 3 : 2) * (Math.floor(at / 2) % 3) }),
    "Calls ~ Plan",
    "model=poisson",
  );
  expect(text).toContain("Calls are about 50.0% higher where Plan is “B” than where it is “A”");
});

describe("the goals", () => {
  const pilot = (random, at) => {
    const [Group, Period] = [at % 2 ? "Pilot" : "Control", at % 4 < 2 ? "Before" : "After"];
    const lift = Group === "Pilot" && Period === "After" ? 5 : 0;
    return { Group, Period, Sales: 100 - 30 * Number(Period === "After") - 9 * (at % 2) + lift + jitter(random) };
  };

  test.each(["se=robust", "base=Period: After", "base=Group: Pilot", "base=Group: Pilot, Period: After"])(
    "the lift is the right way round under %s, though sales fell",
    (options) => {
      const text = said(pilot, "Sales ~ Group*Period", options, {
        goal: { kind: "change", group: "Group", control: "Control", period: "Period", before: { level: "Before" } },
      });
      expect(text).toMatch(
        /^Where Group is “Pilot” there is a lift of 5\.0+ in Sales .* from Period “Before” to “After”, over and above the change for “Control”/,
      );
    },
  );

  test("the lift does not depend on how the interaction is coded, nor on what absorbs its parts", () => {
    const withStores = (random, at) => ({ ...pilot(random, at), Store: at % 10 });
    const text = said(withStores, "Sales ~ Period + Group:Period", "absorb=Store", {
      goal: { kind: "change", group: "Group", control: "Control", period: "Period", before: { level: "Before" } },
    });
    expect(text).toMatch(/^Where Group is “Pilot” there is a lift of 5\.0+ in Sales/);
  });

  test("a gap is given with and without the rest held equal, and what closing it would take", () => {
    const grid = madeUp(400, (random, at) => {
      const [Gender, Grade] = [at % 2 ? "F" : "M", at % 2 && at % 8 !== 1 ? 1 : 1 + (at % 4 < 2 ? 1 : 0)];
      const Pay = 1000 * 1.5 ** Grade * (at % 2 ? 0.9 : 1) * (at === 77 ? 0.99 : 1) * Math.exp(jitter(random));
      return { Name: `Person ${at}`, Gender, Grade, Pay };
    });
    const more = { goal: { kind: "gap", group: "Gender" }, identifier: "Name" };
    const [adjusted, raw, cost] = preview(grid, "ln(Pay) ~ Gender + Grade", "base=Gender: M", more).sentences;
    expect(adjusted).toMatch(
      /^Pay is about 10\.0\d*% lower where Gender is “F” than where it is “M” .*, with Grade held equal\./,
    );
    // 0.9 × 1.5^(1.25 − 1.5) − 1
    expect(raw).toMatch(/^With nothing held equal, Pay is about 18\.7% lower/);
    expect(cost).toMatch(/^Bringing the other 200 rows to the rate of “M” on average would take 33,7\d\d in all/);
  });
});

describe("pure noise", () => {
  const noise = (rows, predictors, seed) =>
    madeUp(
      rows,
      (random) =>
        Object.fromEntries(
          ["y", ...Array.from({ length: predictors }, (_, j) => `x${j}`)].map((name) => [name, random.normal()]),
        ),
      seed,
    );

  test.each([
    [50, 1],
    [200, 5],
    [200, 40],
  ])("in %i rows of %i predictors is taken for a finding no more often than the level allows", (rows, predictors) => {
    const trials = 60;
    const firsts = Array.from(
      { length: trials },
      (_, seed) => preview(noise(rows, predictors, seed), "y ~ .").sentences[0],
    );
    const findings = firsts.filter((first) => !first.startsWith("There is no clear evidence"));
    // At 5%, more than 7 in 60 has a chance of 1%. Judging 40 predictors one by one would give about 52.
    expect(findings.length).toBeLessThanOrEqual(7);
  });
});

test("no sentence claims a cause, or that there is no effect", () => {
  const { sentences } = preview(sampleTable("Churn"), "Churned ~ . - Customer", "model=logit");
  expect(sentences.join(" ")).toContain("no clear evidence");
  expect(sentences.join(" ")).not.toMatch(/caus|no effect|NaN|undefined/i);
});

test("an exact fit is said first, and round-off is not told as an effect", () => {
  const text = said((random) => {
    const [Q1, Q2, Calls] = [random.normal(500, 90), random.normal(300, 40), random.normal(20, 5)];
    return { Q1, Q2, Calls, Total: Q1 + Q2 };
  }, "Total ~ Q1 + Q2 + Calls");
  expect(text).toMatch(/^The model fits every row exactly/);
  expect(text).toContain("followed by Q2 (15%).");
  expect(text).not.toContain("in Calls");
});

test("the heading counts the first period, which Cochrane-Orcutt leaves out", () => {
  const grid = madeUp(40, (random, t) => ({ t, x: random.normal(), y: random.normal() }));
  const [plan] = report(grid, "y ~ x", "model=cochrane; time=t").sheets;
  expect(rowAfter(rowsOf(plan), "Rows")).toEqual(["39 used. Left out: 1 row (no period before to compare with)."]);
});

test("a row that a code names is called by its column too", () => {
  const grid = madeUp(30, (random, at) => ({ Store: 101 + at, x: at % 7, y: at < 29 ? random.normal() : null }));
  const table = paneTable(grid, [], { categories: ["Store"] });
  const { model } = new Analysis(table, requestOf("y ~ x"));
  expect(new RowNames(model, "Store").of(29)).toBe("Store 130");
});

describe("drivers are ranked by what the model loses without them", () => {
  test("so opposite slopes count, though their average is nothing, and are told by group", () => {
    const text = said((random, at) => {
      const [Price, Score] = [random.normal(5, 1), random.normal()];
      return {
        Price,
        Score,
        Segment: "AB"[at % 2],
        Sales: (at % 2 ? 9 : -9) * (Price - 5) + 2 * Score + random.normal(),
      };
    }, "Sales ~ Score + Price*Segment");
    expect(text).toMatch(
      /^Of the 3 drivers, (Price|Segment) is the most .* followed by (Price|Segment) \(48%\) and Score/,
    );
    expect(text).not.toMatch(/On average.*Price/);
  });

  test("so weights count", () => {
    const rowAt = (random, at) => {
      const isHeavy = at % 10 === 0;
      const [a, b] = [random.normal(0, isHeavy ? 0.1 : 3), random.normal(0, isHeavy ? 3 : 0.1)];
      return { a, b, Size: isHeavy ? 100 : 1, y: a + b + jitter(random) };
    };
    expect(said(rowAt, "y ~ a + b")).toMatch(/^Of the 2 drivers, a is/);
    expect(said(rowAt, "y ~ a + b", "weights=Size")).toMatch(/^Of the 2 drivers, b is/);
  });
});
