// Each column's share of what is explained, with its effect in everyday units.
import type { Model } from "../../core/model/model";
import { sum } from "../../core/numeric/vectors";
import { Analysis } from "../../findings/analysis";
import type { Share } from "../../findings/shares";
import { EVIDENCE_LABELS } from "../../words/evidence";
import { capitalised, intervalName, shareText, spanText } from "../../words/figures";
import { sidesOf, stepWords } from "../../words/moves";
import { categoryHeading } from "../../words/names";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { barChart } from "../charts/bars";
import { shortened } from "../charts/scale";
import type { AnswerTable } from "../layout/answer-sheet";
import { type Cell, EMPTY, figure, headings, text } from "../layout/cells";
import { type Figure, Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { Workings } from "../layout/workings";
import { changeCell, signedChange } from "./changes";

const MOST_BARS = 8;

const labelOfShare = (model: Model, { name, drivers }: Share): string =>
  drivers.length === 1 ? categoryHeading(model, drivers[0].expression) : name;

/** For a category, that of the level which differs most from the base, among those with the driver's own verdict. */
function effectCells(model: Model, { drivers: [driver] }: Share): Cell[] {
  const words = new OutcomeWords(model);
  const told = driver?.effects.filter(({ evidence }) => evidence === driver.evidence) ?? [];
  const [largest] = (told.length > 0 ? told : (driver?.effects ?? []))
    .flatMap((effect) => (words.change(effect) ? { effect, ...words.change(effect)! } : []))
    .sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate));
  if (!largest) return [EMPTY, EMPTY, EMPTY];
  const { effect, estimate, interval, like } = largest;
  const step = stepWords(model, driver, effect);
  const move = step
    ? `${step} more`
    : sidesOf(model, driver, effect)
        .map((side) => shortened(side, 16))
        .join(" vs ");
  const ends = spanText(interval?.map((end) => signedChange(model, end, like)) ?? []);
  const response = effect.response ? ` (${shortened(effect.response, 14)})` : "";
  return [text(move + response, STYLES.right), changeCell(model, estimate, like), text(ends, STYLES.right)];
}

export function sharesTable({ model, shares }: Analysis): AnswerTable {
  return {
    header: headings("Driver", "Share", "For", "Difference", capitalised(intervalName(model)), "Evidence"),
    rows: shares().map((one) => [
      text(labelOfShare(model, one)),
      figure(one.share, FORMATS.share),
      ...effectCells(model, one),
      text(one.evidence ? EVIDENCE_LABELS[one.evidence] : "Held equal", STYLES.right),
    ]),
    note: "The shares add up to 100% of what the model explains. Drivers that overlap split what they explain together.",
  };
}

export function sharesChart(workings: Workings, { model, shares }: Analysis): Omit<Figure, "caption"> {
  const all = shares();
  const [shown, rest] = all.length > MOST_BARS ? [all.slice(0, MOST_BARS - 1), all.slice(MOST_BARS - 1)] : [all, []];
  const bars = [
    ...shown.map((one) => ({
      label: labelOfShare(model, one),
      value: one.share,
      isMuted: ["weak", "none", undefined].includes(one.evidence),
    })),
    ...(rest.length > 0
      ? [{ label: `The other ${rest.length}`, value: sum(rest.map(({ share }) => share)), isMuted: true }]
      : []),
  ];
  return barChart(
    workings,
    bars.map((bar) => ({ ...bar, text: shareText(bar.value) })),
    { title: `Share of what is explained in ${new OutcomeWords(model).label}`, isShare: true },
  );
}

export function shareOfEach(page: Page, analysis: Analysis): void {
  const { header, rows, note } = sharesTable(analysis);
  const spread = (cells: Cell[]) => cells.map((cell, at) => ({ ...cell, span: [1, 1, 2, 1, 2, 2][at] }));
  page.table(spread(header), rows.map(spread));
  page.note(note, "They are Shapley values, as OLS.IMPORTANCE gives them.");
}
