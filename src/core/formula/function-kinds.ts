// What a row of the table of functions must say, by its kind. A function takes one expression, then any constants.
import type { Inverse } from "./inverse";
import type { History } from "./source";

type Constants = readonly number[];

export type Bounds = readonly [lowest: number, highest: number];

/** What code asks of a function, in place of its name. */
export interface Traits {
  isCategory?: true;
  /** Its levels come round again every year or week. */
  isSeasonal?: true;
  readsDates?: true;
  /** It reads earlier rows. */
  looksBack?: true;
  /** It is its argument as that was in an earlier row, be it a number or a category. */
  isShift?: true;
  /** It subtracts values of its argument, and so loses digits. */
  subtracts?: true;
  /** It has an effect of its own, with its argument held still. So it needs no derivative. */
  movesAlone?: true;
  keepsUnits?: true;
  /** It repeats itself every 2π. */
  isWave?: true;
  logBase?: number;
}

/** Everyday words for a call, given those for its argument. */
export interface Wording {
  /** Whose words come first. Only ours may be given a capital. */
  opensWith: "ours" | "argument";
  phrase(x: string, constants: Constants): string;
}

interface Row extends Traits {
  example: string;
  aliases?: string[];
  /** The constants with their defaults, or undefined if they will not do. Without this, it takes none. */
  complete?(given: number[]): number[] | undefined;
  /** It takes one constant within these limits, which may be an unknown. */
  limits?: Bounds;
  /** The constants that its name in a table shows. Without this, all. */
  shown?(constants: Constants): Constants;
  /** Without these, it is called as it is written. */
  words?: Wording;
}

/** A number from the number in the same row. */
interface Transformation extends Row {
  kind: "transformation";
  value(x: number, constants: Constants): number;
  slope(x: number, constants: Constants): number;
  byConstant?(x: number, constants: Constants): number;
  /** With this, an outcome is predicted in its own units. */
  inverse?: Inverse;
  excel(x: string, constants: Constants): string;
  r(x: string, constants: readonly (number | string)[]): string;
}

/** A weighted sum of its argument in this period and all earlier ones. Values run along the history's rows. */
interface Running extends Row {
  kind: "running";
  looksBack: true;
  run(x: Float64Array, history: History, constants: Constants): { values: Float64Array; byConstant: Float64Array };
  /** Where it settles when the argument stays as it is. */
  excel(x: string, constants: Constants): string;
  r(x: string, constants: readonly (number | string)[]): string;
}

/** `at` gives the argument that many periods back. */
type FromPast<T> = (at: (periods: number) => T, constants: Constants) => T;

interface Past extends Row {
  kind: "past";
  looksBack: true;
  movesAlone: true;
  words: Wording;
  /** How many periods back it reads its argument. */
  reads(constants: Constants): number[];
  value: FromPast<Float64Array>;
  /** The argument in the row itself, from the result. */
  restore?(results: Float64Array, at: (periods: number) => Float64Array, constants: Constants): Float64Array;
  excel: FromPast<string>;
  r: FromPast<string>;
}

/** A number from a date and the first date that was fitted. */
interface Elapsed extends Row {
  kind: "elapsed";
  readsDates: true;
  movesAlone: true;
  words: Wording;
  value(date: number, origin: number): number;
  excel(date: string, origin: string): string;
  r(date: string, origin: string): string;
}

/** A category that follows from a number or a date. Each level has a whole number as its key, in their natural order. */
export interface Grouping extends Row {
  kind: "grouping";
  isCategory: true;
  words: Wording;
  key(x: number, constants: Constants): number;
  level(key: number, constants: readonly (number | string)[]): string;
  /** Gives the key. The constants are in a range of cells. */
  excel(x: string, constants: string): string;
  /** Gives the level. */
  r(x: string, constants: Constants): string;
}

/** A category with a level for each value of its argument. */
interface AsLevels extends Row {
  kind: "asLevels";
  isCategory: true;
  words: Wording;
}

/** Yes where its argument is one of some levels, which follow it in place of constants, and else No. */
interface Membership extends Row {
  kind: "membership";
  isCategory: true;
  words: Wording;
}

export type FormulaFunction = Transformation | Running | Past | Elapsed | Grouping | AsLevels | Membership;
