import { diagnosticLabel } from "../../core/estimators/diagnostic";
import { exists } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { diagnosticTable } from "../../tables/diagnostics";
import { numberText } from "../../words/figures";
import { headings, pValue, remark, testStatistic, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";
import { estimateCells, estimateHeadings, evidenceCell } from "./coefficients";

export function firstStage(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  page.note("The model uses only the part of a driver that its instruments explain, so they must clearly move it.");
  for (const { term, rows, test } of analysis.firstStages()) {
    const cellsOf = estimateCells(rows);
    page.table(
      estimateHeadings(analysis, `What moves ${term}`),
      rows.map((row) => [text(row.term), ...cellsOf(row), evidenceCell(row.evidence)]),
    );
    page.note(
      exists(test.statistic) &&
        `Together, with these standard errors, they have an F of ${numberText(test.statistic, 1)}. Under 10 is weak.`,
    );
    page.gap();
  }
  page.table(
    headings("Check (classical errors)", "Statistic", "df1", "df2", "p", remark("Answer")),
    diagnosticTable(model).map((row) => [
      text(diagnosticLabel(row)),
      testStatistic(row.statistic),
      whole(row.df1),
      whole(row.df2),
      pValue(row.p),
      remark(row.verdict),
    ]),
  );
}
