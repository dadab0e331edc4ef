import type { ModelRequest } from "../../advice/request";
import type { Table } from "../../core/data/table";
import { LIMITS } from "../../core/limits";
import { formatOptions } from "../../core/options/format";
import { refuse } from "../../core/refusal";
import type { ReportContext } from "../context";

const LONGEST_LITERAL = 255;

/** Text within a formula. Excel takes 255 characters between quotes, so longer text is joined from pieces. */
function literal(words: string): string {
  const pieces = [""];
  for (const character of words) {
    const escaped = character === '"' ? '""' : character;
    if (pieces[pieces.length - 1].length + escaped.length > LONGEST_LITERAL) pieces.push("");
    pieces[pieces.length - 1] += escaped;
  }
  return pieces.map((piece) => `"${piece}"`).join("&");
}

/** Refuses where the rows are chosen by something that no formula or script can be told. */
export function checkRepeatable({ skipped }: Table): void {
  if (!skipped.some(({ reason }) => reason === "hidden")) return;
  const cause =
    "This report leaves out rows that were filtered, hidden or not selected, and that choice cannot be repeated here.";
  refuse("filtered", cause, "Copy the visible rows to a new sheet and run the report on that.");
}

/** The data as an argument of a formula. */
export function referenceOf(table: Table, { reference }: ReportContext): string {
  checkRepeatable(table);
  if (reference !== undefined && table.layout.hasHeader) return reference;
  return refuse(
    "no-reference",
    "A formula needs the data in one range under a row of headers.",
    "Put the columns side by side, each with its name.",
  );
}

/** `=OLS.TABLE("y ~ x", Data!A1:B9, "se=HC3")`. `between` are the arguments before the options, as they are typed. */
export function functionCall(name: string, request: ModelRequest, reference: string, between: string[] = []): string {
  const options = formatOptions(request.options);
  const last = options ? [...between, literal(options)] : between.filter(Boolean);
  const call = `=OLS.${name}(${[literal(request.formula), reference, ...last].join(", ")})`;
  if (call.length <= LIMITS.formulaLength) return call;
  return refuse("limit", "The model is too long for a formula in Excel.", "Shorten the headers, or use fewer columns.");
}
