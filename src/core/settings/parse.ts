import { mergeOptions } from "../options/merge";
import { MODEL_NAMES, SE_NAMES } from "../options/names";
import { OPTION_NAMES, type OptionName, type Options, OPTIONS } from "../options/options";
import { splitOutsideBrackets } from "../options/quoting";
import { attempt, refuse } from "../refusal";
import { fold, quote, suggestion } from "../text";

export type OptionPair = [name: string, value: string];

const optionNamed = (name: string): OptionName | undefined => OPTION_NAMES.find((known) => known === fold(name));

/** `se=HC1` for `HC1`: the models and the kinds of standard error are often typed without their option's name. */
function withItsName(value: string): string | undefined {
  const isAmong = (choices: readonly string[]) => choices.some((choice) => fold(choice) === fold(value));
  const name = isAmong(MODEL_NAMES) ? "model" : isAmong([...SE_NAMES, "robust"]) && "se";
  return name ? `${name}=${value.trim()}` : undefined;
}

/** The options that text amounts to, if it was meant as options. */
export const meantAsOptions = (text: string): string | undefined =>
  text.includes("=") && !attempt(() => parseOptions(text)).problem ? text : withItsName(text);

/** What to type when a word is in the wrong half of `name=value`. */
function rightPlaceOf(word: string): string | undefined {
  const named = withItsName(word);
  if (named) return `Write "${named}".`;
  const option = optionNamed(word) ?? optionNamed(word.trim().replace(/ed$/i, ""));
  return option && OPTIONS[option].names && `Write "${option}=" and the name of a column, as in "${option}=Store".`;
}

/** Splits `se=HC1; level=0.9` into names and values. */
export function optionPairs(text: string): OptionPair[] {
  return splitOutsideBrackets(text, ";\n")
    .filter((part) => part.trim() !== "")
    .map((part) => {
      const [name, ...rest] = splitOutsideBrackets(part, "=");
      const cure = 'Write options as name=value with semicolons between them, as in "se=HC1; level=0.9".';
      if (rest.length === 0)
        refuse("option-syntax", `${quote(part.trim())} is not an option.`, rightPlaceOf(part) ?? cure);
      const next =
        rest.length > 1 &&
        optionNamed(
          rest[0]
            .split(/[,\s]+/)
            .filter(Boolean)
            .at(-1) ?? "",
        );
      if (next) refuse("option-syntax", `A semicolon is missing before ${next} in ${quote(part.trim())}.`, cure);
      return [name, rest.join("=")];
    });
}

/** `method=` otherwise chooses a search, and leaves the fit alone. */
const SYNONYMS: Record<string, OptionPair | undefined> = {
  "method=twostep": ["twostep", "yes"],
  "method=ml": ["twostep", "no"],
};

const asInTable = (pair: OptionPair): OptionPair => SYNONYMS[pair.map(fold).join("=")] ?? pair;

export function parseOptions(given: string | OptionPair[]): Options {
  let options: Options = {};
  for (const [typed, text] of (typeof given === "string" ? optionPairs(given) : given).map(asInTable)) {
    const name =
      optionNamed(typed) ??
      refuse(
        "option-name",
        `There is no option called ${quote(typed.trim())}.`,
        rightPlaceOf(typed) ?? suggestion(typed, OPTION_NAMES),
      );
    const value = OPTIONS[name].syntax.read(text.trim(), {
      option: name,
      reject: (part, cure) =>
        refuse("option-value", `The option ${name} cannot be ${quote(part)}.`, rightPlaceOf(part) ?? cure),
    });
    if (!Array.isArray(value) && options[name] !== undefined && options[name] !== value) {
      refuse("option-repeated", `The option ${name} is given twice, with different values.`, "Keep one of them.");
    }
    options = mergeOptions(options, { [name]: value });
  }
  return options;
}
