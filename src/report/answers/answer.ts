import type { Goal } from "../../advice/request";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import type { SheetPlan } from "../../plan/plan";
import type { ReportContext } from "../../sheet/context";
import type { AnswerPage } from "../../sheet/layout/answer-sheet";
import type { Page } from "../../sheet/layout/page";
import type { Workings } from "../../sheet/layout/workings";
import type { Expectation } from "../../sheet/lists/columns";

/** A titled section of the details. */
export type ReportSection = [title: string, write: (page: Page, analysis: Analysis, context: ReportContext) => void];

/** All that a report owes to the question that the analyst started from. */
export interface GoalAnswer {
  /** The title of both sheets: `What drives Sales?` */
  question: string;
  /** What the report says first, and the drivers that this deals with. A refusal is told in its place. */
  opening(): { sentences: string[]; covers: Driver[] };
  /**
   * The first sheet. What its chart plots and its formulas need goes into `workings`. `sentences` are all that the
   * report says, the opening first. If it refuses, the sheet has the first of those alone.
   */
  page(workings: Workings, sentences: string[]): AnswerPage;
  /** Columns that are expected to have no effect of their own, which then goes unsaid. */
  withoutFigure?: string[];
  /** The figures behind the answer, which on the details sheet come straight after "What this says". */
  section?(): ReportSection | undefined;
  /** A sheet of rows that is part of the answer. */
  list?(): SheetPlan | undefined;
  /** What rows are set against in lists, where that is not the model's own prediction. */
  expectation?(): Expectation | undefined;
  /** The checks that have no bearing on the answer, and so stay on the details sheet. */
  ignores?: string[];
}

export type GoalOfKind<Kind extends Goal["kind"]> = Extract<Goal, { kind: Kind }>;
