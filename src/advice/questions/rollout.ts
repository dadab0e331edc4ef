// A change that reached the units of a panel at different times.
import { call, column } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import { optionsAt } from "../../core/options/select";
import { type Draft, type Edit, inTurn, removeDriver, setForms } from "../draft/draft";
import { type ColumnProfile, findColumn, type TableProfile } from "../profile";
import type { Rollout } from "../request";
import type { Structure } from "../structure";
import type { Field } from "./question";
import { roleColumn, roleLevel, setRole } from "./roles";

/** A yes or no that differs both within units and within periods says who has the change by then. */
export const isStatus = ({ distinct, fixedFor }: ColumnProfile, { structure }: TableProfile): boolean =>
  structure.kind === "panel" && !structure.year && distinct === 2 && !fixedFor;

/** Each unit's first period with the change, or a blank for never. */
export function isStart({ numbers, fixedFor, name }: ColumnProfile, profile: TableProfile): boolean {
  const { structure } = profile;
  if (structure.kind !== "panel" || !structure.canOrder || fixedFor !== "unit" || name === structure.unit) return false;
  const times = findColumn(profile, structure.time)!.numbers!;
  return numbers !== undefined && numbers.max > times.min && numbers.min <= times.max;
}

/** The role whose column makes the change a rollout, if one does. */
export function rolloutRole(draft: Draft, profile: TableProfile): { role: string; column: ColumnProfile } | undefined {
  const [group, period] = ["group", "period"].map((role) => roleColumn(draft, profile, role));
  if (group && isStatus(group, profile)) return { role: "group", column: group };
  return period && (isStatus(period, profile) || isStart(period, profile))
    ? { role: "period", column: period }
    : undefined;
}

const panelOf = ({ structure }: TableProfile) => structure as Extract<Structure, { kind: "panel" }>;

/** The column itself is no driver. Each period is held equal, and the question's other column has no part left. */
export const enterRollout =
  (role: string, profile: TableProfile): Edit =>
  (draft) => {
    const { time } = panelOf(profile);
    const other = draft.roles[role === "group" ? "period" : "group"]?.column;
    return inTurn(
      removeDriver(other),
      removeDriver(time),
      setRole("time", time),
      setForms(time, [call("cat", column(time))]),
    )(draft);
  };

export function rolloutFields(draft: Draft, profile: TableProfile): Field[] {
  const { role, column: own } = rolloutRole(draft, profile)!;
  const note: Field = {
    kind: "note",
    text: `Each ${panelOf(profile).unit} is compared only with those that do not have the change yet.`,
  };
  if (!isStatus(own, profile)) return [note];
  const notYet: Field = {
    kind: "choice",
    label: "The value that means not yet is",
    missing: "Say which value means that the change has not come yet.",
    value: roleLevel(draft, own),
    options: own.levels.map(({ name }) => name),
    set: (level) => setRole(role, own.name, level),
  };
  return [notYet, note];
}

export function askedRollout(draft: Draft, profile: TableProfile): Rollout | undefined {
  const own = rolloutRole(draft, profile)?.column;
  if (!own) return undefined;
  const [{ unit, time }, notYet] = [panelOf(profile), roleLevel(draft, own)];
  return { unit, time, column: own.name, ...(isStatus(own, profile) && { notYet }) };
}

export function rolloutOptions(draft: Draft, profile: TableProfile): Options | undefined {
  if (!rolloutRole(draft, profile)) return undefined;
  const { unit, time, canOrder } = panelOf(profile);
  const { where, invalid, level, event } = draft.options;
  const order = canOrder && { time, panel: unit };
  return {
    ...optionsAt(draft.options, "reading"),
    where,
    invalid,
    level,
    event,
    absorb: [unit],
    cluster: [unit],
    ...order,
  };
}
