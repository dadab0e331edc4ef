// Standard errors and time order: the analyst's where they chose, and else the advised ones.
import { ERROR_KINDS } from "../../core/covariance/kinds";
import type { ErrorKindName } from "../../core/options/names";
import type { Options } from "../../core/options/options";
import { accepts, errorKindsOf, type Resolution } from "../../core/settings/resolve";
import { adviseErrors, type ErrorAdvice, type ErrorOptions } from "../defaults";
import type { Draft, Edit } from "../draft/draft";
import type { TableProfile } from "../profile";
import { clusterColumns } from "./columns";

export const followsErrorAdvice = ({ hasOwnErrors, options }: Draft): boolean =>
  !hasOwnErrors && !options.se && !options.cluster;

/** The rows of one store are a series, and no longer a panel. */
export function errorAdvice({ options }: Draft, { structure }: TableProfile): ErrorAdvice {
  const isOneUnit =
    structure.kind === "panel" && options.where?.some(({ column, compare }) => column === structure.unit && !compare);
  return adviseErrors(isOneUnit ? { ...structure, kind: "series" } : structure, options);
}

export function errorOptionsOf(draft: Draft, profile: TableProfile): ErrorOptions {
  const advised = followsErrorAdvice(draft) ? errorAdvice(draft, profile).options : {};
  const { se, cluster, lags, time, panel } = { ...advised, ...draft.options };
  return { se, cluster, lags, time, panel };
}

export const setErrors =
  (changes: ErrorOptions, profile: TableProfile): Edit =>
  (draft) => ({
    ...draft,
    hasOwnErrors: true,
    options: { ...draft.options, ...errorOptionsOf(draft, profile), ...changes },
  });

const RELATIONS = ["robust", "cluster", "HAC", "classical"] as const;

/** How the rows are related, which is how the wizard asks for a kind of standard error. */
export type Relation = (typeof RELATIONS)[number];

/** The kinds that are not offered by name differ only in their small-sample correction. */
const relationFor = (kind: ErrorKindName): Relation =>
  ERROR_KINDS[kind].allowsFor.includes("groups")
    ? "cluster"
    : (RELATIONS.find((relation) => relation === kind) ?? "robust");

export const relationOf = ({ errors }: Resolution): Relation => relationFor(errors.kind);

export function relationsFor({ name, estimator }: Resolution, draft: Draft, profile: TableProfile): Relation[] {
  const canCluster = accepts(name, "cluster") && clusterColumns(draft, profile).length > 0;
  const offered = errorKindsOf(estimator).map(relationFor);
  return RELATIONS.filter((relation) => (relation === "cluster" ? canCluster : offered.includes(relation)));
}

/** The robust kinds to choose among: none, unless the model gives the leverage that sets them apart. */
export function correctionsFor({ estimator }: Resolution): NonNullable<Options["se"]>[] {
  const kinds = errorKindsOf(estimator).filter((kind) => relationFor(kind) === "robust");
  return kinds.some((kind) => ERROR_KINDS[kind].needs) ? ["robust", ...kinds] : [];
}

export const setRelation =
  (relation: Relation, profile: TableProfile): Edit =>
  (draft) => {
    const chosen: ErrorOptions =
      relation === "cluster"
        ? { cluster: [errorOptionsOf(draft, profile).panel ?? clusterColumns(draft, profile)[0].name] }
        : { se: relation };
    return setErrors({ se: undefined, cluster: undefined, lags: undefined, ...chosen }, profile)(draft);
  };
