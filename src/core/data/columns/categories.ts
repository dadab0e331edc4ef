import { isoDate } from "../dates";
import { levelKey, naturalOrder } from "../levels";
import { numberLabel } from "../reading";
import type { CategoryColumn, NumberColumn } from "../table";
import type { Survey } from "./survey";

const LABELS = { numbers: numberLabel, dates: isoDate, booleans: (value: number) => (value ? "TRUE" : "FALSE") };

/** Each row's position among the different values, -1 where missing, and those values as they first came. */
function distinctValues(numbers: Float64Array): { codes: Int32Array; values: number[] } {
  const codes = new Int32Array(numbers.length).fill(-1);
  const known = new Map<number, number>();
  for (let row = 0; row < numbers.length; row++) {
    const value = numbers[row];
    if (Number.isNaN(value)) continue;
    let code = known.get(value);
    if (code === undefined) known.set(value, (code = known.size));
    codes[row] = code;
  }
  return { codes, values: [...known.keys()] };
}

function recode(codes: Int32Array, to: ArrayLike<number>): Int32Array {
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) codes[row] = to[codes[row]];
  return codes;
}

/** A level for each value, in order. Values that differ only past the digits of their label are one level. */
export function numbersAsCategories({ name, errors, values: numbers, holds }: NumberColumn): CategoryColumn {
  const { codes, values } = distinctValues(numbers);
  const levels: string[] = [];
  const levelOf = new Int32Array(values.length);
  for (const at of values.map((_, position) => position).sort((a, b) => values[a] - values[b])) {
    const label = LABELS[holds](values[at]);
    if (label !== levels.at(-1)) levels.push(label);
    levelOf[at] = levels.length - 1;
  }
  return { kind: "category", name, errors, codes: recode(codes, levelOf), levels };
}

/** Ties go to mixed case and then to the alphabet, so that the order of the rows does not matter. */
function isBetterSpelling(text: string, count: number, rival: string, rivalCount: number): boolean {
  const isMixed = (spelling: string) => spelling !== spelling.toLowerCase() && spelling !== spelling.toUpperCase();
  if (count !== rivalCount) return count > rivalCount;
  return isMixed(text) === isMixed(rival) ? text < rival : isMixed(text);
}

/** Joins the texts that are one level, in its commonest spelling. */
function joinSpellings(texts: string[], counts: Int32Array): { levels: string[]; levelOf: number[] } {
  const uses = new Map<string, number>();
  texts.forEach((text, at) => uses.set(text, (uses.get(text) ?? 0) + counts[at]));
  const known = new Map<string, number>();
  const levels: string[] = [];
  const levelOf = texts.map((text) => {
    const key = levelKey(text);
    const level = known.get(key) ?? known.size;
    const rival = levels[level];
    if (rival === undefined) known.set(key, level);
    if (rival === undefined || isBetterSpelling(text, uses.get(text) ?? 0, rival, uses.get(rival) ?? 0))
      levels[level] = text;
    return level;
  });
  return { levels, levelOf };
}

/** Reads every cell as a label. Only what is missing in any column is missing here, so `NA` is a level. */
export function readLabelColumn(survey: Survey): CategoryColumn {
  const { codes, values } = distinctValues(survey.numbers);
  const texts = values.map(numberLabel);
  const textOf = new Int32Array(survey.counts.length).fill(-1);
  for (const code of survey.marks("gap", "dash", "boolean", "number", "code", "date", "period", "measure", "text")) {
    textOf[code] = texts.push(survey.text(code)) - 1;
  }
  survey.forEachMark((row, code) => (codes[row] = textOf[code]));
  const counts = new Int32Array(texts.length);
  for (const code of codes) if (code >= 0) counts[code]++;

  const { levels, levelOf } = joinSpellings(texts, counts);
  const order = naturalOrder(levels);
  const rank = new Int32Array(levels.length);
  order.forEach((level, position) => (rank[level] = position));
  return {
    kind: "category",
    name: survey.name,
    errors: survey.errors(),
    codes: recode(
      codes,
      levelOf.map((level) => rank[level]),
    ),
    levels: order.map((level) => levels[level]),
  };
}
