import { listed } from "../../core/text";
import { hasManyBlanks } from "../defaults";
import { columnsNamed, driverNames, type WizardDecision } from "../draft/draft";
import { type ColumnProfile, holdsLabels } from "../profile";
import type { Decider } from "./decider";

const MOST_NAMED = 3;

/** One answer serves every column. Only a blank label can mean "none". */
export function keepingBlanks(columns: ColumnProfile[]): WizardDecision {
  const named = (some: ColumnProfile[]) =>
    listed(
      some.map(({ name }) => name),
      "or",
      MOST_NAMED,
    );
  const labels = columns.filter(holdsLabels);
  return {
    kind: "keepBlanks",
    asks: labels.length > 0 ? `Does a blank ${named(labels)} mean that there is none?` : undefined,
    says:
      columns.length > 0
        ? `Rows with a blank ${named(columns)} are kept, with the blank as a value of its own.`
        : "A new row with a blank still gets a prediction.",
    change: { options: { blanks: "keep" } },
  };
}

/** "Tick all that suit" takes a column with many blanks only on the understanding that its rows are kept. */
export const blanks: Decider = ({ profile, own, draft }) => {
  const drivers = columnsNamed(profile, driverNames(draft)).filter(({ missing }) => missing > 0);
  const isOwed = drivers.some((column) => own.delegated.includes(column.name) && hasManyBlanks(column, profile));
  return isOwed && !own.options.blanks ? [keepingBlanks(drivers)] : [];
};
