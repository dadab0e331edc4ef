import { optionsWhere } from "../../core/options/select";
import { counted } from "../../core/text";
import type { Spacing } from "../../tables/forecast/calendar";
import { appliesToForecast } from "../../tables/forecast/taken";
import { change, type Draft, outcomeName, setOptions } from "../draft/draft";
import { type ColumnProfile, findColumn, holdsLabels, type TableProfile } from "../profile";
import type { GoalOf } from "../request";
import type { ChoiceField, WizardQuestion } from "./question";

const REACHES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 18, 24, 26, 28, 36, 52, 60, 90, 180, 365];
const USUAL = "As far as suits the data";
const SUMMARIES = ["Their total", "Their average"];
const ONE_SERIES = "Nothing: the rows are one series";

/** The most days from one period to the next, on average and with gaps. */
const LONGEST_STEPS: [days: number, Spacing][] = [
  [0.9, "period"],
  [3, "day"],
  [12, "week"],
  [25, "period"],
  [50, "month"],
  [150, "quarter"],
  [300, "period"],
  [Infinity, "year"],
];

function spacingOf({ kind, numbers, distinct }: ColumnProfile): Spacing {
  if (!numbers || (kind !== "date" && numbers.holds !== "dates")) return "period";
  return LONGEST_STEPS.find(([days]) => (numbers.max - numbers.min) / (distinct - 1) <= days)?.[1] ?? "period";
}

/** The analyst's, else those that the table's layout shows. Without a time, the forecast looks for one itself. */
function layoutOf({ options }: Draft, { structure }: TableProfile) {
  return {
    time: options.time ?? (structure.kind === "independent" ? undefined : structure.time),
    panel: options.panel ?? (structure.kind === "panel" ? structure.unit : undefined),
  };
}

/** Percentages do not add up. */
function goalOf(draft: Draft, profile: TableProfile): GoalOf<"forecast"> {
  const isAveraged = findColumn(profile, outcomeName(draft))?.numberFormat?.includes("%");
  return { kind: "forecast", ...(isAveraged && { isAveraged }), ...(draft.goal?.kind === "forecast" && draft.goal) };
}

const amend = (changes: Partial<GoalOf<"forecast">>) => (draft: Draft) =>
  change({ goal: { ...(draft.goal?.kind === "forecast" && draft.goal), ...changes, kind: "forecast" } })(draft);

function reachField({ periods }: GoalOf<"forecast">, time: ColumnProfile | undefined): ChoiceField {
  const counts = [...new Set([...REACHES, periods ?? 1])].filter(
    (count) => count === periods || count <= (time?.distinct ?? Infinity),
  );
  const name = (count: number) => counted(count, time ? spacingOf(time) : "period");
  return {
    kind: "choice",
    label: "How far ahead?",
    hint: "There are no rows to add. If you know a driver's coming values, put them in rows with the outcome left blank.",
    value: periods === undefined ? USUAL : name(periods),
    options: [USUAL, ...counts.map(name)],
    set: (chosen) => amend({ periods: counts.find((count) => name(count) === chosen) }),
  };
}

/** Asked only where the layout is not plain, or the analyst has had to say. */
function layoutFields(draft: Draft, profile: TableProfile): ChoiceField[] {
  const { time, panel } = layoutOf(draft, profile);
  const others = profile.columns.filter(({ name, distinct }) => name !== outcomeName(draft) && distinct > 1);
  const times = others.filter(
    ({ name, kind, numbers }) =>
      name === time || kind === "date" || numbers?.holds === "dates" || (!time && numbers?.isWhole),
  );
  const units = others.filter((column) => column.name === panel || (holdsLabels(column) && !times.includes(column)));
  const names = (columns: ColumnProfile[]) => columns.map(({ name }) => name);
  const when: ChoiceField = {
    kind: "choice",
    label: "The periods are in",
    value: time,
    options: names(times),
    set: (name) => setOptions({ time: name }),
  };
  const each: ChoiceField = {
    kind: "choice",
    label: "One forecast, and their total, for each",
    value: panel ?? ONE_SERIES,
    options: [...(profile.structure.kind === "panel" ? [] : [ONE_SERIES]), ...names(units)],
    set: (name) => setOptions({ panel: name === ONE_SERIES ? undefined : name }),
  };
  return [
    ...(times.length > 1 || draft.options.time ? [when] : []),
    ...(units.length > 0 && profile.structure.kind !== "series" ? [each] : []),
  ];
}

export const forecastQuestion: WizardQuestion<GoalOf<"forecast">> = {
  label: "What comes next?",
  headings: { outcome: "What do you want to forecast?", drivers: "Does anything else drive it? (Optional)" },
  looksAhead: true,
  fields(draft, profile) {
    const goal = goalOf(draft, profile);
    const summary: ChoiceField = {
      kind: "choice",
      label: "Over those periods, give",
      value: SUMMARIES[Number(goal.isAveraged ?? false)],
      options: SUMMARIES,
      set: (chosen) => amend({ isAveraged: chosen === SUMMARIES[1] }),
    };
    return [
      reachField(goal, findColumn(profile, layoutOf(draft, profile).time)),
      summary,
      ...layoutFields(draft, profile),
    ];
  },
  goal: goalOf,
  roles: () => ({}),
  options: (draft, profile) => ({ ...optionsWhere(draft.options, appliesToForecast), ...layoutOf(draft, profile) }),
};
