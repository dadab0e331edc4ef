import { fold } from "../../text";
import type { CellColumn, Mark } from "../cells";
import type { RowSpan } from "../series";

/**
 * `total`: says so and little else (Grand Total, West Total). `statistic`: one word of a summary block (Average, Max).
 * `hint`: merely holds such a word (Total West, and so Total Care).
 */
type Claim = "total" | "statistic" | "hint";

export interface LabelledRow {
  row: number;
  column: number;
  /** Folded. */
  label: string;
  claim: Claim;
  /** Other cells of the column hold the same text. */
  isRepeated: boolean;
}

/** With the words that Excel's own subtotals and pivot tables use in its commoner languages. */
const TOTAL =
  "(?:sub-?)?totals?|sum|totale|totaal|eindtotaal|totalt|summa|somme|suma|soma|(?:zwischen|gesamt)?summe|(?:gesamt|teil)?ergebnis|(?:ins)?gesamt|razem|итого?|всего|合计|总计|小计|汇总|合計|総計|小計|集計|합계";
const AVERAGE = "averages?|avg|mean|moyenne|promedio|media|média|mittelwert|durchschnitt|gemiddelde|平均值?";
const STATISTIC = String.raw`all|overall|median|min(?:imum)?|max(?:imum)?|count|n|sd|st(?:d|andard)?\.? ?dev(?:iation)?`;

const ANY_WORD = new RegExp(`${TOTAL}|${AVERAGE}|^\\s*(?:${STATISTIC})[\\s.:]*$|^\\s*(?:all|overall)\\s`, "i");
const CLAIMS: [Claim, RegExp][] = [
  ["total", new RegExp(`(?:^|[^\\p{L}])(?:${TOTAL})[ .:)]*$`, "u")],
  ["statistic", new RegExp(`^(?:${AVERAGE}|${STATISTIC})[ .:]*$`, "u")],
  ["hint", new RegExp(`(?:^|[^\\p{L}])(?:${TOTAL}|${AVERAGE})(?:$|[^\\p{L}])|^(?:all|overall) `, "u")],
];
const LONGEST_LABEL = 100;

function claimOf(mark: Mark): Pick<LabelledRow, "label" | "claim"> | undefined {
  if (typeof mark !== "string" || mark.length > LONGEST_LABEL || !ANY_WORD.test(mark)) return undefined;
  const label = fold(mark);
  const claim = CLAIMS.find(([, pattern]) => pattern.test(label))?.[0];
  return claim && { label, claim };
}

function labelledIn({ markRows, markCodes, marks }: CellColumn, column: number, { from, to }: RowSpan): LabelledRow[] {
  const claims = marks.map(claimOf);
  if (!claims.some(Boolean)) return [];
  const counts = new Int32Array(marks.length);
  for (const code of markCodes) counts[code]++;
  const rows: LabelledRow[] = [];
  markRows.forEach((row, at) => {
    const claim = claims[markCodes[at]];
    // A label on most rows is a level, since a total needs rows to add up.
    if (claim && row >= from && row < to && 2 * counts[markCodes[at]] <= to - from)
      rows.push({ row, column, ...claim, isRepeated: counts[markCodes[at]] > 1 });
  });
  return rows;
}

/** The rows with a label that speaks of a total or an average, ascending, each with its plainest label. */
export function labelledRows(columns: readonly CellColumn[], span: RowSpan): LabelledRow[] {
  const strength = ({ claim }: LabelledRow) => CLAIMS.findIndex(([name]) => name === claim);
  return columns
    .flatMap((cells, column) => labelledIn(cells, column, span))
    .sort((a, b) => a.row - b.row || strength(a) - strength(b))
    .filter(({ row }, at, rows) => row !== rows[at - 1]?.row);
}

const GRAND_TOTAL = new RegExp(
  `^(?!sub|zwischen|teil|小)(?:grand |overall )?(?:${TOTAL})(?: g[eé]n[eé]ral| geral)?[ .:]*$`,
  "u",
);

/** Total or Grand total, with no group's name, and nowhere else in its column. */
export const isCalledGrandTotal = ({ label, isRepeated }: LabelledRow): boolean =>
  !isRepeated && GRAND_TOTAL.test(label);
