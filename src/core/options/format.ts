import { OPTIONS, type Options } from "./options";
import { givenOptions } from "./select";

/** The text that `parseOptions` reads back as the same options, in a fixed order. */
export const formatOptions = (options: Options): string =>
  givenOptions(options)
    .map((name) => `${name}=${OPTIONS[name].syntax.write(options[name])}`)
    .join("; ");
