// A slip in typing a call is refused for what follows from it, or not at all. This finds the slip itself.
import type { TypedCall, Slip } from "./call";
import { cellForRange, columnOutsideX, emptyColumn, nameWithoutHeaders, rangeForText } from "./range-slips";
import { errorAsArgument, linestSwitch, misplacedOptions, wordReadAsCell } from "./text-slips";

/** In the order in which they are looked for. All but the first are fair in a call that works: TRUE can be a level. */
const SLIPS: Slip[] = [
  wordReadAsCell,
  errorAsArgument,
  linestSwitch,
  misplacedOptions,
  cellForRange,
  rangeForText,
  emptyColumn,
  nameWithoutHeaders,
  columnOutsideX,
];

/** What is wrong and what to type; undefined if the call shows no slip. */
export async function slipIn(call: TypedCall): Promise<string | undefined> {
  for (const slip of call.problem ? SLIPS : [wordReadAsCell]) {
    for (const [at, cells] of call.args.entries()) {
      const message = cells && (await slip({ at, parameter: call.parameters[at], cells }, call));
      if (message) return message;
    }
  }
  return undefined;
}
