// The control and the time before decide the sign of the lift, so neither is ever taken from the order of levels:
// No is the control under "Treated" but not under "Holdout", and Dec may come before Jan.
import { levelKey } from "../../core/data/levels";
import { call, column as plain } from "../../core/formula/expression";
import { type Draft, type Edit, inTurn, setBase, setForms } from "../draft/draft";
import { constantsOf, shapeOf } from "../draft/shapes";
import { formsOf, withInteraction } from "../draft/terms";
import { type ColumnProfile, holdsLabels } from "../profile";
import type { Before, GoalOf } from "../request";
import { type AmountField, type ChoiceField, COMPARING, type WizardQuestion } from "./question";
import { enterAsCategory, GROUP, roleColumn, roleField, roleLevel, setRole } from "./roles";

const SIDES = {
  group: {
    label: "The control group, which did not get it, is",
    missing: "Say which group did not get the change.",
    spellings: ["control"],
  },
  period: {
    label: "The value that means before is",
    missing: "Say which value means before.",
    spellings: ["before", "pre"],
  },
};
type Side = keyof typeof SIDES;

/** A change shows as the interaction of the group with the period: the difference in differences. */
const crossRoles: Edit = (draft) => {
  const { group, period } = draft.roles;
  return group && period ? { ...draft, terms: withInteraction(draft.terms, group.column, period.column) } : draft;
};

/** The coefficients follow the answer, until the analyst chooses another base. */
const setLevel = (side: Side, column: string, level: string | undefined): Edit =>
  inTurn(setRole(side, column, level), setBase(column, undefined));

function enterLevels(side: Side, column: ColumnProfile): Edit {
  const spelled = column.levels.filter(({ name }) => SIDES[side].spellings.includes(levelKey(name)));
  const level = spelled.length === 1 ? spelled[0].name : undefined;
  return inTurn(enterAsCategory(column), setLevel(side, column.name, level), crossRoles);
}

const levelField = (draft: Draft, side: Side, column: ColumnProfile): ChoiceField => ({
  kind: "choice",
  label: SIDES[side].label,
  missing: SIDES[side].missing,
  value: roleLevel(draft, column),
  options: column.levels.map(({ name }) => name),
  set: (level) => setLevel(side, column.name, level),
});

/** Where the formula splits the period. */
export function startOf({ terms }: Pick<Draft, "terms">, period: string): number | undefined {
  return constantsOf(formsOf(terms, period).filter((form) => shapeOf(period, [form]) === "bins")).at(0);
}

/** A period is either named in the data, or a date or number that is split where the change began. */
const isSplit = (draft: Draft, period: ColumnProfile): boolean =>
  startOf(draft, period.name) !== undefined || (!holdsLabels(period) && period.distinct > 2);

const startField = (draft: Draft, { name, kind }: ColumnProfile): AmountField => ({
  kind: kind === "date" ? "date" : "number",
  label: `The first ${name} with the change is`,
  missing: "Say when the change began.",
  value: startOf(draft, name),
  set: (start) => inTurn(setForms(name, start === undefined ? [] : [call("bin", plain(name), start)]), crossRoles),
});

function beforeOf(draft: Draft, period: ColumnProfile): Before | undefined {
  const [start, level] = [startOf(draft, period.name), roleLevel(draft, period)];
  if (isSplit(draft, period)) return start === undefined ? undefined : { start };
  return level === undefined ? undefined : { level };
}

export const changeQuestion: WizardQuestion<GoalOf<"change">> = {
  label: "Did a change work?",
  headings: { ...COMPARING, own: "Who got the change, and when?" },
  hint: "Their movement is set against that of a control group (difference in differences).",
  fields(draft, profile) {
    const [group, period] = [roleColumn(draft, profile, "group"), roleColumn(draft, profile, "period")];
    return [
      roleField(draft, profile, {
        ...GROUP,
        label: "Who got it is shown in",
        enter: (column) => enterLevels("group", column),
      }),
      ...(group ? [levelField(draft, "group", group)] : []),
      roleField(draft, profile, {
        role: "period",
        label: "Before and after are shown in",
        missing: "Choose the column that tells before from after.",
        suits: ({ distinct, numbers }) => distinct === 2 || numbers !== undefined,
        enter: (column) => (edited) => (isSplit(edited, column) ? edited : enterLevels("period", column)(edited)),
      }),
      ...(period ? [isSplit(draft, period) ? startField(draft, period) : levelField(draft, "period", period)] : []),
    ];
  },
  goal(draft, profile) {
    const [group, period] = [roleColumn(draft, profile, "group"), roleColumn(draft, profile, "period")];
    if (!group || !period) return undefined;
    const [control, before] = [roleLevel(draft, group), beforeOf(draft, period)];
    if (control === undefined || !before) return undefined;
    return { kind: "change", group: group.name, control, period: period.name, before };
  },
  roles: ({ group, control, period, before }) => ({
    group: { column: group, level: control },
    period: { column: period, level: "level" in before ? before.level : undefined },
  }),
};
