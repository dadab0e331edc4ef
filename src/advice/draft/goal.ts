import { call, column as plain } from "../../core/formula/expression";
import { adviseBase, naturalFirst } from "../defaults";
import { type ColumnProfile, findColumn, holdsLabels, type TableProfile } from "../profile";
import type { Goal } from "../request";
import { addDriver, change, type Draft, type Edit, inTurn, isSameName, removeDriver, setForms, setKind } from "./draft";
import { constantsOf, shapeOf } from "./shapes";
import { formsOf, withInteraction, withoutInteraction } from "./terms";

/** More are not groups that anyone would compare two by two. */
const MOST_GROUPS = 30;

export const canBeGroup = ({ kind, distinct }: ColumnProfile): boolean =>
  kind !== "date" && distinct >= 2 && distinct <= MOST_GROUPS && (kind !== "number" || distinct === 2);

/** A period is either named in the data, or a date or number that is split where the change began. */
export const isSplit = (period: ColumnProfile): boolean => !holdsLabels(period) && period.distinct > 2;

export const setGoal =
  (kind: Goal["kind"]): Edit =>
  (draft) => {
    const { group, period } = draft.goal;
    if (kind === draft.goal.kind) return draft;
    return {
      ...draft,
      goal: { kind },
      terms: group && period ? withoutInteraction(draft.terms, [group, period]) : draft.terms,
      extras: { ...draft.extras, byRow: kind === "forecast" || draft.extras.byRow },
    };
  };

/** A change shows as the interaction of the group with the period: the difference in differences. */
const crossRoles: Edit = (draft) => {
  const { group, period } = draft.goal;
  return group && period ? { ...draft, terms: withInteraction(draft.terms, group, period) } : draft;
};

export const setRole =
  (role: "group" | "period", column: ColumnProfile): Edit =>
  (draft) => {
    const enter = [
      ...(holdsLabels(column) ? [] : [setKind(column, "category")]),
      addDriver({ ...column, kind: "category" }),
    ];
    return inTurn(
      removeDriver(draft.goal[role]),
      removeDriver(column.name),
      ...(role === "period" && isSplit(column) ? [] : enter),
      (edited) => change({ goal: { ...edited.goal, [role]: column.name } })(edited),
      crossRoles,
    )(draft);
  };

export const setStart = (period: string, start: number | undefined): Edit =>
  inTurn(setForms(period, start === undefined ? [] : [call("bin", plain(period), start)]), crossRoles);

export function startOf(draft: Draft, period: string): number | undefined {
  const forms = formsOf(draft.terms, period);
  return shapeOf(period, forms) === "bins" ? constantsOf(forms)[0] : undefined;
}

export const rolesOf = ({ goal }: Draft): string[] => [goal.group, goal.period].filter((name) => name !== undefined);

/**
 * The level that the others are compared with. The sign of a change depends on it, so there the commonest level is no
 * answer: unless the words say which is the control or the time before, the analyst must.
 */
export function baseOf(draft: Draft, column: ColumnProfile): string | undefined {
  const chosen = draft.options.base?.filter((base) => isSameName(base.column, column.name)).at(-1)?.value;
  const decidesSign = draft.goal.kind === "change" && rolesOf(draft).includes(column.name);
  return chosen ?? naturalFirst(column) ?? (decidesSign ? undefined : adviseBase(column));
}

/** What the analyst has yet to say of the goal. */
export function goalNeeds(draft: Draft, profile: TableProfile): string | undefined {
  const { kind } = draft.goal;
  if (kind !== "gap" && kind !== "change") return undefined;
  const [group, period] = [findColumn(profile, draft.goal.group), findColumn(profile, draft.goal.period)];
  if (!group) return "Choose the column that holds the groups.";
  if (kind === "gap") return undefined;
  if (baseOf(draft, group) === undefined) return "Say which group did not get the change.";
  if (!period) return "Choose the column that tells before from after.";
  if (isSplit(period)) return startOf(draft, period.name) === undefined ? "Say when the change began." : undefined;
  return baseOf(draft, period) === undefined ? "Say which value means before." : undefined;
}

export function goalOf(draft: Draft, profile: TableProfile): Goal {
  const { kind, group, period } = draft.goal;
  const levelOf = (name: string) => baseOf(draft, findColumn(profile, name)!)!;
  if (kind === "gap" && group) return { kind, group };
  if (kind === "change" && group && period) {
    const start = startOf(draft, period);
    const before = start === undefined ? { level: levelOf(period) } : { start };
    return { kind, group, control: levelOf(group), period, before };
  }
  return { kind: kind === "forecast" ? kind : "drivers" };
}
