// Everything that a user can choose beside the formula. Options are written out in the order of this table.
import { MODEL_NAMES, SE_NAMES } from "./names";
import {
  anyName,
  anyNumber,
  assignment,
  byColumn,
  choice,
  codeOrNone,
  condition,
  listOf,
  numeric,
  share,
  type Syntax,
  yesOrNo,
} from "./syntax";

/**
 * What an option changes first: how cells are read, the rows and the fit, the standard errors and intervals, or only
 * what one function gives back.
 */
export type Stage = "reading" | "fit" | "errors" | "result";

export interface OptionRow<T = unknown> {
  syntax: Syntax<T>;
  stage: Stage;
  /** Only the estimators that list it take it. */
  isModelOwn?: true;
  /**
   * It names columns, which are then no part of `.`. A row must have a value in them, read in this way, unless they
   * only choose the rows or are `terms` of a formula.
   */
  names?: "dates" | "labels" | "numbers" | "rows" | "terms";
  /** Its column holds the size of each row, which cannot be negative. This is what a message calls one. */
  size?: string;
}

const TABLE = {
  model: { syntax: choice(MODEL_NAMES), stage: "fit" },
  se: { syntax: choice([...SE_NAMES, "robust"]), stage: "errors" },
  cluster: { syntax: listOf(anyName), stage: "fit", names: "labels" },
  lags: {
    syntax: numeric("a whole number of periods, such as 4", (value) => Number.isInteger(value) && value >= 0),
    stage: "errors",
  },
  // Whoever writes 0.05 means the significance level, and would take a 5% interval for a 95% one.
  level: {
    syntax: share("a confidence level of 50% or more and under 100%, such as 0.95 or 95%", 0.5),
    stage: "errors",
  },
  time: { syntax: anyName, stage: "fit", names: "dates" },
  panel: { syntax: anyName, stage: "fit", names: "labels" },
  where: { syntax: listOf(condition), stage: "fit", names: "rows" },
  weights: { syntax: anyName, stage: "fit", isModelOwn: true, names: "numbers", size: "a weight" },
  counts: { syntax: anyName, stage: "fit", names: "numbers", size: "a count" },
  trials: { syntax: anyName, stage: "fit", isModelOwn: true, names: "numbers", size: "a number of trials" },
  absorb: { syntax: listOf(anyName), stage: "fit", isModelOwn: true, names: "labels" },
  intercept: { syntax: yesOrNo, stage: "fit" },
  /** Columns to read as categories whatever they hold. */
  categories: { syntax: listOf(anyName), stage: "reading" },
  /** Columns to read as numbers, any other text in them being missing. */
  numbers: { syntax: listOf(anyName), stage: "reading" },
  /** Columns of one mark, such as x, and blanks: to be read as 1 and 0. */
  yesno: { syntax: listOf(anyName), stage: "reading" },
  base: { syntax: listOf(assignment), stage: "fit" },
  event: { syntax: anyName, stage: "fit" },
  invalid: { syntax: choice(["drop", "refuse"]), stage: "fit" },
  blanks: { syntax: choice(["keep", "drop"]), stage: "fit" },
  /** A level with fewer rows becomes Other. */
  merge: {
    syntax: numeric("a whole number of rows, such as 20", (value) => Number.isInteger(value) && value >= 0),
    stage: "fit",
  },
  headers: { syntax: yesOrNo, stage: "reading" },
  decimal: { syntax: byColumn(choice(["point", "comma"])), stage: "reading" },
  dash: { syntax: byColumn(choice(["zero", "missing"])), stage: "reading" },
  /** What an empty cell among numbers is. */
  empty: { syntax: byColumn(choice(["zero", "missing"])), stage: "reading" },
  zeros: { syntax: byColumn(choice(["real", "blank"])), stage: "reading" },
  /** Numbers that stand for "not known". */
  missing: { syntax: byColumn(codeOrNone, { several: true }), stage: "reading" },
  totals: { syntax: choice(["keep", "drop"]), stage: "reading" },
  /** The workbook's date system, and the order of day and month in dates kept as text. */
  dates: { syntax: byColumn(choice(["1904", "dmy", "mdy"])), stage: "reading" },
  exposure: { syntax: anyName, stage: "fit", isModelOwn: true, names: "numbers", size: "an exposure" },
  /** The outcome's levels, from the lowest up. */
  order: { syntax: listOf(anyName), stage: "fit", isModelOwn: true },
  lower: { syntax: anyNumber, stage: "fit", isModelOwn: true },
  upper: { syntax: anyNumber, stage: "fit", isModelOwn: true },
  effect: { syntax: choice(["censored", "conditional", "latent"]), stage: "fit", isModelOwn: true },
  endogenous: { syntax: listOf(anyName), stage: "fit", isModelOwn: true },
  instruments: { syntax: listOf(anyName), stage: "fit", isModelOwn: true, names: "terms" },
  quantile: { syntax: share("a share between 0 and 1, such as 0.5 for the median"), stage: "fit", isModelOwn: true },
  lambda: { syntax: numeric("a number that is 0 or more", (value) => value >= 0), stage: "fit", isModelOwn: true },
  folds: {
    syntax: numeric("a whole number from 2 up", (value) => Number.isInteger(value) && value >= 2),
    stage: "result",
  },
  /** Also written `method=twostep`. */
  twostep: { syntax: yesOrNo, stage: "fit", isModelOwn: true },
  sequential: { syntax: yesOrNo, stage: "result" },
  slopes: { syntax: yesOrNo, stage: "result" },
  set: { syntax: listOf(assignment), stage: "result" },
  scale: { syntax: choice(["model", "outcome"]), stage: "result" },
  goal: { syntax: choice(["explain", "predict"]), stage: "result" },
  method: { syntax: choice(["best", "forward", "backward", "stepwise"]), stage: "result" },
} satisfies Record<string, OptionRow>;

type Rows = typeof TABLE;
type NamesWith<Facts> = { [Name in OptionName]: Rows[Name] extends Facts ? Name : never }[OptionName];

export type OptionName = keyof Rows;
export type ModelOptionName = NamesWith<{ isModelOwn: true }>;

/** Plain data. Columns are named as the user wrote them. */
export type Options = { [Name in OptionName]?: ReturnType<Rows[Name]["syntax"]["read"]> };
export type DataOptions = Pick<Options, NamesWith<{ stage: "reading" }>>;

export const OPTIONS: Record<OptionName, OptionRow> = TABLE;
export const OPTION_NAMES = Object.keys(TABLE) as OptionName[];
