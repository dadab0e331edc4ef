import fc from "fast-check";
import { findColumn, profileTable } from "../../src/advice/profile";
import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";
import { formatOptions } from "../../src/core/options/format";
import { resolve } from "../../src/core/settings/resolve";
import { SAMPLES } from "../../src/samples";
import {
  addDriver,
  change,
  driverNames,
  EMPTY_DRAFT,
  inTurn,
  removeDriver,
  reshapeOutcome,
  setBase,
  setForms,
  setKind,
  setOptions,
  setOutcome,
  withKinds,
} from "../../src/advice/draft/draft";
import { adopt, draftOf, formulaOf, setFormula } from "../../src/advice/choices/formula";
import { relationOf, setErrors } from "../../src/advice/choices/errors";
import { resolutionOf, setSettings } from "../../src/advice/choices/model";
import { requestOf } from "../../src/advice/choices/request";
import { addTest, testOf } from "../../src/advice/choices/tests";
import { firstCuts, formsFor, shapeOf, SHAPES } from "../../src/advice/draft/shapes";
import { formsOf, crossedColumns, withInteraction } from "../../src/advice/draft/terms";

const profile = profileTable(readTable(packCells(SAMPLES[0].rows()), {}));
const column = (name) => findColumn(profile, name);
const add = (...names) => inTurn(...names.map((name) => addDriver(column(name))));
const shape = (name, kind) => setForms(name, formsFor(name, kind, kind === "bins" ? firstCuts(column(name)) : []));
const cross = (a, b) => (draft) => ({ ...draft, terms: withInteraction(draft.terms, a, b) });
const drafted = (...edits) => inTurn(setOutcome("Sales"), ...edits)(EMPTY_DRAFT);

function said(...edits) {
  const draft = drafted(...edits);
  const { formula, options } = requestOf(draft, withKinds(profile, draft.kinds));
  return [formula, formatOptions(options)];
}

const PANEL = "cluster=Store; time=Week; panel=Store";

test("the advice fills in what the analyst leaves open", () => {
  expect(said(add("Price", "Season", "Promotion", "Store"))).toEqual([
    "Sales ~ Price + Season + Promotion",
    `${PANEL}; absorb=Store; categories=Store; base=Season: Spring`,
  ]);
});

test("an advised limit is shown, and stays when another setting is changed", () => {
  const rows = Array.from({ length: 100 }, (_, row) => [row % 7, Math.min(500, 203.5 + 4 * row)]);
  const seats = profileTable(readTable(packCells([["Price", "Seats"], ...rows]), {}));
  const draft = inTurn(setOutcome("Seats"), addDriver(findColumn(seats, "Price")))(EMPTY_DRAFT);
  expect(resolutionOf(draft, seats).settings.upper).toBe(500);
  const { options } = requestOf(setSettings({ effect: "latent" }, seats)(draft), seats);
  expect(options).toMatchObject({ model: "tobit", upper: 500, effect: "latent" });
});

test.each([
  ["truncated", { effect: "latent", lower: 0, level: 0.95 }],
  ["tobit", { effect: "censored", lower: 0 }],
  ["quantile", { quantile: 0.5 }],
])("the settings shown for %s are those of the fit", (model: any, expected) => {
  const draft = drafted(add("Price"), setOptions({ model }));
  expect(resolutionOf(draft, profile).settings).toMatchObject(expected);
  expect(resolve(requestOf(draft, profile).options).settings).toMatchObject(expected);
});

test("a request that names no standard errors is shown with the classical ones that it gets", () => {
  const draft = drafted(adopt({ formula: "Sales ~ Price", options: {} }, profile));
  expect(relationOf(resolutionOf(draft, profile))).toBe("classical");
});

test("a new outcome keeps the weights, but not the last model's settings", () => {
  const options = setOptions({ model: "truncated", lower: 5, effect: "conditional", weights: "Ad spend" });
  expect(drafted(options, setOutcome("Price")).options).toEqual({ weights: "Ad spend" });
});

test("a test is added once, and stays when its column leaves, so that the report can say so", () => {
  const effects = [
    { term: "Price", variables: ["Price"] },
    { term: "Region: West", variables: ["Region"] },
  ];
  const own = testOf("equal", ["Price", "Region: West"], effects);
  expect(drafted(add("Price"), addTest(own), addTest(own), removeDriver("Price")).tests).toEqual([own]);
});

