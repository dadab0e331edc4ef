// Brackets protect a name or a level that holds punctuation, and `]]` stands for a `]` inside them.

const BARE_NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_.]*$/u;

export const bracketed = (text: string): string => `[${text.replaceAll("]", "]]")}]`;

/** A name as a formula or a hypothesis must spell it. */
export const quoteName = (name: string): string => (BARE_NAME.test(name) ? name : bracketed(name));

/** Matches a bracketed name. */
export const BRACKETED = /\[(?:[^\]]|\]\])*\]/;

const WHOLLY_BRACKETED = new RegExp(`^${BRACKETED.source}$`);

/** The text less outer spaces, and less its brackets if it is one bracketed name. */
export function unquoted(text: string): string {
  const trimmed = text.trim();
  return WHOLLY_BRACKETED.test(trimmed) ? trimmed.slice(1, -1).replaceAll("]]", "]") : trimmed;
}

const PROTECTED_OR_CHARACTER = new RegExp(`${BRACKETED.source}|\\([^();]*\\)|[^]`, "g");

/** Splits at any of the separators, except inside brackets or parentheses. */
export function splitOutsideBrackets(text: string, separators: string): string[] {
  const parts = [""];
  for (const [piece] of text.matchAll(PROTECTED_OR_CHARACTER)) {
    if (piece.length === 1 && separators.includes(piece)) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts;
}
