import { BASELINE } from "../../excel/environment";
import type { LANGUAGES } from "./language";

/** How a batch goes wrong: it fails `before` any action, `midway`, or `after` the last; or it is `never` answered. */
type Fault = "before" | "midway" | "after" | "never";

/** The ways in which builds of Excel, and moments in one, differ. */
export interface Switches {
  /** What an empty cell becomes in a function's argument. */
  blanks: null | "" | 0;
  editingCell: boolean;
  protectedStructure: boolean;
  readOnly: boolean;
  uses1904Dates: boolean;
  language: keyof typeof LANGUAGES;
  /** A formula shows 0, and the grid does not hear of it, until its sheet is calculated. */
  manualCalculation: boolean;
  theme?: "light" | "dark";
  /** Whether the page starts hidden, loaded only to calculate formulas. */
  startsHidden: boolean;
  /** The newest version of each requirement set. */
  sets: Record<string, string>;
  /** For each request, response and function call, in bytes. */
  payloadLimit: number;
  /** How much longer each batch takes, as over a slow network. */
  syncDelayMs: number;
  /** Asked before each batch, with its number since the counters were reset, from 1. */
  failSync?: (sync: number) => Fault | undefined;
  /** Sees each member as it is used (`Range.Formulas`). It may change the arguments, or throw. */
  onMember?: (member: string, values: unknown[]) => void;
}

export const harshestExcel = (): Switches => ({
  blanks: 0,
  editingCell: false,
  protectedStructure: false,
  readOnly: false,
  uses1904Dates: false,
  language: "en-US",
  manualCalculation: false,
  startsHidden: false,
  sets: { ...BASELINE, DelayForCellEdit: "1.1" },
  payloadLimit: 5_000_000,
  syncDelayMs: 0,
});

export const byteLength = (json: string): number =>
  // Most bodies are ASCII, and encoding each would add a megabyte of garbage to the memory that the benchmark measures.
  /[^ -~]/.test(json) ? new TextEncoder().encode(json).length : json.length;
