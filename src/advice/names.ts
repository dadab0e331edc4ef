/** What a header hints at. A hint only ever picks a default that the pane shows and the analyst can change. */

const wordsOf = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}#]+/gu) ?? [];

const hasOneOf = (words: string) => (name: string) => wordsOf(name).some((word) => words.split(" ").includes(word));

/** The last word is the noun: "Store" is a code, and "Store size" is not. Nor is "Revenue per store". */
const endsWithOneOf = (words: string) => (name: string) =>
  !hasOneOf("per by")(name) && words.split(" ").includes(wordsOf(name).at(-1) ?? "");

const withoutLastWord = (name: string): string => wordsOf(name).slice(0, -1).join(" ");

export const soundsLikeKey = endsWithOneOf("id no nr number # code key ref");

const namesThing = endsWithOneOf(
  "store shop branch site plant region zone district state country zip postcode department dept team division " +
    "product sku brand segment channel category class type group grade band firm company customer employee " +
    "account acct invoice policy member client supplier machine",
);

/** "Store", "Area code" and "Store number", but not "Age of store", nor "Staff number", which may be how many there are. */
export function soundsLikeLabel(name: string): boolean {
  if (hasOneOf("of")(name)) return false;
  return endsWithOneOf("number")(name) ? namesThing(withoutLastWord(name)) : soundsLikeKey(name) || namesThing(name);
}

export const soundsLikeSeason = endsWithOneOf("month quarter qtr weekday season");

export const soundsLikeYear = endsWithOneOf("year yr fy");

export const soundsLikePartOfYear = hasOneOf("quarter qtr month week wk period");

const namesTime = endsWithOneOf("date year yr fy quarter qtr month week wk day period wave time t");

/** "Week" and "Week number". */
export const soundsLikeTime = (name: string): boolean => namesTime(soundsLikeKey(name) ? withoutLastWord(name) : name);

export const soundsLikeCount = hasOneOf("count claims calls visits complaints defects incidents accidents tickets");

export const soundsLikePrice = endsWithOneOf("price prices fare fee tariff");

export const soundsLikeName = hasOneOf("name");
