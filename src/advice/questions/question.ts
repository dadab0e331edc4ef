import type { Options } from "../../core/options/options";
import type { Draft, Edit } from "../draft/draft";
import type { TableProfile } from "../profile";
import type { Goal } from "../request";

interface Asked<T> {
  label: string;
  hint?: string;
  value: T | undefined;
  /** What the analyst is told while there is no value. Without it the field may stay empty. */
  missing?: string;
  /** Why the value will not do. */
  fault?: string;
}

export interface ChoiceField extends Asked<string> {
  kind: "choice";
  options: string[];
  set(value: string): Edit;
}

/** A date is its serial number. */
export interface AmountField extends Asked<number> {
  kind: "number" | "date";
  set(value: number | undefined): Edit;
}

export interface TicksField extends Asked<string[]> {
  kind: "ticks";
  options: string[];
  set(value: string[]): Edit;
}

/** Something to know. */
interface Note {
  kind: "note";
  text: string;
}

/** One thing that the wizard asks. The pane draws it by its kind alone. */
export type Field = ChoiceField | AmountField | TicksField | Note;

/** A starting point of the wizard. */
export interface WizardQuestion<Given extends Goal = Goal> {
  label: string;
  /** Above the outcome, above the question's own fields, and above the drivers. */
  headings: { outcome: string; own?: string; drivers: string };
  hint?: string;
  /** Accuracy on new rows is all that counts. */
  isForPrediction?: true;
  /** It finds its own model, with a level for each unit, a trend, seasons and carry-over, and needs no driver. */
  looksAhead?: true;
  /** In place of the model and the standard errors that the wizard would choose, and of all its decisions. */
  options?(draft: Draft, profile: TableProfile): Options | undefined;
  /** Fills in the likelier answers, once there is enough to go by. */
  begin?(draft: Draft, profile: TableProfile): Draft;
  /** What it asks beyond the outcome and the drivers, given the answers so far. */
  fields(draft: Draft, profile: TableProfile): Field[];
  /** Undefined while a field is missing. */
  goal(draft: Draft, profile: TableProfile): Given | undefined;
  /** The answers that give this goal again. */
  roles(goal: Given): Draft["roles"];
}

export const EXPLAINING = { outcome: "What do you want to explain?", drivers: "What might drive it?" };
export const COMPARING = { ...EXPLAINING, drivers: "What should be held equal?" };
