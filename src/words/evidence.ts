import type { Evidence } from "../findings/evidence";

/** A verdict as any table shows it. */
export const EVIDENCE_LABELS: Record<Evidence, string> = {
  clear: "Clear",
  together: "Judged together",
  weak: "Could be chance",
  none: "Not clear",
  untested: "",
};

const MEANINGS: Partial<Record<Evidence, string>> = {
  clear: "its interval leaves out zero, and the number of drivers does not explain that.",
  together: "its driver is clear as a whole, or with those that it overlaps, though this row alone need not be.",
  weak: "its interval leaves out zero, as one among so many can by chance.",
};

/** What the verdicts among these rows mean. */
export const evidenceKey = (rows: { evidence: Evidence }[]): string[] =>
  Object.entries(MEANINGS)
    .filter(([verdict]) => rows.some(({ evidence }) => evidence === verdict))
    .map(([verdict, meaning]) => `“${EVIDENCE_LABELS[verdict as Evidence]}”: ${meaning}`);
