import { subsetColumns, weightColumns } from "../../../advice/choices/columns";
import { modelOf } from "../../../advice/choices/model";
import { keepRows, setOptions } from "../../../advice/draft/draft";
import { findColumn } from "../../../advice/profile";
import { accepts } from "../../../core/settings/resolve";
import { Choice, byName, OptionalChoice } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

export function Rows() {
  const { draft, profile, edit } = useDraft();
  const { where: [only] = [], weights } = draft.options;
  const keep = (column?: string, value?: string) => edit(keepRows(findColumn(profile, column), value));
  return (
    <>
      <OptionalChoice
        label="Keep only some rows, chosen by"
        none="Nothing: use them all"
        value={only?.column}
        options={byName(subsetColumns(draft, profile))}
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
          options={byName(weightColumns(draft, profile))}
          onChange={(name) => edit(setOptions({ weights: name }))}
        />
      )}
    </>
  );
}
