import { isRepeat } from "../../core/design/sample";
import { difference, gather, gatherCodes } from "../../core/numeric/vectors";
import { Analysis } from "../../findings/analysis";
import type { Gap } from "../../findings/gap";
import type { SheetPlan } from "../../plan/plan";
import { named } from "../../words/figures";
import { referenceName } from "../../words/gap";
import { OutcomeWords } from "../../words/outcome";
import { FORMATS } from "../../words/precision";
import { dataSheet } from "../layout/data-sheet";
import { outcomeFormat } from "../layout/number-formats";
import { sheetName } from "../layout/sheet-name";
import { aroundOwnColumns } from "./columns";

/** Everyone outside the reference group, the furthest below its rate first. */
export function shortfallSheet(analysis: Analysis, gap: Gap): SheetPlan {
  const { model, actualAt } = analysis;
  const { atRate, others } = gap.shortfall!;
  const words = new OutcomeWords(model, analysis.predicted);
  const listedAt = others
    .filter((at) => !isRepeat(model.sample, at))
    .sort((a, b) => atRate[b] - actualAt(b) - (atRate[a] - actualAt(a)));
  const [rate, actual] = [atRate, analysis.actual()].map((values) => gather(values, listedAt));
  const short = difference(rate, actual);
  const [format, reference] = [outcomeFormat(analysis), named(referenceName(model, gap))];
  const note = `Each row's ${words.name} is set against what the model gives a row of ${reference} with the same drivers. A shortfall below 0 is a row above that. Rows of ${reference} scatter about their rate too, so a shortfall is a reason to look, and no proof.`;
  return dataSheet(
    sheetName(words.label, "shortfalls"),
    `${words.label} against the rate of ${reference}`,
    note,
    aroundOwnColumns(analysis, model.table, gatherCodes(model.sample.rows, listedAt), [
      { heading: `Actual ${words.label}`, values: actual, format },
      { heading: `At the rate of ${reference}`, values: rate, format },
      { heading: "Shortfall", values: short, format },
      {
        heading: "Shortfall %",
        values: short.map((value, at) => (rate[at] > 0 ? value / rate[at] : NaN)),
        format: FORMATS.share,
      },
    ]),
  );
}
