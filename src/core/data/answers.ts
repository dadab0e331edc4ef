import type { DataOptions } from "../options/options";
import { namedColumns } from "../options/select";
import { type ColumnAnswer, isForOneColumn } from "../options/syntax";

/** What the options say about reading one column. Its own answers outrank those given for all. */
export function answersFor(isOwn: (column: string) => boolean, options: DataOptions) {
  const own = <T>(answers: ColumnAnswer<T>[] = []): T[] =>
    answers.flatMap((answer) => (isForOneColumn(answer) && isOwn(answer.column) ? [answer.value] : []));
  const all = <T>(answers: ColumnAnswer<T>[] = []): T[] => [
    ...answers.flatMap((answer) => (isForOneColumn(answer) ? [] : [answer])),
    ...own(answers),
  ];
  const missing = own(options.missing).includes("none") ? own(options.missing) : all(options.missing);
  return {
    isCategories: options.categories?.some(isOwn) ?? false,
    isTicks: options.yesno?.some(isOwn) ?? false,
    /** Any text that is no number is missing, where it would else be refused. */
    dropsText: options.numbers?.some(isOwn) ?? false,
    decimal: all(options.decimal).at(-1),
    dash: all(options.dash).at(-1),
    empty: all(options.empty).at(-1),
    // A row of weight 0 is left out, as one with no weight is.
    zeros:
      all(options.zeros).at(-1) ??
      (namedColumns(options).some(({ size, column }) => size && isOwn(column)) ? "real" : undefined),
    dateOrder: all(options.dates).findLast((answer) => answer !== "1904"),
    isFrom1904: all(options.dates).includes("1904"),
    missingCodes: missing.filter((code) => code !== "none"),
    /** Any other number that looks like a code is an amount. */
    keepsCodes: missing.includes("none"),
  };
}

export type ColumnAnswers = ReturnType<typeof answersFor>;

/** Every column for which the options hold an answer. */
export function answeredColumns(options: DataOptions): string[] {
  const { categories = [], numbers = [], decimal = [], dash = [], zeros = [], dates = [], missing = [] } = options;
  const answers: ColumnAnswer<string | number>[] = [
    ...decimal,
    ...dash,
    ...(options.empty ?? []),
    ...zeros,
    ...dates,
    ...missing,
  ];
  return [
    ...categories,
    ...numbers,
    ...(options.yesno ?? []),
    ...answers.filter(isForOneColumn).map(({ column }) => column),
  ];
}
