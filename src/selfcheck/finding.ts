import type { Omission } from "../workbook/workbook";
import type { Bench } from "./bench";

export interface HostFinding {
  /** Undefined if it could not be tried. */
  holds: boolean | undefined;
  /** What Excel did. It is made only of the scratch sheets' contents. */
  detail: string;
}

/** One assumption about Excel that the add-in rests on. */
export interface HostCheck {
  title: string;
  run(bench: Bench): Promise<HostFinding>;
}

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const isNear = (found: unknown, known: number): boolean =>
  typeof found === "number" && Math.abs(found - known) < 1e-12;

/** A report goes on without what Excel refuses. A check does not. */
export const omitted = (omissions: Omission[]): HostFinding => ({
  holds: false,
  detail: `Excel refused: ${[...new Set(omissions.map(({ what, code }) => `${what} (${code})`))].join(", ")}.`,
});
