/** A worksheet function as its doc comment describes it. */
interface Declaration {
  name: string;
  description: string;
  parameters: { name: string; description: string; optional: boolean }[];
  /** Other words that people search for. */
  keywords: string;
  /** A formula over the example table. */
  example: string;
}

export interface FunctionHelp extends Declaration {
  /** `OLS.COEF(y, x, [term], [options])` */
  signature: string;
  /** Relative to the site. */
  helpUrl: string;
}

/** The build reads these from src/functions/functions.ts. */
declare const DECLARED_FUNCTIONS: Declaration[];

function helpOf(declared: Declaration): FunctionHelp {
  const name = `OLS.${declared.name}`;
  const parameters = declared.parameters.map(({ name, optional }) => (optional ? `[${name}]` : name));
  return {
    ...declared,
    name,
    signature: `${name}(${parameters.join(", ")})`,
    helpUrl: `functions.html#${declared.name}`,
  };
}

/** How well a word matches: 0 not at all, most in the function's name. */
function scoreOf(word: string, { name, description, keywords, parameters }: FunctionHelp): number {
  const texts = [parameters.map((parameter) => parameter.description).join(" "), description, keywords, name];
  return texts.map((text) => text.toLowerCase().includes(word)).lastIndexOf(true) + 1;
}

/** The functions that mention every word of the query, best match first. An empty query gives all. */
export function searchFunctions(query: string): FunctionHelp[] {
  // A plural finds its singular.
  const words = (query.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
  return DECLARED_FUNCTIONS.map(helpOf)
    .map((help) => ({ help, scores: words.map((word) => scoreOf(word, help)) }))
    .filter(({ scores }) => !scores.includes(0))
    .map(({ help, scores }) => ({ help, score: scores.reduce((sum, score) => sum + score, 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ help }) => help);
}
