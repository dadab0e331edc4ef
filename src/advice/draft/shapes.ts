import { readNumber } from "../../core/data/number-text";
import type { ColumnProfile } from "../profile";
import { call, column as plain, power, sourceOf, type Expression } from "../../core/formula/expression";

interface Shape {
  label: string;
  /** `constants` are the cut points of bins, or the periods of a lag. */
  forms(column: Expression, constants: number[]): Expression[];
}

/** The ways in which a number can enter the model. */
export const SHAPES = {
  line: { label: "A straight line", forms: (x) => [x] },
  log: { label: "In percentages (log)", forms: (x) => [call("ln", x)] },
  curve: { label: "A curve (add the square)", forms: (x) => [x, power(x, 2)] },
  bins: { label: "In bands (bins)", forms: (x, cuts) => [call("bin", x, ...cuts)] },
  lag: { label: "An earlier value (lag)", forms: (x, [periods = 1]) => [call("lag", x, periods)] },
  nowAndLag: { label: "Now and earlier (add a lag)", forms: (x, [periods = 1]) => [x, call("lag", x, periods)] },
  change: { label: "Its change (difference)", forms: (x) => [call("diff", x, 1)] },
} satisfies Record<string, Shape>;

export type ShapeName = keyof typeof SHAPES;

const DATE_PARTS = [
  { name: "trend", label: "Trend" },
  { name: "month", label: "Month" },
  { name: "quarter", label: "Quarter" },
  { name: "weekday", label: "Weekday" },
  { name: "year", label: "Year" },
] as const;

export const constantsOf = (forms: Expression[]): number[] =>
  forms.flatMap((form) => (form.kind === "call" ? form.constants : []));

export const isSameForm = (a: Expression, b: Expression): boolean => sourceOf(a) === sourceOf(b);

/** Undefined for forms that only the formula can write. */
export function shapeOf(name: string, forms: Expression[]): ShapeName | undefined {
  return (Object.keys(SHAPES) as ShapeName[]).find((shape) => {
    const expected = formsFor(name, shape, constantsOf(forms));
    return expected.length === forms.length && expected.every((a) => forms.some((b) => isSameForm(a, b)));
  });
}

export const formsFor = (name: string, shape: ShapeName, constants: number[]): Expression[] =>
  (SHAPES[shape] as Shape).forms(plain(name), constants);

/** Each way in which a date can enter the model, and whether it is among `forms`. */
export const datePartsOf = (name: string, forms: Expression[]) =>
  DATE_PARTS.map((part) => {
    const form = call(part.name, plain(name));
    return { label: part.label as string, form, isOn: forms.some((other) => isSameForm(other, form)) };
  });

/**
 * Typed cut points, in order, each written as a cell might be: `1 000; 2,500.5`. Where a space, a point or a comma
 * could mean two things, the reading that keeps them within the column is meant.
 */
export function readCuts(text: string, { numbers }: ColumnProfile): number[] | undefined {
  const pieces = text
    .replace(/\s+/g, " ")
    .split(/;|, /)
    .map((piece) => piece.trim())
    .filter(Boolean);
  // No number begins with 0 and another digit, so that in "1 000" the space can only mark thousands.
  const readings = [pieces, pieces.flatMap((piece) => piece.split(/ (?!0\d)/))]
    .flatMap((parts) => [0, 1].map((mark) => parts.map((part) => readNumber(part)?.values[mark] ?? NaN)))
    .filter((cuts) => cuts.length > 0 && cuts.every(Number.isFinite));
  const isWithin = (cut: number) => !numbers || (cut > numbers.min && cut <= numbers.max);
  const cuts = readings.find((one) => one.every(isWithin)) ?? readings[0];
  return cuts && [...new Set(cuts)].sort((a, b) => a - b);
}

/** Round numbers near the quartiles. */
export function firstCuts({ numbers }: ColumnProfile): number[] {
  if (!numbers) return [0];
  const { quartiles, min, max } = numbers;
  const step = 10 ** Math.floor(Math.log10((quartiles[2] - quartiles[0] || max - min || 1) / 2));
  const cuts = quartiles.map((quartile) => Number((Math.round(quartile / step) * step).toPrecision(12)));
  const inside = [...new Set(cuts)].filter((cut) => cut > min && cut <= max);
  return inside.length > 0 ? inside : [(min + max) / 2];
}
