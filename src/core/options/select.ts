import { OPTION_NAMES, type OptionName, type OptionRow, OPTIONS, type Options, type Stage } from "./options";
import type { Assignment } from "./syntax";

/** The options that are given, in the table's order: not undefined, and not an empty list. */
export const givenOptions = (options: Options): OptionName[] =>
  OPTION_NAMES.filter((name) => {
    const value = options[name];
    return Array.isArray(value) ? value.length > 0 : value !== undefined;
  });

/** The given options that pass a test. */
export const optionsWhere = (options: Options, test: (name: OptionName) => boolean = () => true): Options =>
  Object.fromEntries(
    givenOptions(options)
      .filter(test)
      .map((name) => [name, options[name]]),
  );

export const optionsAt = (options: Options, ...stages: Stage[]): Options =>
  optionsWhere(options, (name) => stages.includes(OPTIONS[name].stage));

/** Each column that an option puts to a use of its own, as the user wrote it, with that option's row of the table. */
export const namedColumns = (options: Options): (OptionRow & { column: string })[] =>
  givenOptions(options)
    .filter((name) => OPTIONS[name].names)
    .flatMap((name) =>
      ([options[name]].flat() as (string | Assignment)[]).map((item) => ({
        ...OPTIONS[name],
        column: typeof item === "string" ? item : item.column,
      })),
    );
