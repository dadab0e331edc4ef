import { closest, distance } from "fastest-levenshtein";

/** The form in which names and levels are compared: case, outer spaces and the kind of space do not matter. */
export const fold = (text: string): string =>
  text
    .normalize("NFC")
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

const LONGEST_QUOTE = 60;

/** The user's text, as a message shows it. */
export const quote = (text: string): string =>
  `"${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}"`;

export const wholeNumber = (value: number): string => value.toLocaleString("en-US");

/** `1 row`, `1,200 rows`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${wholeNumber(count)} ${count === 1 ? noun : plural}`;

/** `a, b and c`, cut short after `most` items. */
export function listed(items: readonly string[], conjunction = "and", most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most), `${wholeNumber(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** What to do about an unknown name: the nearest known one, or the list when none is near. */
export function suggestion(unknown: string, known: readonly string[]): string {
  if (known.length === 0) return "Leave it out.";
  const typed = fold(unknown).slice(0, 200);
  const folded = known.map(fold);
  const nearest = closest(typed, folded);
  return distance(typed, nearest) <= Math.max(2, typed.length / 2)
    ? `Did you mean ${quote(known[folded.indexOf(nearest)])}?`
    : `Use ${listed(known.map(quote), "or")}.`;
}
