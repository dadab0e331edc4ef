// Any model, fitted afresh to a fold's training rows, and its predictions for the rows that were held out.
import { levelCodes } from "../../core/formula/design-matrix";
import { carriedOver } from "../../core/inference/carry-over";
import { codeRows } from "../../core/inference/coded-rows";
import { indicesAt, respond } from "../../core/inference/response";
import { retransformation } from "../../core/inference/retransformation";
import { fitModel, type Model, predictorsOf } from "../../core/model/model";
import { hasBaseClass, isSelected } from "../../core/model/traits";
import { attempt, Refusal } from "../../core/refusal";

/** These rows, less those of any level in which some outcome never occurs: such a level has no finite effect. */
function withoutSeparatedLevels(
  { coding, frame, equation, estimator, outcome }: Model,
  rows: Int32Array,
  blamed: string[],
) {
  const outcomes = new Map(Array.from(frame.rows, (row, at) => [row, equation.y[at]]));
  const fewest = hasBaseClass(estimator) ? outcome.levels!.length : 2;
  return coding.factors.reduce((left, { expression, levels, variables }) => {
    if (!levels || !variables.some((name) => blamed.includes(name))) return left;
    const codes = levelCodes(expression, levels, { ...frame, rows: left });
    const found = levels.map(() => new Set<number>());
    left.forEach((row, at) => found[codes[at]].add(outcomes.get(row)!));
    return left.filter((_, at) => found[codes[at]].size >= fewest);
  }, rows);
}

/** The same model on some of its rows. */
export function refitted(model: Model, allowed: Int32Array): Model {
  const { table, formula, options, sample, partOf } = model;
  const { design: codedAs } = partOf?.system ?? model;
  // Rows that only another equation uses, such as those of people who did not buy, are never held out.
  const own = partOf && new Set(sample.rows);
  const rows = own ? Int32Array.from([...allowed, ...codedAs.sample.rows.filter((row) => !own.has(row))]) : allowed;
  const { value, problem } = attempt(() => fitModel(table, formula, options, { allowed: rows, codedAs }));
  if (value) return value;
  const fewer = problem.code === "separation" ? withoutSeparatedLevels(model, allowed, problem.columns ?? []) : allowed;
  if (fewer.length === allowed.length) throw new Refusal(problem);
  return refitted(model, fewer);
}

/** For each response, its expected value in these rows of the model's table. */
export function predictRows(given: Model, rows: Int32Array): Map<string | undefined, Float64Array> {
  // Where an outcome is seen only for some, it is set against the prediction for those who are seen.
  const model = isSelected(given) ? predictorsOf(given.partOf!.system).at(-1)! : given;
  const { design, fit, options, table } = model;
  const coded = design.equations.map((equation) => codeRows(equation, { ...equation.frame, rows }, options, "average"));
  const indices = indicesAt(fit, coded).map(({ values }) => values);
  for (const [at, { shift }] of carriedOver(model, table, coded[0].frame)) indices[0][at] += shift;
  const back = options.scale === "model" ? undefined : retransformation(model);
  return new Map(
    fit.responses.map((response) => {
      const { values } = respond(fit, response, indices);
      return [response.label, back ? values.map(back.expected) : values];
    }),
  );
}
