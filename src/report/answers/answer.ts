import type { Goal } from "../../advice/request";
import type { Analysis } from "../../findings/analysis";
import type { Driver } from "../../findings/drivers";
import type { ReportContext } from "../../sheet/context";
import type { Page } from "../../sheet/layout/page";

/** A titled section of the report's sheet. */
export type ReportSection = [title: string, write: (page: Page, analysis: Analysis, context: ReportContext) => void];

/** All that a report owes to the question that the analyst started from. */
export interface GoalAnswer {
  title: string;
  /** What the report says first, and the drivers that this deals with. A refusal is told in its place. */
  opening(): { sentences: string[]; covers: Driver[] };
  /** Columns that are expected to have no effect of their own, which then goes unsaid. */
  withoutFigure?: string[];
  /** The figures behind the answer, which come straight after "What this says". */
  section?: ReportSection;
  /** The column whose groups "Unusual rows" allows for. */
  gapBy?: string;
  /** It has more to list than its section holds. */
  needsSheetByRow?: boolean;
}

export type GoalOfKind<Kind extends Goal["kind"]> = Extract<Goal, { kind: Kind }>;
