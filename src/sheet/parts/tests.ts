import { listed } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import type { Judged } from "../../findings/evidence";
import { testsOf } from "../../findings/tests";
import { anovaTable } from "../../tables/anova";
import type { Test } from "../../tables/tests";
import { EVIDENCE_LABELS } from "../../words/evidence";
import { headingOf } from "../../words/names";
import { addsAnything, ownTestWords, type TestWords } from "../../words/tests";
import { type Cell, figuresLike, headings, pValue, remark, testStatistic, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { reasonsOf } from "./coefficients";

type Line = [TestWords, Judged<Test>];

function testTable(page: Page, analysis: Analysis, first: string, lines: Line[]): void {
  const isChiSquare = analysis.model.estimator.tests === "z";
  const body = lines.map(([words, { statistic, df1, df2, p, evidence }]): Cell[] => {
    const answer =
      evidence === "clear"
        ? remark(words.clear, STYLES.subheading)
        : remark(evidence === "none" ? words.none : EVIDENCE_LABELS[evidence], STYLES.muted);
    return [
      text(words.question),
      testStatistic(statistic),
      whole(df1),
      ...(isChiSquare ? [] : [whole(df2)]),
      pValue(p),
      answer,
    ];
  });
  page.table(
    headings(first, ...(isChiSquare ? ["Chi-square", "df"] : ["F", "df1", "df2"]), "p", remark("Answer")),
    body,
  );
  page.note(...reasonsOf(lines.map(([, test]) => test.p)));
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

export function tests(page: Page, analysis: Analysis): void {
  if (!analysis.model.fit.precision) return page.note("This method has no standard errors, so it has no tests.");
  const { overall, parts, own } = testsOf(analysis);
  const nameFor = ({ members, isCrossed }: (typeof parts)[number]): string => {
    const names = members.map(({ expression }) => headingOf(analysis.model, expression));
    return isCrossed ? names.join(" × ") : names.length > 1 ? `${listed(names, "and", 4)} together` : names[0];
  };
  page.note(
    "Each variable is tested whole, with all its levels, curves and interactions. A small p is evidence that it adds something.",
  );
  testTable(page, analysis, "Does it add anything?", [
    [addsAnything("The model as a whole"), overall],
    ...parts.map((test): Line => [addsAnything(nameFor(test)), test]),
  ]);
  const made = own.flatMap(({ value }): Line[] => (value ? [[ownTestWords(value.asked), value.test]] : []));
  if (made.length > 0) {
    page.gap();
    testTable(page, analysis, "Your own tests", made);
  }
  for (const { problem } of own) page.note(problem && `One of your tests could not be made. ${problem.cause}`);
  anova(page, analysis);
}
