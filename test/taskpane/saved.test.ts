import { readFileSync } from "node:fs";
import { draftOf } from "../../src/advice/choices/formula";
import { requestOf } from "../../src/advice/choices/request";
import { withKinds } from "../../src/advice/draft/draft";
import { profileTable } from "../../src/advice/profile";
import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";
import { readStored, storedForm } from "../../src/taskpane/saved/format";
import { completed } from "../../src/taskpane/saved/format-1";

const [first, second] = [1, 2].map((format) => readFileSync(`${__dirname}/saved-format-${format}.json`, "utf8"));
const read = (text): any => readStored({ id: "a", text });

const rows = Array.from({ length: 40 }, (_, row) => [
  50 + Math.sin(row),
  row % 2 ? "Usual, as before" : "New",
  (row >> 1) % 2,
  101 + (row % 2),
  row + 0.5,
]);
const profile = profileTable(readTable(packCells([["Sales", "Arm", "Phase", "Store", "Age"], ...rows]), {}));

/** The fixture of format 1, with another request. */
function savedWith(request) {
  const saved = JSON.parse(first);
  return read(
    JSON.stringify({ ...saved, request: { ...saved.request, tests: [], identifier: undefined, ...request } }),
  );
}

test("format 2 opens whole, and is saved again as it was", () => {
  expect(JSON.parse(storedForm(read(second)).text)).toEqual(JSON.parse(second));
});

test("format 1 opens whole, as the same model in format 2", () => {
  const model = read(first);
  expect(model.request.options).toMatchObject({ cluster: ["Store"], absorb: ["Store"], level: 0.9 });
  const { text } = storedForm({ ...model, request: completed(model.request, profile) });
  expect(JSON.parse(text)).toEqual(JSON.parse(second));
});

test.each([
  ["Phase", "categories=Store, Phase", { control: "101", before: { level: "0" } }],
  ["Phase", "categories=Store, Phase; base=Phase: 1, Store: 102", { control: "102", before: { level: "1" } }],
  ["bin(Age, 20)", "categories=Store; base=Store: 102", { control: "102", before: { start: 20 } }],
])("a change of format 1 over %s with %s is measured from its bases", (term, options, sides) => {
  const goal = { kind: "change", group: "Store", period: term === "Phase" ? term : "Age" };
  const { request: saved, columns } = savedWith({ formula: `Sales ~ Store + ${term} + Store:${term}`, options, goal });
  const request = completed(saved, profile);
  expect(request).toEqual({ ...saved, goal: { ...goal, ...sides } });
  const draft = draftOf(request, columns, profile);
  expect(requestOf(draft, withKinds(profile, draft.kinds))).toEqual(request);
});

test.each([
  [
    ["Price of rival", "Arm: Price"],
    ["Price of rival", "Arm"],
  ],
  [
    ["Price: list", "Age: 20+"],
    ["Price: list", "Age"],
  ],
  [
    ["Gold / ln(Cost)", "Gold / Arm: New × Price"],
    ["Cost", "Arm", "Price"],
  ],
])("a test of format 1 on %j is on the columns %j", (terms, variables) => {
  const formula = "Sales ~ Arm*Price + [Price of rival] + [Price: list] + ln(Cost) + bin(Age, 20)";
  expect(savedWith({ formula, tests: [{ kind: "equal", terms }] }).request.tests).toEqual([
    { kind: "equal", terms, variables },
  ]);
});

test.each([
  ["later", second.replace('"format": 2', '"format": 3')],
  ["later", '{"format": 7}'],
  ["damaged", first.replace('"format": 1', '"format": 2')],
  ["damaged", first.slice(0, 200)],
  ["damaged", "null"],
  ["damaged", first.replace('"change"', '"chance"')],
  ["damaged", first.replace(" ~ ", " ")],
  ["damaged", first.replace("level=", "levle=")],
])("a model that is %s is told apart (%#)", (reason, text) => {
  expect(read(text)).toBe(reason);
});

test("weights in a likelihood model of format 1 are counts", () => {
  const optionsOf = (options) => savedWith({ formula: "Phase ~ Age", options, goal: { kind: "drivers" } }).request;
  const request = optionsOf("model=logit; weights=Store");
  expect(request.options).toEqual({ model: "logit", counts: "Store" });
  expect(requestOf(draftOf(request, [], profile), profile).options).toMatchObject(request.options);
  expect(optionsOf("model=ols; weights=Store").options).toEqual({ model: "ols", weights: "Store" });
  const later = read(
    storedForm({ ...read(second), request: { ...request, options: { model: "logit", weights: "Store" } } }).text,
  );
  expect(later.request.options).toEqual({ model: "logit", weights: "Store" });
});

test("a forecast of format 1 stays the model that it was, and lists its predictions by row", () => {
  const { request } = savedWith({
    formula: "Sales ~ Age",
    options: "model=prais",
    goal: { kind: "forecast" },
    extras: {},
  });
  expect(request).toMatchObject({
    formula: "Sales ~ Age",
    options: { model: "prais" },
    goal: { kind: "drivers" },
    extras: { byRow: true },
  });
});

test("a forecast is saved with its reach, and opens as the same request", () => {
  const request = {
    formula: "Sales ~ 1",
    options: { time: "Age" },
    goal: { kind: "forecast", periods: 7, isAveraged: true },
  };
  const saved = read(storedForm({ ...read(second), request: { ...request, tests: [], extras: {} } }).text);
  expect(requestOf(draftOf(saved.request, [], profile), profile)).toMatchObject(request);
});
