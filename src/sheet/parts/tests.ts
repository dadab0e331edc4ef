import { listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import type { Evidence, Judged } from "../../findings/evidence";
import { testsOf } from "../../findings/tests";
import { anovaTable } from "../../tables/anova";
import type { Test } from "../../tables/tests";
import { EVIDENCE_LABELS } from "../../words/evidence";
import { headingOf } from "../../words/names";
import { ownAnswers } from "../../words/tests";
import { type Cell, figuresLike, headings, pValue, remark, testStatistic, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { reasonsOf } from "./coefficients";

type Line = [label: string, test: Test | undefined, answer: Cell];

const ANSWERS: Record<Evidence, string> = { ...EVIDENCE_LABELS, clear: "Yes, clearly", none: "No clear evidence" };

const answerCell = (words: string, evidence?: Evidence): Cell =>
  remark(words, evidence === "clear" ? STYLES.subheading : STYLES.muted);

function testTable(page: Page, analysis: Analysis, first: string, lines: Line[]): void {
  const isChiSquare = analysis.model.estimator.tests === "z";
  const body = lines.map(([label, test, answer]): Cell[] => [
    text(label),
    testStatistic(test?.statistic),
    whole(test?.df1),
    ...(isChiSquare ? [] : [whole(test?.df2)]),
    pValue(test?.p),
    answer,
  ]);
  page.table(
    headings(first, ...(isChiSquare ? ["Chi-square", "df"] : ["F", "df1", "df2"]), "p", remark("Answer")),
    body,
  );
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

function eachPart(page: Page, analysis: Analysis): void {
  const { overall, parts } = testsOf(analysis);
  const nameFor = ({ members, isCrossed }: (typeof parts)[number]): string => {
    const names = members.map(({ expression }) => headingOf(analysis.model, expression));
    return isCrossed ? names.join(" × ") : names.length > 1 ? `${listed(names, "and", 4)} together` : names[0];
  };
  const line = (label: string, test: Judged<Test>): Line => [
    label,
    test,
    answerCell(ANSWERS[test.evidence], test.evidence),
  ];
  page.note(
    "Each driver is tested whole, with all its levels, curves and interactions. A small p is evidence that it adds something.",
  );
  testTable(page, analysis, "Does it add anything?", [
    line("The model as a whole", overall),
    ...parts.map((test) => line(nameFor(test), test)),
  ]);
  page.note(...reasonsOf([overall, ...parts].map(({ p }) => p)));
}

export function tests(page: Page, analysis: Analysis): void {
  const { precision } = analysis.model.fit;
  if (precision) eachPart(page, analysis);
  else page.note("This method has no standard errors, so it has no tests.");
  const own = ownAnswers(analysis).map(({ question, test, answer }): Line => [
    question,
    test,
    answerCell(answer, test?.evidence),
  ]);
  if (own.length > 0) {
    page.gap();
    testTable(page, analysis, "Your own tests", own);
  }
  if (precision) anova(page, analysis);
}
