// The core words its messages for someone who types options into a cell. The pane and the report have no such place,
// so every cause, cure, reason and note of the core's passes through here on its way to them.
import { MODEL_NAMES } from "../core/options/names";
import { OPTION_NAMES, type OptionName } from "../core/options/options";
import type { Problem } from "../core/refusal";
import { GUIDES } from "../guides";
import { capitalised } from "./figures";

type Spoken = (value: string) => string;

function modelChoice(value: string): string {
  const name = MODEL_NAMES.find((known) => known === value);
  return name ? `the model “${GUIDES[name].label}”` : "another model";
}

const setting =
  (noun: string): Spoken =>
  (value) =>
    `${noun} ${value}`.trim();

/** The options that a control of the pane sets, as the pane speaks of them. */
const CONTROLS: Partial<Record<OptionName, Spoken>> = {
  model: modelChoice,
  se: (kind) => `${kind === "HAC" ? "Newey-West" : kind || "the choice of"} standard errors`,
  cluster: () => "clustering",
  lags: (count) => (count ? `a carry-over of ${count} periods` : "the periods of carry-over"),
  lower: setting("the lower limit"),
  upper: setting("the upper limit"),
  event: setting("the event"),
  base: setting("the base level"),
  time: setting("the time column"),
  panel: setting("the column of series"),
  weights: setting("the weights"),
  exposure: setting("the exposure"),
  endogenous: setting("the tangled driver"),
  instruments: setting("the list of instruments"),
};

/** The user's own text, which is in quotes and stays as it is, or an option with its value. */
const OPTION = new RegExp(
  String.raw`"[^"]*"|\b(${OPTION_NAMES.join("|")})=(\[[^\]]*\]|-?[\p{L}\d_]+(?:\.\d+)?)?`,
  "gu",
);

/** A message with each option in words. */
export const plainly = (text: string): string =>
  text.replace(OPTION, (whole, name: OptionName | undefined, value = "", at: number) => {
    if (!name) return whole;
    const words = (CONTROLS[name] ?? setting(`the setting “${name}”`))(value);
    return /(^|\. )$/.test(text.slice(0, at)) ? capitalised(words) : words;
  });

/** It shows how an option is typed, or offers one for which the pane has no control. */
function isForTyping(clause: string): boolean {
  const names = [...clause.matchAll(OPTION)].flatMap(([, name]) => (name as OptionName) ?? []);
  return clause.startsWith(", as in") ? clause.includes("=") : names.some((name) => !CONTROLS[name]);
}

/** What to do, with each sentence cut short where it turns to what only a formula can do. */
export function plainCure({ cure }: Problem): string {
  const sentences = cure.split(/(?<=\.) /).flatMap((sentence) => {
    const clauses = sentence.split(/(?=, (?:or|as in) |; )/);
    const end = clauses.findIndex(isForTyping);
    return end < 0 ? sentence : end === 0 ? [] : `${clauses.slice(0, end).join("")}.`;
  });
  return plainly(sentences.join(" "));
}

export const plainProblem = (problem: Problem): string => `${plainly(problem.cause)} ${plainCure(problem)}`.trim();
