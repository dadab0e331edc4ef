// The control and the time before decide the sign of the lift, so neither is ever taken from the order of levels:
// No is the control under "Treated" but not under "Holdout", and Dec may come before Jan.
import { levelKey } from "../../core/data/levels";
import { among } from "../../core/formula/expression";
import { NOT_AMONG } from "../../core/formula/functions";
import { type Draft, type Edit, inTurn, removeDriver, setBase, setForms } from "../draft/draft";
import { formsOf, withInteraction } from "../draft/terms";
import { soundsLikeTime } from "../names";
import type { ColumnProfile, TableProfile } from "../profile";
import type { Before, GoalOf } from "../request";
import { type ChoiceField, COMPARING, type Field, type WizardQuestion } from "./question";
import { canBeGroup, enterAsCategory, GROUP, roleColumn, roleField, roleLevel, setRole } from "./roles";
import { askedRollout, enterRollout, isStart, isStatus, rolloutFields, rolloutOptions, rolloutRole } from "./rollout";
import { membersIn, startField, startOf } from "./start";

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

const SEVERAL = "Several: let me tick those that got it";
/** More levels than this are stores or the like, and not the arms of a test. */
const MOST_ARMS = 6;

/** A change shows as the interaction of the group with the period: the difference in differences. */
const crossRoles: Edit = (draft) => {
  const { group, period } = draft.roles;
  return group && period ? { ...draft, terms: withInteraction(draft.terms, group.column, period.column) } : draft;
};

/** The coefficients follow the answer, until the analyst chooses another base. */
const setLevel = (side: Side, name: string, level: string | undefined): Edit =>
  inTurn(setRole(side, name, level), setBase(name, undefined));

function enterLevels(side: Side, own: ColumnProfile): Edit {
  const spelled = own.levels.filter(({ name }) => SIDES[side].spellings.includes(levelKey(name)));
  const level = spelled.length === 1 ? spelled[0].name : undefined;
  return inTurn(enterAsCategory(own), setLevel(side, own.name, level), crossRoles);
}

/** While none is ticked, the group is in no term. */
const tickMembers = (name: string, members: string[]): Edit =>
  inTurn(
    setLevel("group", name, undefined),
    setForms(name, members.length > 0 ? [among(name, members)] : []),
    crossRoles,
  );

const isTicked = (draft: Draft, { name }: ColumnProfile): boolean =>
  membersIn(draft, name) !== undefined || formsOf(draft.terms, name).length === 0;

function levelField(draft: Draft, side: Side, own: ColumnProfile): ChoiceField {
  const canTick = side === "group" && own.distinct > 2;
  return {
    kind: "choice",
    label: SIDES[side].label,
    missing: SIDES[side].missing,
    value: canTick && isTicked(draft, own) ? SEVERAL : roleLevel(draft, own),
    options: [...own.levels.map(({ name }) => name), ...(canTick ? [SEVERAL] : [])],
    set: (level) =>
      level === SEVERAL
        ? tickMembers(own.name, [])
        : inTurn(
            isTicked(draft, own) ? inTurn(removeDriver(own.name), enterAsCategory(own)) : inTurn(),
            setLevel(side, own.name, level),
            crossRoles,
          ),
  };
}

function groupFields(draft: Draft, group: ColumnProfile): Field[] {
  if (!isTicked(draft, group)) return [levelField(draft, "group", group)];
  const [members, options] = [membersIn(draft, group.name), group.levels.map(({ name }) => name)];
  const ticks: Field = {
    kind: "ticks",
    label: `Tick each ${group.name} that got it`,
    missing: `Tick each ${group.name} that got the change.`,
    fault:
      members?.length === options.length
        ? "Leave some unticked to compare with, or say that everyone got it."
        : undefined,
    value: members,
    options,
    set: (ticked) =>
      tickMembers(
        group.name,
        options.filter((name) => ticked.includes(name)),
      ),
  };
  return group.distinct > MOST_ARMS ? [ticks] : [levelField(draft, "group", group), ticks];
}

/** A period is either named in the data, or one of many that are split where the change began. */
const isSplit = (draft: Draft, period: ColumnProfile): boolean =>
  startOf(draft, period.name) !== undefined || (period.distinct > 2 && !roleLevel(draft, period));

