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

/** For a sheet that is not meant to stay as it is. The random part makes it ours alone. */
export const passingName = (kind: "unfinished" | "scratch"): string => `OLS ${kind} ${crypto.randomUUID().slice(0, 8)}`;

export const isPassingName = (name: string): boolean => /^OLS (unfinished|scratch) [0-9a-f]{8}$/.test(name);
