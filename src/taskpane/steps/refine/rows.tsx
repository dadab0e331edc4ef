import { outcomeName, setOptions } from "../../../advice/draft/draft";
import { modelOf } from "../../../advice/draft/request";
import { findColumn, holdsLabels } from "../../../advice/profile";
import { accepts } from "../../../core/settings/resolve";
import { Choice, byName, OptionalChoice } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

export function Rows() {
  const { draft, profile, edit } = useDraft();
  const { where: [only] = [], weights } = draft.options;
  const others = profile.columns.filter(({ name }) => name !== outcomeName(draft));
  const keep = (column?: string, value = findColumn(profile, column)?.levels[0].name) =>
    edit(setOptions({ where: column === undefined || value === undefined ? undefined : [{ column, value }] }));
  return (
    <>
      <OptionalChoice
        label="Keep only some rows, chosen by"
        none="Nothing: use them all"
        value={only?.column}
        options={byName(others.filter((column) => holdsLabels(column) && column.levels.length > 0))}
        onChange={(name) => keep(name)}
      />
      {only && (
        <Choice
          label={`Which ${only.column}?`}
          value={only.value}
          placeholder={only.value}
          options={byName(findColumn(profile, only.column)?.levels ?? [])}
          onChange={(level) => keep(only.column, level)}
        />
      )}
      {accepts(modelOf(draft, profile), "weights") && (
        <OptionalChoice
          label="Weight the rows by"
          hint="For rows that are averages of different numbers of cases."
          none="Nothing: all count the same"
          value={weights}
          options={byName(others.filter(({ kind, numbers }) => kind === "number" && (numbers?.min ?? 0) >= 0))}
          onChange={(name) => edit(setOptions({ weights: name }))}
        />
      )}
    </>
  );
}
