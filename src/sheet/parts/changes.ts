// Changes in the outcome, as an answer's key figures and its table show them.
import type { Model } from "../../core/model/model";
import type { Evidence } from "../../findings/evidence";
import { outcomeFacts } from "../../findings/outcome";
import type { AnswerTable } from "../../sheet/layout/answer-sheet";
import { type Cell, figure, headings, text } from "../../sheet/layout/cells";
import { percentFormat } from "../../sheet/layout/number-formats";
import { STYLES } from "../../sheet/layout/theme";
import { EVIDENCE_LABELS } from "../../words/evidence";
import { confidenceText } from "../../words/figures";
import { type Change, OutcomeWords } from "../../words/outcome";
import { SHARE_UNITS } from "../../words/units";

/** `+8.0%`, `−$120`, `+2.5 pts` */
export function signedChange(model: Model, value: number, like: number): string {
  const words = new OutcomeWords(model);
  const isPoints = words.units === SHARE_UNITS && !outcomeFacts(model).toLog;
  return `${value < 0 ? "−" : "+"}${words.amount(value, like, words.units.end)}${isPoints ? " pts" : ""}`;
}

export const changeCell = (model: Model, value: number | undefined, like: number): Cell =>
  figure(
    value,
    outcomeFacts(model).toLog ? (share) => percentFormat(share, like) : new OutcomeWords(model).units.format(like),
  );

export function changesTable(
  model: Model,
  heading: string,
  changes: (Change & { label: string; evidence: Evidence })[],
): AnswerTable {
  const level = confidenceText(model);
  return {
    header: headings(heading, "Difference", `Lower ${level}`, `Upper ${level}`, "Evidence"),
    rows: changes.map(({ label, estimate, interval, like, evidence }) => [
      text(label),
      ...[estimate, interval?.[0], interval?.[1]].map((value) => changeCell(model, value, like)),
      text(EVIDENCE_LABELS[evidence], STYLES.right),
    ]),
  };
}
