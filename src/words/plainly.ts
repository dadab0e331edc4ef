// The core words its messages for someone who types options into a cell. The pane and the report have no such place.
import { MODEL_NAMES } from "../core/options/names";
import { OPTION_NAMES, type OptionName } from "../core/options/options";
import type { Problem } from "../core/refusal";
import { GUIDES } from "../guides";

function modelChoice(value: string): string {
  const name = MODEL_NAMES.find((known) => known === value);
  return name ? `the model “${GUIDES[name].label}”` : "another model";
}

const limit = (side: string) => (value: string) => `the ${side} limit ${value}`;

/** The options that a control of the pane sets, as the pane speaks of them. */
const CONTROLS: Partial<Record<OptionName, (value: string) => string>> = {
  model: modelChoice,
  se: (kind) => `${kind === "HAC" ? "Newey-West" : kind} standard errors`,
  cluster: () => "clustering",
  lags: (count) => `a carry-over of ${count} periods`,
  lower: limit("lower"),
  upper: limit("upper"),
  exposure: () => "the model's settings",
  event: (level) => `the event ${level}`,
};

/** The user's own text, which is in quotes and stays as it is, or an option with its value. */
const OPTION = new RegExp(String.raw`"[^"]*"|\b(${OPTION_NAMES.join("|")})=(-?\w+(?:\.\d+)?)?`, "g");

const optionsIn = (text: string) => [...text.matchAll(OPTION)].flatMap(([, name]) => (name as OptionName) ?? []);

/** A message with each option in words. */
export const plainly = (text: string): string =>
  text.replace(OPTION, (whole, name: OptionName | undefined, value = "") =>
    name ? (CONTROLS[name]?.(value) ?? `the setting “${name}” ${value}`).trim() : whole,
  );

/** What to do, up to the clause that first offers an option for which the pane has no control. */
export function plainCure({ cure }: Problem): string {
  const clauses = cure.split(/(?=, (?:or|as in) )|(?<=\.)(?= )/);
  const end = clauses.findIndex((clause) => optionsIn(clause).some((name) => !CONTROLS[name]));
  return plainly(
    end < 0
      ? cure
      : clauses
          .slice(0, end)
          .join("")
          .replace(/(?<=[^.])$/, "."),
  );
}

export const plainProblem = (problem: Problem): string => `${plainly(problem.cause)} ${plainCure(problem)}`.trim();
