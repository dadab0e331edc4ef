import { givenOptions } from "./merge";
import type { Options } from "./options";
import { OPTION_NAMES, SYNTAX, type Syntax } from "./syntax";

/** The text that `parseOptions` reads back as the same options, in a fixed order. */
export function formatOptions(options: Options): string {
  const given = givenOptions(options);
  return OPTION_NAMES.filter((name) => given.includes(name))
    .map((name) => `${name}=${(SYNTAX[name] as Syntax<unknown>).write(options[name])}`)
    .join("; ");
}
