/** What a header hints at. A hint only ever picks a default that the pane shows and the analyst can change. */

const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}#]+/gu) ?? [];

/** The last word is the noun: "Store" is a code, and "Store size" is not. */
const endsWithOneOf = (words: string) => (name: string) => words.split(" ").includes(wordsOf(name).at(-1) ?? "");

const hasOneOf = (words: string) => (name: string) => wordsOf(name).some((word) => words.split(" ").includes(word));

export const soundsLikeKey = endsWithOneOf("id no nr number # code key ref");

export const soundsLikeGroup = endsWithOneOf(
  "store shop branch site plant region area zone district state country zip postcode department dept team division " +
    "product sku brand segment channel category class type group grade band firm company customer employee",
);

export const soundsLikeSeason = endsWithOneOf("month quarter qtr weekday season");

export const soundsLikeYear = endsWithOneOf("year yr fy");

export const soundsLikePartOfYear = hasOneOf("quarter qtr month week wk period");

const namesTime = endsWithOneOf("date year yr fy quarter qtr month week wk day period wave time t");

/** "Week" and "Week number", but not "Units per week". */
export const soundsLikeTime = (name: string): boolean =>
  !wordsOf(name).includes("per") && namesTime(soundsLikeKey(name) ? wordsOf(name).slice(0, -1).join(" ") : name);

export const soundsLikeCount = hasOneOf("count claims calls visits complaints defects incidents accidents tickets");

export const soundsLikeName = hasOneOf("name");
