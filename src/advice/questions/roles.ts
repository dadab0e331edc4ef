// The columns that a question is about, and the fields that ask for them.
import {
  addDriver,
  type Draft,
  type Edit,
  inTurn,
  isSameName,
  outcomeName,
  removeDriver,
  rolesOf,
  setBase,
  setKind,
} from "../draft/draft";
import { adviseBase, naturalFirst } from "../defaults";
import { type ColumnProfile, findColumn, findLevelOf, holdsLabels, type TableProfile } from "../profile";
import type { ChoiceField } from "./question";

/** More are not groups that anyone would compare two by two. */
const MOST_GROUPS = 30;

export const canBeGroup = ({ kind, distinct }: ColumnProfile): boolean =>
  kind !== "date" && distinct >= 2 && distinct <= MOST_GROUPS && (kind !== "number" || distinct === 2);

export const roleColumn = ({ roles }: Draft, profile: TableProfile, role: string): ColumnProfile | undefined =>
  findColumn(profile, roles[role]?.column);

/** The level that the question compares with, if it has one for this column and the data still holds it. */
export const roleLevel = ({ roles }: Draft, column: ColumnProfile): string | undefined =>
  findLevelOf(column, Object.values(roles).find((role) => isSameName(column.name, role?.column))?.level);

export const setRole =
  (role: string, column: string, level?: string): Edit =>
  (draft) => ({ ...draft, roles: { ...draft.roles, [role]: { column, level } } });

export const enterAsCategory = (column: ColumnProfile): Edit =>
  inTurn(...(holdsLabels(column) ? [] : [setKind(column, "category")]), addDriver({ ...column, kind: "category" }));

interface RoleQuestion {
  role: string;
  label: string;
  missing: string;
  /** The choice that says that there is no such column, where the question can do without. */
  none?: string;
  suits(column: ColumnProfile): boolean;
  /** How the column enters the model, once it has the role. */
  enter(column: ColumnProfile): Edit;
}

export const GROUP = { role: "group", missing: "Choose the column that holds the groups.", suits: canBeGroup };

export function roleField(
  draft: Draft,
  profile: TableProfile,
  { role, none, suits, enter, ...words }: RoleQuestion,
): ChoiceField {
  const value = roleColumn(draft, profile, role)?.name;
  const taken = [outcomeName(draft), ...rolesOf(draft)].filter((name) => name !== value);
  const options = profile.columns.filter((column) => suits(column) && !taken.includes(column.name));
  return {
    kind: "choice",
    ...words,
    hint: options.length === 0 ? "No column suits. Add one to your table that puts each row in a group." : undefined,
    value: draft.roles[role] === null ? none : value,
    options: [...options.map(({ name }) => name), ...(none ? [none] : [])],
    set: (name) =>
      inTurn(
        removeDriver(draft.roles[role]?.column),
        name === none
          ? (edited) => ({ ...edited, roles: { ...edited.roles, [role]: null } })
          : inTurn(removeDriver(name), setRole(role, name), enter(findColumn(profile, name)!)),
      ),
  };
}

/** The level that a category's coefficients are measured from. */
export const baseOf = (draft: Draft, column: ColumnProfile): string | undefined =>
  draft.options.base?.findLast((base) => isSameName(base.column, column.name))?.value ??
  roleLevel(draft, column) ??
  naturalFirst(column) ??
  adviseBase(column);

export const baseField = (draft: Draft, column: ColumnProfile, label: string): ChoiceField => ({
  kind: "choice",
  label,
  value: baseOf(draft, column),
  options: column.levels.map(({ name }) => name),
  set: (level) => setBase(column.name, level),
});
