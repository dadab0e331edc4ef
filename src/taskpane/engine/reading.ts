import type { DataOptions, Options } from "../../core/options/options";
import { optionsAt } from "../../core/options/select";

/** How cells become a table. */
export interface TableReading {
  options: DataOptions;
  includesHidden: boolean;
}

export const readingOf = (options: Options, includesHidden: boolean): TableReading => ({
  options: optionsAt(options, "reading"),
  includesHidden,
});
