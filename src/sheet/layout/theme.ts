import type { Style } from "../../plan/plan";

export const COLORS = {
  accent: "#1B5A96",
  tint: "#EAF1F8",
  pale: "#D3E2F2",
  light: "#9DBFE0",
  fall: "#C8652B",
  ink: "#1F2933",
  muted: "#5A6673",
  faint: "#9AA5B1",
  rule: "#D5DBE1",
  input: "#FFF9E5",
  fine: "#1E7145",
  look: "#9A5B00",
  problem: "#B3261E",
} as const;

export const BODY = { fontSize: 10, color: COLORS.ink, wrap: true, verticalAlign: "center" } satisfies Style;

export const STYLES = {
  title: { fontSize: 18, bold: true, color: COLORS.accent },
  section: { fontSize: 13, bold: true, color: COLORS.accent, bottomBorder: COLORS.accent },
  subheading: { bold: true },
  headline: { fontSize: 11, bold: true, fill: COLORS.tint },
  lead: { fontSize: 12, bold: true },
  keyFigure: {
    fontSize: 18,
    bold: true,
    color: COLORS.accent,
    fill: COLORS.tint,
    align: "center",
    verticalAlign: "bottom",
  },
  keyLabel: { fontSize: 9, color: COLORS.muted, fill: COLORS.tint, align: "center", verticalAlign: "top" },
  sentence: { fontSize: 11 },
  note: { fontSize: 9, color: COLORS.muted, verticalAlign: "top" },
  muted: { color: COLORS.muted },
  header: { bold: true, fill: COLORS.tint },
  ruled: { bottomBorder: COLORS.rule },
  right: { align: "right" },
  input: { fill: COLORS.input, bottomBorder: COLORS.rule, align: "right" },
  code: { fontSize: 9, fill: COLORS.tint },
  link: { color: COLORS.accent, align: "right" },
} satisfies Record<string, Style>;
