import type { Options } from "../../core/options/options";
import type { Aim } from "../request";

/** What is left to the search. */
export interface SearchTask {
  /** As the analyst has it, with no `.`. Only an outcome that is a bare column is ever logged. */
  formula: string;
  /** With `categories` and the options for errors. They hold a `model` only if the analyst chose one. */
  options: Options;
  aim: Aim;
  /** Drivers whose shape is open, and which may become the exposure. Never one that a gap or a change is about. */
  open: string[];
  /** Drivers that were not ticked by hand, and so may be left off a shortlist. */
  optional: string[];
  /** The `keyOf` each decision that the analyst has undone. */
  declined: string[];
}
