import type { SheetPlan } from "../../plan/plan";

type StyledArea = SheetPlan["styles"][number];

function joinAlong(styles: StyledArea[], start: "row" | "column", size: "rows" | "columns"): StyledArea[] {
  const open = new Map<string, StyledArea>();
  const joined: StyledArea[] = [];
  for (const { area, style } of styles) {
    const key = JSON.stringify([style, { ...area, [start]: 0, [size]: 0 }]);
    const last = open.get(key)?.area;
    // A border is drawn at the edge of its area, so rows that each have one stay apart.
    const staysApart = start === "row" && (style.bottomBorder ?? style.topBorder) !== undefined;
    if (last && !staysApart && last[start] + last[size] === area[start]) last[size] += area[size];
    else open.set(key, joined[joined.push({ area: { ...area }, style }) - 1]);
  }
  return joined;
}

/** Joins neighbours of one style into rectangles, since each area costs calls to Excel. They come in reading order. */
export const joinAreas = (styles: StyledArea[]): StyledArea[] =>
  joinAlong(joinAlong(styles, "column", "columns"), "row", "rows");
