import type { Analysis } from "../../findings/analysis";
import type { JudgedLift } from "../../findings/change";
import { languageOf } from "../../guides";
import { sideNames } from "../../words/change";
import { confidenceText } from "../../words/figures";
import { nameOf } from "../../words/names";
import { OutcomeWords } from "../../words/outcome";
import { groupsOverTime } from "../charts/time";
import { type Cell, figure, headings, pValue, styled, text } from "../layout/cells";
import { outcomeFormat, percentFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";

/** The figures behind the answer to "Did a change work?". */
export function beforeAndAfter(page: Page, analysis: Analysis, lift: JudgedLift): void {
  const { model, outcome } = analysis;
  const words = new OutcomeWords(model);
  const [groups, periods] = [lift.group, lift.period].map((sides) => sideNames(model, sides));
  const amount = (value: number): Cell => figure(value, outcomeFormat(analysis));
  const rows = lift.averages().map(([before, after], side) => {
    const share = before > 0 ? after / before - 1 : NaN;
    return [
      text(`${lift.group.name}: ${groups[side]}`),
      amount(before),
      amount(after),
      amount(after - before),
      figure(share, percentFormat),
    ];
  });
  page.table(headings(`Average ${nameOf(analysis.predicted)}`, ...periods, "Change", "Change %"), rows);
  const change = !languageOf(model).index || outcome.toLog ? words.change(lift.size) : undefined;
  if (change) {
    const cell = (value = NaN): Cell =>
      outcome.toLog ? figure(value, percentFormat(value, change.like)) : figure(value, words.units.format(change.like));
    const [lower, upper] = change.interval ?? [];
    page.gap();
    page.table(
      headings("By the model", "Lift", `Lower ${confidenceText(model)}`, `Upper ${confidenceText(model)}`, "p"),
      [
        [
          text(`${groups[1]} vs ${groups[0]}`),
          styled(cell(change.estimate), STYLES.subheading),
          cell(lower),
          cell(upper),
          pValue(lift.size.p),
        ],
      ],
    );
  }
  page.note(
    "The averages are plain ones. The model's lift holds its other variables equal, so it need not be their difference.",
  );
  if (model.scope.ordering.times && model.options.panel !== undefined)
    page.figures([groupsOverTime(page.workings, analysis, lift)]);
}
