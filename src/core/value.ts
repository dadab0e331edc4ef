/** A number that does not exist, and why. A cell shows it as #N/A with the reason. */
export interface Missing {
  reason: string;
}

export type Value = number | Missing;

export const exists = (value: Value | undefined): value is number => typeof value === "number";

export const orMissing = (value: number, reason: string): Value => (Number.isFinite(value) ? value : { reason });
