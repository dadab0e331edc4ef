// What each question finishes with, through the wizard's own choices. The data is made up.
import { setModel } from "../../src/advice/choices/model";
import { setSecondDrivers, setSecondOutcome } from "../../src/advice/choices/equations";
import { tickSuitable } from "../../src/advice/choices/suitable";
import { column } from "../../src/core/formula/expression";
import { sum } from "../../src/core/numeric/vectors";
import { buildReport } from "../../src/report/build";
import { Sitting } from "../advice/made-up";
import { near } from "../support/functions";
import { CONTEXT, expectOnePage, listOf, madeUp, report } from "./support";

function reportOf({ table, request }: Sitting) {
  const { sheets, sentences } = buildReport(table, request, CONTEXT);
  expectOnePage(sheets[0]);
  return { says: sentences.join("\n"), list: () => listOf(sheets[2]) };
}

const tickingAll = (sitting: Sitting) => sitting.edit(tickSuitable(sitting.profile));

test("a group's shortfalls add up to its gap, and not to nothing", () => {
  const grid = madeUp(400, (random, at) => {
    const Years = 20 * random.uniform();
    return { Sex: at % 4 ? "M" : "F", Years, Pay: 50_000 + 900 * Years - (at % 4 ? 0 : 3000) + random.normal(0, 1500) };
  });
  const { says, list } = reportOf(tickingAll(new Sitting(grid, "Pay").ask("gap", { "The groups": "Sex" })));
  const { Shortfall, Sex } = list();
  expect(new Set(Sex)).toEqual(new Set(["F"]));
  expect(Shortfall).toEqual(Shortfall.toSorted((a, b) => b - a));
  expect(sum(Shortfall) / 100).toEqual(near(3000, 1));
  expect(says).toContain(`would take ${Math.round(sum(Shortfall)).toLocaleString("en-US")} in all`);
});

test("rows whose outcome is not known yet are ranked too, and noise is nobody's reason", () => {
  const grid = madeUp(600, (random, at) => {
    const [Visits, Noise] = [random.normal(), random.normal()];
    const bought = 2 * Visits + random.normal() > 1 ? "Yes" : "No";
    return { Visits, Noise, Bought: at < 500 ? bought : null };
  });
  const list = reportOf(new Sitting(grid, "Bought", "Visits", "Noise").ask("predict")).list();
  expect(list.Visits).toHaveLength(600);
  expect(list["Actual Bought"].slice(0, 50)).toContain(null);
  expect(list["Reason 1"][0]).toBe("High Visits");
  expect(JSON.stringify(Object.values(list))).not.toMatch(/(High|Low) Noise/);
});

test("the effect of a price is told as an elasticity", () => {
  const grid = madeUp(300, (random) => {
    const Price = 5 * Math.exp(random.normal(0, 0.3));
    return { Price, Units: 2000 * Price ** -1.8 * Math.exp(random.normal(0, 0.05)) };
  });
  expect(reportOf(new Sitting(grid, "Units", "Price")).says).toMatch(/1\.8% lower for each 1% on Price/);
});

test("a small count is moved by one, even as a log", () => {
  const grid = madeUp(300, (random) => {
    const Baths = 1 + random.count(0.6);
    return { Baths, Rent: 900 * Math.sqrt(Baths) * Math.exp(random.normal(0, 0.05)) };
  });
  expect(report(grid, "ln(Rent) ~ ln(Baths)").sentences[0]).toContain("each rise of 1 in Baths");
});

test("the parts of a gap in percent are told in points", () => {
  const grid = madeUp(400, (random, at) => {
    const Years = 20 * random.uniform() + (at % 2) * 5;
    return { Sex: at % 2 ? "M" : "F", Years, Pay: 50_000 * Math.exp(0.03 * Years + random.normal(0, 0.05)) };
  });
  const sitting = new Sitting(grid, "Pay", "Years").ask("gap", { "The groups": "Sex" });
  expect(reportOf(sitting).says).toMatch(/Of that, Years accounts for 1\d\.\d points\./);
});

test("a headline that passes over a larger share says that it ranks the clear drivers", () => {
  const grid = madeUp(200, (random, at) => {
    const Heat = random.normal();
    return { Heat, Shelf: `S${at % 40}`, Sales: 0.3 * Heat + random.normal() };
  });
  expect(report(grid, "Sales ~ Heat + Shelf").sentences[0]).toMatch(/^Of the 2 drivers, only Heat is clearly/);
});

test.each([
  [1, "Cost ~ Area"],
  [4, "Cost ~ Upstairs + Downstairs"],
])("a total gives way to its parts only if they differ: upstairs at %d times the rate", (rate, formula) => {
  const grid = madeUp(300, (random) => {
    const [Upstairs, Downstairs] = [0, 1].map(() => Math.round(random.normal(600, 120)));
    return {
      Upstairs,
      Downstairs,
      Area: Upstairs + Downstairs,
      Cost: rate * Upstairs + Downstairs + random.normal(0, 60),
    };
  });
  expect(tickingAll(new Sitting(grid, "Cost")).request.formula).toBe(formula);
});

describe("a model that is picked by hand", () => {
  const grid = madeUp(500, (random) => {
    const [Ads, Heat, luck] = [random.normal(), random.normal(), random.normal()];
    const Stars = Math.min(5, Math.max(1, Math.round(3 + Ads + random.normal())));
    return {
      Ads,
      Heat,
      Tea: 50 + 2 * Ads + luck + random.normal(),
      Ice: 30 + 3 * Heat + luck + random.normal(),
      Stars,
    };
  });

  test("tells a rating as the chance of some level or higher", () => {
    const sitting = new Sitting(grid, "Stars", "Ads");
    expect(reportOf(sitting.edit(setModel("ordered", sitting.profile))).says).toMatch(/or higher.* higher .*Ads/);
  });

  test("takes a second outcome with drivers of its own", () => {
    const sitting = new Sitting(grid, "Tea", "Ads");
    expect(sitting.edit(setModel("sur", sitting.profile)).request).toBeUndefined();
    sitting.edit(setSecondOutcome(column("Ice")), setSecondDrivers(["Heat"], sitting.profile));
    expect(sitting.request.formula).toMatch(/^Tea ~ Ads.+Ice ~ Heat$/);
    expect(reportOf(sitting).says).toMatch(/Tea .*Ads[^]*Ice/);
  });
});
