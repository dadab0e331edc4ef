import fs from "node:fs";
import ts from "typescript";
import { OPTION_NAMES } from "../../src/core/options/options";
import { plainCure, plainly } from "../../src/words/plainly";

const cured = (cure) => plainCure({ code: "", cause: "", cure });

test.each([
  ["Mend the cell, or add invalid=drop to the options to leave such rows out.", "Mend the cell."],
  ["Add a predictor, or use model=ols.", "Add a predictor, or use the model “An amount (linear regression)”."],
  [
    "Check lower= and upper=, or leave those rows out.",
    "Check the lower limit and the upper limit, or leave those rows out.",
  ],
  ["Name the column that tells the series apart, as in panel=Store.", "Name the column that tells the series apart."],
  ["Add scale=model to the options.", ""],
  ["Add totals=drop to leave it out. Or check time=.", "Or check the time column."],
  ["Rename one of them, or leave it out.", "Rename one of them, or leave it out."],
])("the pane has no place to type the options of: %s", (cure, plain) => expect(cured(cure)).toBe(plain));

test("the user's own text stays as it is, and a sentence keeps its capital", () => {
  expect(plainly('"model=ols" has no row above lower=2.5.')).toBe('"model=ols" has no row above the lower limit 2.5.');
  expect(plainly('base= names "Size".')).toBe('The base level names "Size".');
});

/** Every piece of text in a source file, with X for whatever is put into it. */
function textsIn(path) {
  const texts = [];
  const visit = (node) => {
    if (ts.isStringLiteralLike(node)) texts.push(node.text);
    if (ts.isTemplateExpression(node))
      texts.push([node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join("X"));
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(path, fs.readFileSync(path, "utf8"), ts.ScriptTarget.Latest));
  return texts;
}

test("no message that the engine holds reaches the pane in option syntax", () => {
  const syntax = new RegExp(String.raw`\b(${OPTION_NAMES.join("|")})=`);
  // The pane never reads option text, so it cannot meet the refusals of that.
  const paths = fs
    .readdirSync("src", { recursive: true, encoding: "utf8" })
    .filter((path) => /^(core|tables|advice)\W.*\.ts$/.test(path) && !/settings\Wparse/.test(path));
  const messages = paths.flatMap((path) => textsIn(`src/${path}`)).filter((text) => syntax.test(text));
  expect(messages.length).toBeGreaterThan(60);
  expect([...messages.map(plainly), ...messages.map(cured)].filter((text) => syntax.test(text))).toEqual([]);
});
