import type { Options } from "../core/options/options";

/** One of the analyst's own F-tests. Variables are column names, and terms are the names in the coefficient table. */
export type OwnTest =
  | { kind: "joint"; variables: string[] }
  | { kind: "equal"; terms: [string, string]; variables: string[] }
  | { kind: "groups"; variable: string }
  | { kind: "evenlySpaced"; variable: string };

/** The time before a change: one level of the period, or all that is below the edge where `bin()` splits it. */
export type Before = { level: string } | { start: number };

/** A change that reached the units of a panel at different times. */
export interface Rollout {
  unit: string;
  time: string;
  /** It says whether each row has the change or, where there is no `notYet`, when its unit got it. */
  column: string;
  notYet?: string;
}

/** The question that the analyst started from, which decides what the report says first. */
export type Goal =
  | { kind: "drivers" }
  | { kind: "gap"; group: string }
  | { kind: "predict" }
  | { kind: "spending"; channels: string[] }
  /** There may be no control group, or no time before. A rollout stands in for both. */
  | { kind: "change"; group?: string; control?: string; period?: string; before?: Before; rollout?: Rollout }
  /** Without `periods` it goes as far as suits the data. The periods are added up unless it `isAveraged`. */
  | { kind: "forecast"; periods?: number; isAveraged?: boolean };

export type GoalOf<Kind extends Goal["kind"]> = Extract<Goal, { kind: Kind }>;

export const rolloutOf = (goal: Goal): Rollout | undefined => (goal.kind === "change" ? goal.rollout : undefined);

export const SKIP_REASONS = [
  /** It cannot be read until a question is answered. No report is made meanwhile. */
  "doubt",
  /** It has such a doubt, and the analyst chose to do without it. */
  "unanswered",
  "empty",
  /** One mark and blanks, which may mean yes and no. */
  "ticks",
  "constant",
  "identifier",
  "gaps",
  "manyLevels",
  /** What the rows of a panel are repeated for. */
  "unit",
  /** It says again what the question's own columns say. */
  "repeats",
  /** It was left off the shortlist. */
  "weak",
] as const;

export type SkipReason = (typeof SKIP_REASONS)[number];

/** A column that "Tick all that suit" left out. */
export interface SkippedColumn {
  name: string;
  reason: SkipReason;
  /** The columns that it repeats. */
  of?: string[];
}

/** Something that the wizard did by itself. */
export interface DecisionNote {
  /** With the column that it is about, if any, it tells one decision from another. */
  kind: string;
  subject?: string;
  /** The column that it holds equal level by level, which is then no driver to report on. */
  holds?: string;
  /** What it does and why, in a line. */
  says: string;
}

/** To `explain` takes only what the evidence is strong for. To `predict` keeps every row and chooses for accuracy. */
export const AIMS = ["explain", "predict"] as const;
export type Aim = (typeof AIMS)[number];

/** What a finished model owes to a search: enough to repeat it on other rows. */
export interface SearchRecord {
  aim: Aim;
  /** The drivers whose shapes it chose. */
  shaped: string[];
  /** Those from which it drew a shortlist, if it did. */
  candidates: string[];
  /** Columns of numbers that it read as labels. */
  categories: string[];
}

/** A model, as plain data. */
export interface ModelRequest {
  formula: string;
  options: Options;
}

export interface ReportRequest extends ModelRequest {
  goal: Goal;
  tests: OwnTest[];
  /** The column that names a row to a reader. */
  identifier?: string;
  skipped?: SkippedColumn[];
  decisions?: DecisionNote[];
  /** What a validation must repeat. */
  search?: SearchRecord;
  extras: {
    /** A sheet with a line for each row of the data, forecasts included. */
    byRow?: boolean;
    /** A sheet with the model fitted for each level of this column. */
    byGroup?: string;
    /** `=OLS.` formulas in place of values. */
    live?: boolean;
  };
}

/** A change to the model that answers a check. */
export interface Remedy {
  label: string;
  request: ModelRequest;
}
