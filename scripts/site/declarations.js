const { readFileSync } = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const FUNCTIONS = path.join(__dirname, "../../src/functions/functions.ts");

const textOf = (comment) => (ts.getTextOfJSDocComment(comment) ?? "").replace(/\s+/g, " ").trim();
const tagOf = (node, name) =>
  ts.getJSDocTags(node).find((tag) => tag.tagName.text.toLowerCase() === name.toLowerCase());

const isForUsers = (node) => tagOf(node, "customfunction") && !tagOf(node, "excludeFromAutoComplete");

function declarationOf(node) {
  const [id, name = id] = textOf(tagOf(node, "customfunction").comment).split(" ");
  const parameters = node.parameters.filter(({ type }) => !type.getText().startsWith("CustomFunctions."));
  return {
    name: (name || node.name.text).toUpperCase(),
    description: textOf(node.jsDoc.at(-1).comment),
    parameters: parameters.map((parameter) => {
      const [tag] = ts.getJSDocParameterTags(parameter);
      const optional = Boolean(parameter.questionToken || tag?.isBracketed);
      return { name: parameter.name.text, description: textOf(tag?.comment), optional };
    }),
    keywords: textOf(tagOf(node, "keywords")?.comment),
    example: textOf(tagOf(node, "example")?.comment),
  };
}

/** The worksheet functions as their doc comments describe them. Unlike Excel's metadata, this has the examples. */
function readDeclarations() {
  const source = ts.createSourceFile(FUNCTIONS, readFileSync(FUNCTIONS, "utf8"), ts.ScriptTarget.Latest, true);
  return source.statements.filter((node) => ts.isFunctionDeclaration(node) && isForUsers(node)).map(declarationOf);
}

module.exports = { FUNCTIONS, readDeclarations };
