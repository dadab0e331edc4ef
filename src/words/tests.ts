// The analyst's own tests, each with its answer.
import { whyWithoutErrors } from "../core/covariance/without-errors";
import { levelName } from "../core/formula/coding";
import { columnsOf, labelOf } from "../core/formula/expression";
import type { Test } from "../core/inference/wald";
import { attempt } from "../core/refusal";
import { listed } from "../core/text";
import { exists } from "../core/value";
import type { Analysis } from "../findings/analysis";
import type { Judged } from "../findings/evidence";
import { type OwnResult, ownResult, type Compared } from "../findings/own-tests";
import { stepWords } from "./moves";
import { headingOf, levelHeading } from "./names";
import { plainly } from "./plainly";
import { ownTestWords } from "./test-questions";

export interface OwnAnswer {
  question: string;
  answer: string;
  test?: Judged<Test>;
}

/** Every effect that a test can compare. `term` is its name for a reader, and `label` its name in a formula's table. */
export const comparableEffects = ({
  model,
  verdicts,
}: Analysis): (Compared & { term: string; label: string; variables: string[] })[] =>
  verdicts().movers.flatMap((mover) => {
    const { expression, factor } = mover;
    const common = { mover, variables: columnsOf(expression) };
    if (!factor) return { ...common, term: headingOf(model, expression), label: labelOf(expression) };
    return factor.levels!.map((level, at) => ({
      ...common,
      level,
      term: levelHeading(model, factor, at),
      label: levelName(factor, at),
    }));
  });

function answerTo({ model }: Analysis, claim: string, { test, gone, move }: OwnResult): string {
  const absent = `${listed(gone)} ${gone.length > 1 ? "are" : "is"} no longer among the drivers`;
  if (!test) return `Not tested: ${absent}.`;
  if (!exists(test.p)) return `Not tested. ${plainly(test.p.reason)}`;
  const scope = move ? `, on average for a rise of ${stepWords(model, move.mover, move.effect)} in each` : "";
  const verdict = `${test.evidence === "clear" ? "Clear" : "No clear"} evidence that ${claim}${scope}.`;
  return gone.length > 0 ? `${verdict} Only the rest were tested: ${absent}.` : verdict;
}

/** A test that cannot be made keeps its place, and says why. */
export function ownAnswers(analysis: Analysis): OwnAnswer[] {
  const { model, request } = analysis;
  const subjectOf = (name: string) =>
    comparableEffects(analysis).find(({ term, label }) => [term, label].includes(name));
  return request.tests.map((own) => {
    const { question, claim } = ownTestWords(own);
    if (!model.fit.precision) return { question, answer: `Not tested. ${plainly(whyWithoutErrors(model))}` };
    const { value, problem } = attempt(() => ownResult(analysis, own, subjectOf));
    if (problem) return { question, answer: `Not tested. ${plainly(problem.cause)}` };
    return { question, answer: answerTo(analysis, claim, value), test: value.test };
  });
}
