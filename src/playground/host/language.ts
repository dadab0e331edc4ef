/** What differs with Excel's language and region. */
export interface Language {
  listSeparator: string;
  /** Errors, functions and parts of tables, by their English names. */
  words: Record<string, string>;
}

export const LANGUAGES = {
  "en-US": { listSeparator: ",", words: {} },
  "de-DE": {
    listSeparator: ";",
    words: {
      "#N/A": "#NV",
      "#VALUE!": "#WERT!",
      "#REF!": "#BEZUG!",
      "#NUM!": "#ZAHL!",
      "#BUSY!": "#BELEGT!",
      "#All": "#Alle",
      "#Headers": "#Kopfzeilen",
      "#Data": "#Daten",
      IF: "WENN",
    },
  },
} satisfies Record<string, Language>;

export const translated = (word: string, { words }: Language): string => words[word] ?? word;

/** A formula as the user would type it. Text and the names of sheets stay as they are. */
export const localFormula = (formula: string, language: Language): string =>
  formula.replace(/"[^"]*"|'[^']*'|#\w+|[A-Z]+(?=\()|,/g, (part) =>
    part === "," ? language.listSeparator : translated(part, language),
  );
