// Excel turns the empty cells of a computed array into zeros, and there is no address at which to check them.
import { counted } from "../../text";
import { meanStep } from "./spacing";
import type { Survey } from "./survey";

/** Zeros in more rows than this are a part of the data, as for those who bought nothing. */
const FEW = 1 / 4;
const MANY_VALUES = 10;
/** The empty stretch above zero must be this share of the mean, and this many of the steps between other values. */
const GAP = { share: 0.3, steps: 3 };

export const hasUncheckedZeros = ({ series, answers, numbers }: Survey): boolean =>
  series.sheetRow === undefined && answers.zeros === undefined && numbers.includes(0);

/** How many zeros there are, if they are few and lie apart from many different values of one sign; else 0. */
function zerosApart(values: Float64Array): number {
  let zeros = 0;
  let count = 0;
  let sum = 0;
  let nearest = Infinity;
  const sign = Math.sign(values.find((value) => value < 0 || value > 0) ?? 0);
  for (let row = 0; row < values.length; row++) {
    const size = sign * values[row];
    if (size < 0) return 0;
    if (size === 0) zeros++;
    if (!(size > 0)) continue;
    count++;
    sum += size;
    if (size < nearest) nearest = size;
  }
  if (zeros > FEW * (zeros + count) || nearest < (GAP.share * sum) / count) return 0;
  const { distinct, step } = meanStep(values.filter((value) => sign * value > 0));
  return distinct >= MANY_VALUES && nearest > GAP.steps * step ? zeros : 0;
}

/** Refuses zeros that were probably empty cells. A column that still has an empty cell has not lost any. */
export function checkNoFalseZeros(survey: Survey, values: Float64Array): void {
  const zeros = hasUncheckedZeros(survey) ? zerosApart(values) : 0;
  const { numbers, markRows } = survey.series;
  if (zeros === 0 || numbers.filter(Number.isNaN).length > markRows.length) return;
  const row = values.indexOf(0);
  survey.refuseRow(
    "zeros-doubt",
    row,
    `is 0 in ${counted(zeros, "row")}, first in ${survey.position(row)}, far from its other values. Empty cells become 0 in a computed array.`,
    `Add ${survey.typed("zeros", "blank")} to leave those rows out, or ${survey.typed("zeros", "real")} to keep them.`,
    [
      { label: "The zeros are empty cells", options: { zeros: survey.answer("blank") } },
      { label: "The zeros are data", options: { zeros: survey.answer("real") } },
    ],
  );
}