/** A month means no one time where a second column holds its year. */
function canBePeriod(own: ColumnProfile, profile: TableProfile): boolean {
  const { structure } = profile;
  if (structure.kind !== "independent" && structure.year && own.name === structure.time) return false;
  if (own.fixedFor === "unit") return isStart(own, profile);
  const isTime = structure.kind !== "independent" && own.name === structure.time;
  return own.distinct === 2 || (own.distinct > 2 && (own.numbers !== undefined || isTime || soundsLikeTime(own.name)));
}

function roleFields(draft: Draft, profile: TableProfile): Record<Side, ChoiceField> {
  const { structure } = profile;
  const isUnit = ({ name, distinct }: ColumnProfile) =>
    distinct > MOST_ARMS || (distinct > 2 && structure.kind === "panel" && structure.unit === name);
  const isRollout = (own: ColumnProfile) => isStatus(own, profile) || isStart(own, profile);
  const group = roleField(draft, profile, {
    ...GROUP,
    label: "Who got it is shown in",
    none: draft.roles.period === null ? undefined : "No column: everyone got it",
    suits: (own) =>
      canBeGroup(own) ||
      (own.fixedFor === "unit" && isUnit(own) && own.levels.length === own.distinct && own.kind !== "number"),
    enter: (own) =>
      isStatus(own, profile)
        ? enterRollout("group", profile)
        : isUnit(own)
          ? tickMembers(own.name, [])
          : enterLevels("group", own),
  });
  const period = roleField(draft, profile, {
    role: "period",
    label: "Before and after are shown in",
    missing: "Choose the column that tells before from after.",
    none: draft.roles.group === null ? undefined : "No column: there is no before",
    suits: (own) => canBePeriod(own, profile),
    enter: (own) =>
      isRollout(own) ? enterRollout("period", profile) : own.distinct > 2 ? inTurn() : enterLevels("period", own),
  });
  const leavingRollout = (field: ChoiceField): ChoiceField => ({
    ...field,
    set: (name) => inTurn(removeDriver(draft.roles.time?.column), field.set(name)),
  });
  return { group: leavingRollout(group), period: leavingRollout(period) };
}

function beforeOf(draft: Draft, period: ColumnProfile): Before | undefined {
  const start = startOf(draft, period.name);
  const level = membersIn(draft, period.name) ? NOT_AMONG : roleLevel(draft, period);
  return start !== undefined ? { start } : level === undefined ? undefined : { level };
}

export const changeQuestion: WizardQuestion<GoalOf<"change">> = {
  label: "Did a change work?",
  headings: { ...COMPARING, own: "Who got the change, and when?" },
  hint: "If stores got it at different times, choose a column with each one's start, or with a yes or no in each row.",
  options: rolloutOptions,

  fields(draft, profile) {
    const asked = roleFields(draft, profile);
    const rollout = rolloutRole(draft, profile);
    if (rollout) return [asked[rollout.role as Side], ...rolloutFields(draft, profile)];
    const [group, period] = [roleColumn(draft, profile, "group"), roleColumn(draft, profile, "period")];
    return [
      asked.group,
      ...(group ? groupFields(draft, group) : []),
      asked.period,
      ...(period
        ? [isSplit(draft, period) ? startField(draft, period, crossRoles) : levelField(draft, "period", period)]
        : []),
    ];
  },

  goal(draft, profile) {
    const rollout = askedRollout(draft, profile);
    if (rollout) return { kind: "change", rollout };
    const [group, period] = [roleColumn(draft, profile, "group"), roleColumn(draft, profile, "period")];
    return {
      kind: "change",
      ...(group && { group: group.name, control: membersIn(draft, group.name) ? NOT_AMONG : roleLevel(draft, group) }),
      ...(period && { period: period.name, before: beforeOf(draft, period) }),
    };
  },

  roles: ({ group, control, period, before, rollout }): Draft["roles"] =>
    rollout
      ? { period: { column: rollout.column, level: rollout.notYet }, time: { column: rollout.time } }
      : {
          group: group === undefined ? null : { column: group, level: control },
          period:
            period === undefined
              ? null
              : { column: period, level: before && "level" in before ? before.level : undefined },
        },
};
