// Slips in typing names, choices and options.
import { packCells } from "../../../core/data/cells";
import { meantAsOptions } from "../../../core/settings/parse";
import { quote } from "../../../core/text";
import { isEmptyCell, isOneCell, loneMark } from "../arguments";
import { addressOf, type TypedCall, inQuotes, isToBlame, shown, type Slip, takesData } from "./call";

/** The call with options moved from another argument's place to their own, ahead of any that are there. */
function withOptions(call: TypedCall, options: string, parameter: string, rest = ""): string {
  const others = parameter !== "options" && loneMark(call.args[call.parameters.length - 1]);
  const all = typeof others === "string" ? `${options}; ${others}` : options;
  return shown(call, { [parameter]: rest, options: inQuotes(all) });
}

/** How statistics packages name their standard errors, whether or not this one has that kind. */
const KIND_OF_ERROR = /^(HA?C|CR)\d$/;

/** Without quotes, HC1, R2 and Q4 are cells. One that is empty would pass for an argument left out. */
export const wordReadAsCell: Slip = async ({ at, parameter, cells }, call) => {
  const word = isOneCell(cells) && !takesData(parameter) && addressOf(cells);
  if (!word || !(isEmptyCell(cells) || (await isToBlame(call.args.with(at, undefined), call)))) return undefined;
  const fits = !(await call.problemWith(call.args.with(at, packCells([[word]]))));
  if (!fits && !KIND_OF_ERROR.test(word)) return undefined;
  const options = !fits && meantAsOptions(word);
  const typed = options ? withOptions(call, options, parameter) : shown(call, { [parameter]: inQuotes(word) });
  return `Put ${word} in quotes: without them, Excel reads it as the cell ${word}. Write ${typed}.`;
};

const EXAMPLES: Record<string, string> = { type: "CLUSTER", interval: "prediction", name: "rmse", options: "se=HC1" };

/** Any other word without quotes reaches a function as #NAME?, and its spelling is lost. */
export const errorAsArgument: Slip = ({ parameter, cells }, call) => {
  const mark = loneMark(cells);
  if (typeof mark !== "object") return undefined;
  if (mark.error !== "#NAME?") {
    const cure = "Select its cells again, or mend the formula that gives it.";
    return `The argument ${parameter} is itself the error ${mark.error}. ${cure}`;
  }
  const cause = `Excel does not know the word typed for ${parameter} (#NAME?).`;
  if (takesData(parameter))
    return `${cause} Select the cells, or check the table's name. Columns are named inside a formula in quotes, as in "Sales ~ Price".`;
  return `${cause} Put it in double quotes, as in ${shown(call, { [parameter]: inQuotes(EXAMPLES[parameter] ?? "Price") })}.`;
};

export const linestSwitch: Slip = (given, call) => {
  if (given.at < 2 || typeof loneMark(given.cells) !== "boolean") return undefined;
  const cause = `OLS.${call.name} takes no TRUE or FALSE for ${given.parameter}, as LINEST does.`;
  const typed = shown({ ...call, args: call.args.slice(0, 2) }, { options: '"intercept=no"' });
  return `${cause} Leave it out, or for a model without an intercept write ${typed}.`;
};

export const misplacedOptions: Slip = async ({ at, parameter, cells }, call) => {
  const text = loneMark(cells);
  if (typeof text !== "string" || parameter === "options") return undefined;
  const [, formula, tail] = /^(.*~.*?)[;,](.*=.*)$/.exec(text) ?? [];
  const options = meantAsOptions(tail?.trim() ?? text);
  if (!options || !(await isToBlame(call.args.with(at, undefined), call))) return undefined;
  return formula
    ? `Options are an argument of their own. Write ${withOptions(call, options, parameter, inQuotes(formula))}.`
    : `${quote(text)} is in the place of ${parameter}, but options come last. Write ${withOptions(call, options, parameter)}.`;
};
