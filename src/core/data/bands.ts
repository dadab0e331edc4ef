// Levels that name a stretch of numbers: <25, 25-29, $10k to $20k, 3 years or more.

const BELOW = String.raw`<=?|≤|under|below|less than|fewer than|up to`;
const ABOVE = String.raw`>=?|≥|over|above|more than|at least`;
const AMOUNT = String.raw`\p{Sc}?(-?\d+(?:[.,' ]\d+)*) ?([\p{L}%²]*?)s?`;
const BAND = new RegExp(
  String.raw`^(?:(${BELOW})|(${ABOVE}))? ?${AMOUNT}(?: ?(?:[-–—]|to) ?(?:${BELOW})? ?${AMOUNT})?` +
    String.raw`(?: (?:or|and|&) (?:(less|under|below|fewer|younger)|\p{L}+)| ?(\+) ?(\p{L}*?)s?)?$`,
  "u",
);
const LONGEST_BAND = 48;

const UNITS = new Map(Object.entries({ k: 1e3, m: 1e6, bn: 1e9, week: 7, month: 365 / 12, year: 365 }));

/** A mark before three digits groups thousands, and any other is the decimal one. */
const numberIn = (digits: string): number =>
  parseFloat(digits.replace(/(?<!^0)[.,' ](?=\d{3}(?!\d))/g, "").replace(",", "."));

function readBand(text: string): { start: number; isStretch: boolean } | undefined {
  const found = text.length <= LONGEST_BAND && BAND.exec(text);
  if (!found) return undefined;
  const [, below, above, first, ownUnit, last, lastUnit, orLess, plus, unitAfter] = found;
  const rises = last !== undefined && numberIn(first) < numberIn(last);
  // In 10-20k the unit is that of both ends, and in 500-1k it is not.
  const unit = ownUnit || (rises ? lastUnit : unitAfter);
  const edge = numberIn(first) * (UNITS.get(unit) ?? 1);
  return {
    start: below || orLess ? edge - 1e-9 * (1 + Math.abs(edge)) : edge,
    isStretch: Boolean(below || above || orLess || plus || rises || lastUnit),
  };
}

/** Where each level starts, if most are bands or lone numbers and some are bands; NaN for the others. In lower case. */
export function bandPositions(levels: readonly string[]): number[] | undefined {
  const bands = levels.map(readBand);
  const areBands = bands.some((band) => band?.isStretch) && 2 * bands.filter(Boolean).length > levels.length;
  return areBands ? bands.map((band) => band?.start ?? NaN) : undefined;
}
