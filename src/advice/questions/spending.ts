import { answeredColumns } from "../../core/data/answers";
import { isForOneColumn } from "../../core/options/syntax";
import { listed } from "../../core/text";
import { MOST_CHANNELS } from "../../tables/spending";
import {
  addDrivers,
  change,
  columnsNamed,
  type Draft,
  type Edit,
  inTurn,
  outcomeName,
  removeDriver,
  rolesOf,
  setOptions,
} from "../draft/draft";
import { soundsLikePrice, soundsLikeTime } from "../names";
import type { ColumnProfile, TableProfile } from "../profile";
import type { GoalOf } from "../request";
import type { Field, WizardQuestion } from "./question";

const BLANK_MEANS = ["Nothing was spent", "It is not known"];
/** Spending is turned up and down by this share of its usual size, or more. A price is not. */
const LEAST_SWING = 0.3;

const canBeSpending = ({ kind, numbers, name }: ColumnProfile, draft: Draft): boolean =>
  kind === "number" && numbers !== undefined && numbers.min >= 0 && numbers.max > 0 && name !== outcomeName(draft);

function looksLikeSpending({ name, numbers, distinct, fixedFor }: ColumnProfile): boolean {
  const [lower, median, upper] = numbers!.quartiles;
  const swings = numbers!.min === 0 || upper - lower >= LEAST_SWING * median;
  return swings && distinct > 2 && fixedFor !== "unit" && !soundsLikePrice(name) && !soundsLikeTime(name);
}

const blankColumns = ({ options }: Draft): string[] => answeredColumns({ empty: options.empty });

const blankMeaning = ({ options: { empty = [] } }: Draft): "zero" | "missing" =>
  empty.some((answer) => isForOneColumn(answer) && answer.value === "missing") ? "missing" : "zero";

const blanksMean = (names: string[], value: "zero" | "missing"): Edit =>
  setOptions({ empty: names.map((name) => ({ column: name, value })) });

/** A role that names no column marks that the channels have been proposed. */
const rolesFor = (names: string[]): Draft["roles"] => ({
  proposed: null,
  ...Object.fromEntries(names.map((name, at) => [`channel ${at}`, { column: name }])),
});

const setChannels =
  (names: string[], profile: TableProfile): Edit =>
  (draft) => {
    const chosen = columnsNamed(profile, names);
    const hasBlanks = ({ name, missing }: ColumnProfile) => missing > 0 || blankColumns(draft).includes(name);
    return inTurn(
      ...[...rolesOf(draft), ...names].map(removeDriver),
      addDrivers(chosen),
      change({ roles: rolesFor(names) }),
      blanksMean(
        chosen.filter(hasBlanks).map(({ name }) => name),
        blankMeaning(draft),
      ),
    )(draft);
  };

export const spendingQuestion: WizardQuestion<GoalOf<"spending">> = {
  label: "What did the spending bring in?",
  headings: {
    outcome: "What should it have brought in?",
    own: "Which columns are spending?",
    drivers: "What else moves it? (Optional)",
  },

  begin(draft, profile) {
    if (!draft.outcome || "proposed" in draft.roles) return draft;
    const likely = profile.columns.filter((one) => canBeSpending(one, draft) && looksLikeSpending(one));
    return setChannels(
      likely.map(({ name }) => name),
      profile,
    )(draft);
  },

  fields(draft, profile) {
    const [channels, blanks] = [rolesOf(draft), blankColumns(draft)];
    const ticks: Field = {
      kind: "ticks",
      label: "Channels",
      missing: "Tick the columns that hold spending.",
      fault: channels.length > MOST_CHANNELS ? `Tick at most ${MOST_CHANNELS} channels.` : undefined,
      value: channels.length > 0 ? channels : undefined,
      options: profile.columns.flatMap((one) => (canBeSpending(one, draft) ? one.name : [])),
      set: (names) => setChannels(names, profile),
    };
    const meaning: Field = {
      kind: "choice",
      label: `What does a blank ${listed(blanks, "or", 3)} mean?`,
      value: BLANK_MEANS[Number(blankMeaning(draft) === "missing")],
      options: BLANK_MEANS,
      set: (chosen) => blanksMean(blanks, chosen === BLANK_MEANS[0] ? "zero" : "missing"),
    };
    return blanks.length > 0 ? [ticks, meaning] : [ticks];
  },

  goal: (draft) => ({ kind: "spending", channels: rolesOf(draft) }),
  roles: ({ channels }) => rolesFor(channels),
};
