const LONGEST_NAME = 31;

/** At most `length` UTF-16 units, without splitting a pair or ending in what a name cannot end in. */
const cut = (name: string, length: number) =>
  name
    .slice(0, length)
    .replace(/[\ud800-\udbff]$/, "")
    .replace(/['\s]+$/, "");

/** For each wanted name, the nearest that Excel accepts and that is not taken, ignoring case: `Sales`, `Sales (2)`. */
export function freeSheetNames(wanted: string[], taken: string[]): string[] {
  const used = new Set([...taken, "History"].map((name) => name.toLowerCase()));
  return wanted.map((text) => {
    const legal = text.replace(/[\\/?*:[\]\p{Cc}\s]+/gu, " ").replace(/^['\s]+/, "") || "Report";
    for (let copy = 1; ; copy++) {
      const suffix = copy === 1 ? "" : ` (${copy})`;
      const name = cut(legal, LONGEST_NAME - suffix.length) + suffix;
      if (used.has(name.toLowerCase())) continue;
      used.add(name.toLowerCase());
      return name;
    }
  });
}
