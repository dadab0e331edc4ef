// What the analyst has said about the data, as against the model.
import { answeredColumns } from "../../core/data/answers";
import { optionsAt, optionsWhere } from "../../core/options/select";
import { OPTIONS } from "../../core/options/options";
import { findColumn, type TableProfile } from "../profile";
import { change, type Draft, type Edit, EMPTY_DRAFT, inTurn, setKind } from "./draft";

export const hasAnswers = ({ kinds, options }: Draft): boolean =>
  kinds.length > 0 || options.invalid !== undefined || Object.keys(optionsAt(options, "reading")).length > 0;

/** A new question about the same data. */
export const keepOnlyAnswers: Edit = ({ kinds, options }) => ({
  ...EMPTY_DRAFT,
  kinds,
  options: optionsAt(options, "reading"),
});

/** Each column goes back to its kind in `profile`, which is the table before any kind was chosen. */
export const forgetAnswers =
  (profile: TableProfile | undefined): Edit =>
  (draft) => {
    const undone = draft.kinds.flatMap(({ name, kind }) => {
      const column = profile && findColumn(profile, name);
      return column ? setKind({ ...column, kind }, column.kind) : [];
    });
    const { options, ...rest } = inTurn(...undone, change({ kinds: [] }))(draft);
    return {
      ...rest,
      options: optionsWhere(options, (name) => name !== "invalid" && OPTIONS[name].stage !== "reading"),
    };
  };

/** Drops the answers about columns that fail a test, since a table refuses an answer for a column that it lacks. */
export const keepAnswersAbout =
  (isKept: (column: string) => boolean): Edit =>
  (draft) => {
    const lists = Object.entries(optionsAt(draft.options, "reading")).flatMap(([name, answers]) =>
      Array.isArray(answers)
        ? [[name, answers.filter((answer) => answeredColumns({ [name]: [answer] }).every(isKept))]]
        : [],
    );
    return {
      ...draft,
      kinds: draft.kinds.filter(({ name }) => isKept(name)),
      options: { ...draft.options, ...Object.fromEntries(lists) },
    };
  };
