// Whole numbers that could be amounts or labels. Columns with the same range are asked about once.
import { listed } from "../../core/text";
import { type Draft, driverNames, type Edit, inTurn, outcomeName, rolesOf, setKind } from "../draft/draft";
import type { ColumnKind } from "../kinds";
import type { ColumnProfile, TableProfile } from "../profile";

export interface CodesQuestion {
  /** It is asked beside the first. */
  columns: ColumnProfile[];
  asks: string;
  areLabels: boolean;
  answer(areLabels: boolean): Edit;
}

const MOST_SPELLED = 4;

function questionAbout(columns: ColumnProfile[]): CodesQuestion {
  const [{ levels, distinct, numbers, kind }] = columns;
  const values =
    distinct <= MOST_SPELLED ? listed(levels.map(({ name }) => name)) : `${numbers!.min} to ${numbers!.max}`;
  const names = listed(
    columns.map(({ name }) => name),
    "and",
    MOST_SPELLED,
  );
  const kindFor = (areLabels: boolean): ColumnKind => (areLabels ? "category" : "number");
  return {
    columns,
    asks: `In ${names}, are ${values} labels for ${distinct} different things?`,
    areLabels: kind === "category",
    answer: (areLabels) => inTurn(...columns.map((column) => setKind(column, kindFor(areLabels)))),
  };
}

/** The outcome has a question of its own, since its answer chooses the model. */
export function codesQuestions(draft: Draft, profile: TableProfile): CodesQuestion[] {
  const outcome = outcomeName(draft);
  const used = [outcome ?? [], driverNames(draft).filter((name) => !rolesOf(draft).includes(name))].flat();
  const doubtful = profile.columns.filter(
    ({ name, mayBeCodes, numbers }) => mayBeCodes && numbers && used.includes(name),
  );
  const alike = new Map<string, ColumnProfile[]>();
  for (const column of doubtful) {
    const key = [column.name === outcome, column.kind, column.numbers!.min, column.numbers!.max].join();
    alike.set(key, [...(alike.get(key) ?? []), column]);
  }
  return [...alike.values()].map(questionAbout);
}
