import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import { plainProblem } from "../../words/plainly";
import type { ReportContext } from "../context";
import { wide } from "../layout/cells";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { functionCall, referenceOf } from "../reproduce/excel";
import { rScript } from "../reproduce/r-script";

/** A row can be only so tall. */
const LINES_PER_CELL = 20;

function code(page: Page, lines: string[]): void {
  for (let at = 0; at < lines.length; at += LINES_PER_CELL) {
    page.add([wide(lines.slice(at, at + LINES_PER_CELL).join("\n"), STYLES.code)], undefined, 10);
  }
}

export function reproduce(page: Page, { model, request }: Analysis, context: ReportContext): void {
  const formula = attempt(() => functionCall("TABLE", request, referenceOf(model.table, context)));
  page.subheading("In Excel, with the add-in");
  if (formula.problem) page.note(plainProblem(formula.problem));
  else page.add([{ ...wide(formula.value, STYLES.code), isPrintedFormula: true }], undefined, 10);
  page.subheading("In R");
  const script = attempt(() => rScript(model, context));
  if (script.problem) return page.note(plainProblem(script.problem));
  code(page, script.value);
  page.note(
    "Each gives the table of coefficients. To use one, copy it from the formula bar.",
    "R takes cells as they are, so first tidy any numbers or dates kept as text and any categories with more than one spelling.",
  );
}
