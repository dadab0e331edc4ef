import { type Draft, EMPTY_DRAFT } from "../../advice/draft/draft";
import type { Options } from "../../core/options/options";
import type { Attempt, Problem } from "../../core/refusal";
import type { Preview } from "../../report/results";
import type { TrustLine } from "../../words/checks/trust-line";
import type { Source, WrittenSheet } from "../../workbook/workbook";
import type { DataProfile } from "../engine/dataset";
import type { SavedModel } from "../saved/format";

export const STEPS = ["Data", "Question", "Refine", "Preview", "Report"] as const;
export type Step = (typeof STEPS)[number];

export const PAGES = ["Wizard", "Saved models", "Functions", "Help"] as const;
export type PanePage = (typeof PAGES)[number];

/** The table that the wizard is working on. Its cells are in the worker. */
export interface Data {
  source: Source;
  includesHidden: boolean;
  uses1904Dates: boolean;
}

/** How to go on from a problem: where its cell is, and how to try again with the analyst's answer. */
export interface Recovery {
  sheetId?: string;
  retry(answer?: Options): unknown;
  /** Ways on that are no answer about the data. */
  ways?: { label: string; act(): unknown }[];
}

export interface Written {
  model: SavedModel;
  sentences: string[];
  trust: TrustLine[];
}

export interface State {
  page: PanePage;
  step: Step;
  data?: Data;
  profile?: Attempt<DataProfile>;
  draft: Draft;
  preview?: Attempt<Preview>;
  /** The profile or the preview is behind the draft. */
  isUpdating: boolean;
  /** What the analyst is waiting for. */
  task?: string;
  /** Why the last task failed. */
  failure?: { problem: Problem; recovery?: Recovery };
  /** Sheets that the last task added, other than a report. */
  added?: WrittenSheet[];
  /** The report of the draft as it stands. */
  written?: Written;
}

export const FIRST_STATE: State = { page: "Wizard", step: "Data", draft: EMPTY_DRAFT, isUpdating: false };

/** The options with the workbook's date system, which is a fact and not a choice. */
export const withDateSystem = (options: Options, { uses1904Dates }: Pick<Data, "uses1904Dates">): Options => {
  const dates = [
    ...(options.dates ?? []).filter((rule) => rule !== "1904"),
    ...(uses1904Dates ? ["1904" as const] : []),
  ];
  return dates.length > 0 ? { ...options, dates } : options;
};
