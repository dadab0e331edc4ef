// Which columns suit each use.
import { columnsNamed, type Draft, driverNames, isSameName, outcomeName, rolesOf } from "../draft/draft";
import { type ColumnProfile, hasLevels, holdsLabels, type TableProfile } from "../profile";
import { wizardQuestion } from "../questions";
import { namesArms } from "./cases";

type Suited = (draft: Draft, profile: TableProfile) => ColumnProfile[];

/** Beyond this, a model of which category a row falls in has more to list than anyone can read. */
const MOST_CATEGORIES = 20;
const MOST_STEPS = 12;

/** Amounts and yes/no columns come first, since they are what is usually explained. */
export const outcomeColumns = ({ columns }: TableProfile): ColumnProfile[] => [
  ...columns.filter(
    ({ kind, distinct, problem }) => (kind === "number" || kind === "yesNo") && (distinct > 1 || problem),
  ),
  ...columns.filter(({ kind, distinct }) => kind === "category" && distinct > 1 && distinct <= MOST_CATEGORIES),
];

export const canBeLogged = ({ kind, numbers, distinct }: ColumnProfile): boolean =>
  kind === "number" && numbers !== undefined && numbers.min > 0 && distinct > 2;

const besideOutcome =
  (suits: (column: ColumnProfile, draft: Draft, profile: TableProfile) => boolean): Suited =>
  (draft, profile) =>
    profile.columns.filter((column) => column.name !== outcomeName(draft) && suits(column, draft, profile));

const isDriver = ({ name }: ColumnProfile, draft: Draft): boolean => driverNames(draft).includes(name);

/** The drivers other than those that the question is about. */
export const tickedDrivers = (draft: Draft): string[] =>
  driverNames(draft).filter((name) => !rolesOf(draft).includes(name));

export const tickableColumns = besideOutcome(
  (column, draft, profile) =>
    !rolesOf(draft).includes(column.name) &&
    (column.kind !== "identifier" || isDriver(column, draft) || namesArms(column, draft, profile)),
);

/** The drivers that a problem blames, as long as there would be a model without one. */
export function blamedDrivers(draft: Draft, blamed: string[] = []): string[] {
  const drivers = driverNames(draft);
  return drivers.length > 1 ? drivers.filter((name) => blamed.some((other) => isSameName(other, name))) : [];
}

/** A column of 0 and 1 has only one shape, and where a change began is asked with the question. */
export const shapedColumns: Suited = (draft, profile) =>
  columnsNamed(profile, driverNames(draft)).filter(
    (column) => column.name !== draft.roles.period?.column && (column.kind !== "yesNo" || hasLevels(column)),
  );

/** A scale has a few steps, and more than two, or they could not be uneven. */
export const scaleColumns: Suited = (draft, profile) =>
  columnsNamed(profile, driverNames(draft)).filter(
    ({ numbers, distinct }) => numbers && distinct > 2 && distinct <= MOST_STEPS,
  );

const repeatedColumns = besideOutcome(
  ({ distinct, present, numbers }) => distinct > 1 && distinct < present && (numbers?.isWhole ?? true),
);

/** Labels come first, since they are the likelier groups. */
export const clusterColumns: Suited = (draft, profile) =>
  repeatedColumns(draft, profile).sort((a, b) => Number(holdsLabels(b)) - Number(holdsLabels(a)));

export const identifierColumns = besideOutcome(() => true);
export const groupColumns = besideOutcome(holdsLabels);
export const subsetColumns = besideOutcome((column) => holdsLabels(column) && column.levels.length > 0);
export const timeColumns = besideOutcome(({ kind, numbers }) => kind === "date" || numbers?.isWhole === true);
export const weightColumns = besideOutcome(({ kind, numbers }) => kind === "number" && (numbers?.min ?? 0) >= 0);
export const exposureColumns = besideOutcome(({ kind }) => kind === "number");
export const instrumentColumns = besideOutcome(
  (column, draft) => column.kind !== "identifier" && !isDriver(column, draft),
);

export const canUseOwnPast = (draft: Draft, { structure }: TableProfile): boolean =>
  !wizardQuestion(draft).looksAhead && structure.kind !== "independent";