test("the analyst's choices come before the advice", () => {
  const choices = [
    setBase("Season", "Winter"),
    change({ unlisted: null }),
    setErrors({ se: "classical", cluster: undefined }, profile),
  ];
  expect(said(add("Season", "Store"), ...choices)).toEqual([
    "Sales ~ Season + Store",
    "se=classical; time=Week; panel=Store; categories=Store; base=Season: Winter",
  ]);
  expect(said(add("Price", "Store"), setKind(column("Store"), "number"))).toEqual(["Sales ~ Price + Store", PANEL]);
});

test("one store's rows are a series, with nothing to cluster by", () => {
  const [, options] = said(add("Price"), setOptions({ where: [{ column: "Store", value: "105" }] }));
  expect(options).toBe("se=HAC; time=Week; where=Store: 105");
});

test("a limit in the outcome's units does not outlive them", () => {
  const capped = [add("Price"), setOptions({ model: "tobit", upper: 2000 })];
  expect(said(...capped, reshapeOutcome("Sales", formsFor("Sales", "log", [])[0]))).toEqual([
    "ln(Sales) ~ Price",
    PANEL,
  ]);
});

test("a model that cannot absorb a category lists it, so that it is still held equal", () => {
  expect(said(add("Price", "Store"), setOptions({ model: "quantile" }))[0]).toBe("Sales ~ Price + Store");
});

test("a column that a remedy absorbs is a category from then on, whatever it was taken for", () => {
  const remedy = adopt({ formula: "Sales ~ Price", options: { absorb: ["Ad spend"], se: "robust" } }, profile);
  expect(said(remedy)).toEqual(["Sales ~ Price", "se=robust; absorb=Ad spend; categories=Ad spend"]);
});

test("a variable's new shape carries into its interactions, and leaves with it", () => {
  const edits = [add("Ad spend", "Region"), cross("Ad spend", "Region"), shape("Ad spend", "curve")];
  expect(said(...edits)[0]).toBe(
    "Sales ~ [Ad spend] + [Ad spend]^2 + Region + [Ad spend]:Region + [Ad spend]^2:Region",
  );
  expect(said(...edits, shape("Ad spend", "log"))[0]).toBe("Sales ~ ln([Ad spend]) + Region + ln([Ad spend]):Region");
  const tests = change({ tests: [{ kind: "joint", variables: ["Ad spend", "Region"] }] });
  expect(drafted(...edits, tests, removeDriver("Ad spend"))).toMatchObject({
    terms: [[{ name: "Region" }]],
  });
});

test("a typed formula sets the controls", () => {
  const draft = drafted(add("Season"), setFormula("ln(sales) ~ poly(price, 2) + region*[AD SPEND] - 1", profile));
  expect([driverNames(draft), draft.intercept]).toEqual([["Price", "Region", "Ad spend"], false]);
  expect(shapeOf("Price", formsOf(draft.terms, "Price"))).toBe("curve");
  expect(crossedColumns(draft.terms)).toEqual([["Region", "Ad spend"]]);
  expect(() => setFormula("Sales ~ Prize", profile)(draft)).toThrow('Did you mean "Price"?');
});

test("whatever is clicked, the formula and a reopened request say the same as the controls", () => {
  const anyName = fc.constantFrom("Week", "Store", "Region", "Price", "Promotion", "Ad spend");
  const anyEdit = fc.oneof(
    anyName.map((name) => add(name)),
    anyName.map(removeDriver),
    fc
      .tuple(fc.constantFrom("Price", "Ad spend"), fc.constantFrom(...Object.keys(SHAPES)))
      .map(([name, kind]) => shape(name, kind)),
    fc.uniqueArray(anyName, { minLength: 2, maxLength: 2 }).map(([a, b]) => cross(a, b)),
    fc.constantFrom("ols", "poisson", "ridge", "prais").map((model: any) => setOptions({ model })),
  );
  const termsOf = (formula) =>
    formula
      .split(/ [~+] /)
      .map((term) => term.split(":").sort().join())
      .sort();
  const holds = (edits) => {
    const draft = drafted(add("Season"), ...edits);
    expect(termsOf(formulaOf(setFormula(formulaOf(draft, profile), profile)(draft), profile))).toEqual(
      termsOf(formulaOf(draft, profile)),
    );
    const request = requestOf(draft, profile);
    const reopened = requestOf(draftOf(request, [], profile), profile);
    expect([termsOf(reopened.formula), reopened.options]).toEqual([termsOf(request.formula), request.options]);
  };
  fc.assert(fc.property(fc.array(anyEdit, { maxLength: 12 }), holds), { seed: 11 });
});
