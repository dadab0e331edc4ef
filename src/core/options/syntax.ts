// How the values of options are read and written.
import { fold, listed, suggestion } from "../text";
import { BRACKETED, bracketed, quoteName, splitOutsideBrackets, unquoted } from "./quoting";

/** `Region: West`. */
export interface Assignment {
  column: string;
  value: string;
}

export type Comparator = ">" | ">=" | "<" | "<=" | "<>";

/** `Region: West`, or `Amount > 0`. */
export interface Condition extends Assignment {
  compare?: Comparator;
}

/** The option that is being read, and the way to turn down some text that was given for it. */
interface Reader {
  option: string;
  reject(text: string, cure: string): never;
}

export interface Syntax<T> {
  read(text: string, reader: Reader): T;
  write(value: T): string;
}

export function choice<const T extends string>(choices: readonly T[]): Syntax<T> {
  return {
    read: (text, { reject }) =>
      choices.find((known) => fold(known) === fold(text)) ??
      reject(text, `${suggestion(text, choices).replace(/^Use .*/, "")} It takes ${listed(choices, "or", 20)}.`.trim()),
    write: String,
  };
}

export const yesOrNo: Syntax<boolean> = {
  read(text, { reject }) {
    if (["yes", "true", "1"].includes(fold(text))) return true;
    return ["no", "false", "0"].includes(fold(text)) ? false : reject(text, "Use yes or no.");
  },
  write: (value) => (value ? "yes" : "no"),
};

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** `0,9` is a decimal comma, as Excel writes a number into text in many languages; `1,500` could be either. */
function numberIn(text: string): number {
  const plain = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) ? "" : text.replace(",", ".").replace("−", "-");
  return NUMBER.test(plain) ? Number(plain) : NaN;
}

export function numeric(wanted: string, isAllowed: (value: number) => boolean, parse = numberIn): Syntax<number> {
  return {
    read(text, { reject }) {
      const value = parse(text);
      return Number.isFinite(value) && isAllowed(value) ? value : reject(text, `Give ${wanted}.`);
    },
    write: String,
  };
}

function shareIn(text: string): number {
  const value = numberIn(text.replace(/\s*%$/, ""));
  return text.endsWith("%") || value > 1 ? value / 100 : value;
}

export const share = (wanted: string, least = Number.MIN_VALUE): Syntax<number> =>
  numeric(wanted, (value) => value >= least && value < 1, shareIn);

export const anyNumber = numeric("a number without thousands separators", () => true);

export const anyName: Syntax<string> = {
  read: (text, { reject }) => unquoted(text) || reject(text, "Give a name."),
  write: (value) => (/^[^\s;,:=()[\]]+( [^\s;,:=()[\]]+)*$/.test(value) ? value : bracketed(value)),
};

export const assignment: Syntax<Assignment> = {
  read(text, reader) {
    const [column, ...rest] = splitOutsideBrackets(text, ":");
    const value = unquoted(rest.join(":"));
    if (!value)
      reader.reject(
        text.trim(),
        `Write a column and its value, as in ${reader.option}=Region: West. Put [brackets] around one that holds a comma.`,
      );
    return { column: anyName.read(column, reader), value };
  },
  write: ({ column, value }) => `${anyName.write(column)}: ${anyName.write(value)}`,
};

/** A colon, other than in a time of day, makes it an assignment: `Age: <25`, `Pay >50k: Yes`. */
const COMPARED = new RegExp(
  String.raw`^(\s*${BRACKETED.source}\s*|[^:<>[]+)(<>|[<>]=?)(\s*${BRACKETED.source}\s*|[^:]+(?:[ T]\d+(?::\d\d)+)?)$`,
);

export const condition: Syntax<Condition> = {
  read(text, reader) {
    const [, column, compare, value] = COMPARED.exec(text) ?? [];
    if (!compare) return assignment.read(text, reader);
    return { column: anyName.read(column, reader), compare: compare as Comparator, value: anyName.read(value, reader) };
  },
  write: ({ column, compare, value }) =>
    compare ? `${quoteName(column)} ${compare} ${anyName.write(value)}` : assignment.write({ column, value }),
};

export function listOf<T>(item: Syntax<T>): Syntax<T[]> {
  return {
    read: (text, reader) => splitOutsideBrackets(text, ",").map((part) => item.read(part, reader)),
    write: (values) => values.map(item.write).join(", "),
  };
}

/** An answer for every column, `zero`, or for one, `Spend: zero`. */
export type ColumnAnswer<T> = T | { column: string; value: T };

export const isForOneColumn = <T>(answer: ColumnAnswer<T>): answer is { column: string; value: T } =>
  typeof answer === "object";

/** Where a column may have `several` answers, the 99 of `Age: 98, 99` is Age's too. So those for all are written first. */
export function byColumn<T extends string | number>(
  item: Syntax<T>,
  { several = false } = {},
): Syntax<ColumnAnswer<T>[]> {
  return {
    read(text, reader) {
      let column: string | undefined;
      return splitOutsideBrackets(text, ",").map((part) => {
        const [first, ...rest] = splitOutsideBrackets(part, ":");
        if (rest.length > 0) column = anyName.read(first, reader);
        else if (!several) column = undefined;
        const value = item.read((rest.length > 0 ? rest.join(":") : first).trim(), reader);
        return column === undefined ? value : { column, value };
      });
    },
    write: (answers) =>
      [
        ...answers.flatMap((answer) => (isForOneColumn(answer) ? [] : item.write(answer))),
        ...answers.filter(isForOneColumn).map(({ column, value }) => `${anyName.write(column)}: ${item.write(value)}`),
      ].join(", "),
  };
}

const code = numeric("the number that stands for a missing value, such as -999, or none", () => true);

export const codeOrNone: Syntax<number | "none"> = {
  read: (text, reader) => (fold(text) === "none" ? "none" : code.read(text, reader)),
  write: String,
};
