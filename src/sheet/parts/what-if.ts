import { hasClasses } from "../../core/model/traits";
import { refuse } from "../../core/refusal";
import { wholeNumber } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { intervalKind } from "../../findings/forecast";
import { scatterOf } from "../../tables/scatter";
import { capitalised, confidenceText } from "../../words/figures";
import { OutcomeWords } from "../../words/outcome";
import { type Cell, EMPTY, liveFigure, remark, styled, text } from "../layout/cells";
import { outcomeFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { COLORS, STYLES } from "../layout/theme";
import { INPUT_SPAN, Inputs } from "../what-if/inputs";
import { type IntervalKind, MOST_PARAMETERS, WhatIfCalculator } from "../what-if/prediction";

/** Each dropped column and each row of leverage 1 takes a column of workings. */
const MOST_CHECKS = 40_000;

const INTERVAL_NAMES: Record<IntervalKind, string> = {
  prediction: "Range for a single case",
  confidence: "Range for the prediction itself",
};

export function whatIf(page: Page, analysis: Analysis): void {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model, analysis.predicted);
  const { dependencies } = model.equation.span;
  const checks =
    dependencies.length + (model.fit.precision ? model.covariance().isolated.filter(({ pull }) => pull).length : 0);
  if (checks * model.equation.columns.length > MOST_CHECKS) {
    refuse(
      "limit",
      "This model has too many rare or redundant terms for a calculator made of formulas.",
      "Use OLS.PREDICT.",
    );
  }
  page.note("Change the shaded cells. The result is made of built-in formulas, so it works without the add-in.");
  // Where columns depend on each other, typical values might not occur together, so a real row is the start.
  const inputs = new Inputs(page, model, dependencies.length > 0 ? 0 : undefined);
  const calculator = new WhatIfCalculator(model, inputs, page.workings);
  const outcomes = calculator.outcomes();
  inputs.write();
  page.gap();

  const size = analysis.typicalSize();
  const numberFormat = outcomeFormat(analysis);
  const result = (formula: string): Cell => styled(liveFigure(formula, numberFormat, -10 * size), STYLES.right);
  const kinds: IntervalKind[] = intervalKind(model) === "prediction" ? ["prediction", "confidence"] : ["confidence"];
  const rows = outcomes.flatMap(({ estimate, interval }, at) => {
    const label = words.subject(hasClasses(model) ? outcome.classes[at] : undefined);
    const first = [
      text(outcome.isChance ? capitalised(label) : `Predicted ${label}`, STYLES.subheading),
      styled(result(estimate), { bold: true, color: COLORS.accent }, INPUT_SPAN),
    ];
    const ranges = kinds.flatMap((kind) => {
      const ends = interval(kind)?.map(result);
      return ends ? [[...ends, remark(outcome.isChance ? "" : INTERVAL_NAMES[kind], STYLES.muted)]] : [];
    });
    return [
      [...first, ...(ranges[0] ?? [])],
      ...ranges.slice(1).map((range) => [EMPTY, { ...EMPTY, span: INPUT_SPAN }, ...range]),
    ];
  });
  const ends =
    rows[0].length > 2 ? ["Lower", "Upper"].map((end) => text(`${end} ${confidenceText(model)}`, STYLES.right)) : [];
  page.table([text("Result"), text("Prediction", STYLES.right, INPUT_SPAN), ...ends, remark("")], rows);

  const { absorbed } = model.equation;
  page.note(
    "n/a means that an input is not valid, or that the data hold too little like it.",
    model.formula.terms.length > 1 && "Values that are each in range may still be a mix that the data have never seen.",
    model.fit.precision &&
      model.fit.parameters.length > MOST_PARAMETERS &&
      "With so many terms there is no range here; OLS.PREDICT gives it.",
    scatterOf(model)?.kind === "normal" &&
      "The range for a single case is wider where the errors are larger. That of OLS.PREDICT is not.",
    model.errors.kind === "CR2" &&
      "These ranges allow for as few clusters as any row rests on, so OLS.PREDICT may give narrower ones.",
    model.equation.weights &&
      model.fit.outcomeVariance !== undefined &&
      "The range for a single case is for a row of average weight.",
    absorbed &&
      calculator.groupCount < absorbed.count &&
      `The list of ${absorbed.name} holds the first ${wholeNumber(calculator.groupCount)} of ${wholeNumber(absorbed.count)}.`,
  );
}
