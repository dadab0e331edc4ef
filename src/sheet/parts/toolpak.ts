import { withInference } from "../../core/model/model";
import type { Value } from "../../core/value";
import type { Analysis } from "../../findings/analysis";
import { anovaTable } from "../../tables/anova";
import { coefficientTable } from "../../tables/coefficients";
import { decimalsFor, fixedFormat } from "../../words/precision";
import { type Cell, figure, headings, text, whole } from "../layout/cells";
import type { Page } from "../layout/page";

const DIGITS = 7;

const precise = (value: Value | undefined): Cell =>
  figure(value, (size) =>
    size !== 0 && (Math.abs(size) < 1e-3 || Math.abs(size) >= 1e11)
      ? "0.00000E+00"
      : fixedFormat(Math.min(decimalsFor(size, DIGITS), DIGITS)),
  );

/** The Analysis ToolPak's labels and order, so that the two can be laid side by side. */
function summaryOutput(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  const { level } = model.settings;
  const classical = withInference(model, { ...model.options, se: "classical", cluster: undefined, lags: undefined });
  const [usual, chosen] = [0.95, level].map((at) =>
    coefficientTable(withInference(classical, { ...classical.options, level: at })),
  );
  const r2 = analysis.statistic("r2")!;
  page.subheading("SUMMARY OUTPUT");
  page.table(headings("Regression Statistics", ""), [
    [text("Multiple R"), precise(Math.sqrt(Math.max(r2, 0)))],
    [text("R Square"), precise(r2)],
    [text("Adjusted R Square"), precise(analysis.statistic("adjr2") ?? NaN)],
    [text("Standard Error"), precise(analysis.statistic("rmse") ?? NaN)],
    [text("Observations"), whole(model.fit.n)],
  ]);
  page.gap();
  page.table(
    headings("ANOVA", "df", "SS", "MS", "F", "Significance F"),
    anovaTable(model).map(({ source, df, ss, ms, f, p }) => [text(source), whole(df), ...[ss, ms, f, p].map(precise)]),
  );
  page.gap();
  const percent = (100 * level).toFixed(1);
  page.table(
    headings(
      "",
      "Coefficients",
      "Standard Error",
      "t Stat",
      "P-value",
      "Lower 95%",
      "Upper 95%",
      `Lower ${percent}%`,
      `Upper ${percent}%`,
    ),
    usual.map(({ term, estimate, standardError, statistic, p, lower, upper }, at) => [
      text(term),
      ...[estimate, standardError, statistic, p, lower, upper, chosen[at].lower, chosen[at].upper].map(precise),
    ]),
  );
}

/** For ordinary least squares without weights, which is all that the ToolPak does. */
export function toolPak(page: Page, analysis: Analysis): void {
  const { model } = analysis;
  page.note(
    "Click the + in the left margin to unfold the classical figures.",
    model.covariance().kind !== "classical" &&
      "The coefficients are the same as above; the standard errors differ, since the ToolPak has only classical ones.",
    model.equation.absorbed &&
      `It would need an indicator column for each ${model.equation.absorbed.name} but one, and would list those and an intercept too.`,
    !model.formula.intercept && "With no intercept, its Adjusted R Square may differ.",
  );
  page.folded(() => summaryOutput(page, analysis));
}
