import { attempt } from "../../core/refusal";
import { exists } from "../../core/value";
import { anovaTable } from "../../tables/anova";
import { overallTest, termTests, type Test } from "../../tables/tests";
import type { Analysis } from "../../findings/analysis";
import { type Cell, figuresLike, headings, pValue, remark, testStatistic, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { ownTest, type Question } from "../../findings/own-tests";
import { pClause } from "../../words/figures";
import { reasonsOf } from "./coefficients";

function testTable(page: Page, analysis: Analysis, first: string, questions: Question[]): void {
  const isChiSquare = analysis.model.estimator.tests === "z";
  const body = questions.map(({ label, test: { statistic, df1, df2, p }, answers }): Cell[] => {
    const answer = analysis.isClear(p)
      ? remark(answers[0], STYLES.subheading)
      : remark(exists(p) ? answers[1] : "", STYLES.muted);
    return [text(label), testStatistic(statistic), whole(df1), ...(isChiSquare ? [] : [whole(df2)]), pValue(p), answer];
  });
  page.table(
    headings(first, ...(isChiSquare ? ["Chi-square", "df"] : ["F", "df1", "df2"]), "p", remark("Answer")),
    body,
  );
  page.note(...reasonsOf(questions.map(({ test }) => test.p)));
}

function anova(page: Page, { model }: Analysis): void {
  const rows = model.fit.leastSquares && anovaTable(model);
  if (!rows) return;
  const amount = figuresLike(
    rows.flatMap(({ ss, ms }) => [ss, ms]),
    4,
  );
  page.gap();
  page.table(
    headings("Analysis of variance (ANOVA)", "df", "Sum of squares", "Mean square", "F", "p", remark("")),
    rows.map(({ source, df, ss, ms, f, p }) => [
      text(source),
      whole(df),
      amount(ss),
      amount(ms),
      testStatistic(f),
      pValue(p),
    ]),
  );
  page.note(
    model.covariance().kind !== "classical" &&
      "ANOVA always uses classical errors, so its F differs from the one above.",
  );
}

function ownTests(page: Page, analysis: Analysis): void {
  const results = analysis.request.tests.map((test) => attempt(() => ownTest(analysis.model, test)));
  const questions = results.flatMap(({ value }) => value ?? []);
  if (questions.length > 0) {
    page.gap();
    testTable(page, analysis, "Your own tests", questions);
  }
  for (const { problem } of results) page.note(problem && `One of your tests could not be made. ${problem.cause}`);
}

export function tests(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  if (!model.fit.precision) return page.note("This method has no standard errors, so it has no tests.");
  const matters = (label: string, test: Test): Question => ({
    label,
    test,
    answers: ["Yes, clearly", "No clear evidence"],
  });
  const each = termTests(model).map((test) => matters(test.variable, test));
  page.note(
    "Each variable is tested whole, with all its levels, curves and interactions. A small p is evidence that it adds something.",
  );
  const overall = overallTest(model);
  testTable(page, analysis, "Does it add anything?", [matters("The model as a whole", overall), ...each]);
  const cautious = analysis.overallP();
  if (
    analysis.isClear(overall.p) &&
    cautious !== undefined &&
    !analysis.isClear(cautious) &&
    !model.equation.absorbed
  ) {
    page.note(
      `Robust tests of many terms at once are too quick to find something. With classical errors the model as a whole has ${pClause(cautious)}, so "What this says" does not count it as clear.`,
    );
  }
  ownTests(page, analysis);
  anova(page, analysis);
}
