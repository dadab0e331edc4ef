// How the value of each option is read and written.
import { refuse } from "../refusal";
import { fold, listed, quote, suggestion } from "../text";
import { type Assignment, ERROR_KINDS, MODEL_NAMES, type OptionName, type Options } from "./options";
import { bracketed, splitOutsideBrackets, unquoted } from "./quoting";

export interface Syntax<T> {
  read(text: string, option: string): T;
  write(value: T): string;
}

const reject = (option: string, text: string, cure: string): never =>
  refuse("option-value", `The option ${option} cannot be ${quote(text)}.`, cure);

function choice<T extends string>(choices: readonly T[]): Syntax<T> {
  return {
    read: (text, option) =>
      choices.find((known) => fold(known) === fold(text)) ??
      reject(
        option,
        text,
        `${suggestion(text, choices).replace(/^Use .*/, "")} It takes ${listed(choices, "or", 20)}.`.trim(),
      ),
    write: String,
  };
}

const yesOrNo: Syntax<boolean> = {
  read(text, option) {
    if (["yes", "true", "1"].includes(fold(text))) return true;
    return ["no", "false", "0"].includes(fold(text)) ? false : reject(option, text, "Use yes or no.");
  },
  write: (value) => (value ? "yes" : "no"),
};

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** `0,9` is a decimal comma, as Excel writes a number into text in many languages; `1,500` could be either. */
function numberIn(text: string): number {
  const plain = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text) ? "" : text.replace(",", ".").replace("−", "-");
  return NUMBER.test(plain) ? Number(plain) : NaN;
}

function numeric(wanted: string, isAllowed: (value: number) => boolean, parse = numberIn): Syntax<number> {
  return {
    read(text, option) {
      const value = parse(text);
      return Number.isFinite(value) && isAllowed(value) ? value : reject(option, text, `Give ${wanted}.`);
    },
    write: String,
  };
}

function shareIn(text: string): number {
  const value = numberIn(text.replace(/\s*%$/, ""));
  return text.endsWith("%") || value > 1 ? value / 100 : value;
}

const share = (wanted: string, least = Number.MIN_VALUE): Syntax<number> =>
  numeric(wanted, (value) => value >= least && value < 1, shareIn);

const anyNumber = numeric("a number without thousands separators", () => true);

const name: Syntax<string> = {
  read: (text, option) => unquoted(text) || reject(option, text, "Give a name."),
  write: (value) => (/^[^\s;,:=()[\]]+( [^\s;,:=()[\]]+)*$/.test(value) ? value : bracketed(value)),
};

const assignment: Syntax<Assignment> = {
  read(text, option) {
    const [column, ...rest] = splitOutsideBrackets(text, ":");
    const value = unquoted(rest.join(":"));
    if (!value)
      reject(
        option,
        text.trim(),
        `Write a column and its value, as in ${option}=Region: West. Put [brackets] around one that holds a comma.`,
      );
    return { column: name.read(column, option), value };
  },
  write: ({ column, value }) => `${name.write(column)}: ${name.write(value)}`,
};

function list<T>(item: Syntax<T>): Syntax<T[]> {
  return {
    read: (text, option) => splitOutsideBrackets(text, ",").map((part) => item.read(part, option)),
    write: (values) => values.map(item.write).join(", "),
  };
}

export const SYNTAX: { [Name in OptionName]-?: Syntax<NonNullable<Options[Name]>> } = {
  model: choice(MODEL_NAMES),
  se: choice(ERROR_KINDS),
  cluster: list(name),
  lags: numeric("a whole number of periods, such as 4", (value) => Number.isInteger(value) && value >= 0),
  // Whoever writes 0.05 means the significance level, and would take a 5% interval for a 95% one.
  level: share("a confidence level of 50% or more and under 100%, such as 0.95 or 95%", 0.5),
  time: name,
  panel: name,
  where: list(assignment),
  weights: name,
  absorb: name,
  intercept: yesOrNo,
  categories: list(name),
  numbers: list(name),
  base: list(assignment),
  event: name,
  invalid: choice(["drop", "refuse"]),
  headers: yesOrNo,
  decimal: choice(["point", "comma"]),
  dash: choice(["zero", "missing"]),
  zeros: choice(["real"]),
  totals: choice(["keep", "drop"]),
  dates: list(choice(["1904", "dmy", "mdy"])),
  exposure: name,
  lower: anyNumber,
  upper: anyNumber,
  effect: choice(["censored", "conditional", "latent"]),
  endogenous: list(name),
  instruments: list(name),
  quantile: share("a share between 0 and 1, such as 0.5 for the median"),
  lambda: numeric("a number that is 0 or more", (value) => value >= 0),
  sequential: yesOrNo,
  slopes: yesOrNo,
  set: list(assignment),
  scale: choice(["model", "outcome"]),
  method: choice(["best", "forward", "backward", "stepwise"]),
};

export const OPTION_NAMES = Object.keys(SYNTAX) as OptionName[];
