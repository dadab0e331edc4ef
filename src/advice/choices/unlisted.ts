// The category that is held equal without a row for each level.
import { curveIn } from "../../core/formula/unknowns";
import { accepts } from "../../core/settings/resolve";
import { isBetterUnlisted } from "../defaults";
import { columnsNamed, type Draft, driverNames, rolesOf, testedColumns } from "../draft/draft";
import { isPlain, usesColumn } from "../draft/terms";
import type { ColumnProfile, TableProfile } from "../profile";
import { modelOf } from "./model";

/** So few rows of coefficients are no burden. */
const FEW_LEVELS = 8;

/** Only a category that stands alone, beside something else, and that the analyst is not asking about. */
function canBeUnlisted(draft: Draft, profile: TableProfile, { name, kind }: ColumnProfile): boolean {
  const terms = draft.terms.filter((term) => usesColumn(term, name));
  const standsAlone = terms.length === 1 && terms[0].length === 1 && isPlain(terms[0][0], name);
  const isAskedAbout = [...rolesOf(draft), ...draft.tests.flatMap(testedColumns)].includes(name);
  const isPossible =
    draft.terms.length > 1 && draft.intercept && !curveIn(draft.terms) && accepts(modelOf(draft, profile), "absorb");
  return kind === "category" && standsAlone && !isAskedAbout && isPossible;
}

export const isWorthUnlisting = (draft: Draft, profile: TableProfile, column: ColumnProfile): boolean =>
  column.distinct > FEW_LEVELS && canBeUnlisted(draft, profile, column);

export function unlistedOf(draft: Draft, profile: TableProfile): string | undefined {
  if (draft.options.absorb !== undefined) return undefined;
  const wanted = columnsNamed(profile, driverNames(draft)).filter((column) =>
    draft.unlisted === undefined ? isBetterUnlisted(column, profile.structure) : column.name === draft.unlisted,
  );
  return wanted.sort((a, b) => b.distinct - a.distinct).find((column) => canBeUnlisted(draft, profile, column))?.name;
}
