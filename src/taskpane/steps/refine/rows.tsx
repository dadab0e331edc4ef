import { asksIfCounts, countsColumn, setWeight } from "../../../advice/choices/cases";
import { subsetColumns, weightColumns } from "../../../advice/choices/columns";
import { modelOf } from "../../../advice/choices/model";
import { keepRows } from "../../../advice/draft/draft";
import { findColumn } from "../../../advice/profile";
import { wizardQuestion } from "../../../advice/questions";
import { accepts } from "../../../core/settings/resolve";
import { Choice, byName, OptionalChoice } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";
import { YesOrNo } from "../../ui/yes-or-no";

export function Rows() {
  const { draft, profile, edit } = useDraft();
  const { where: [only] = [] } = draft.options;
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
      {!wizardQuestion(draft).looksAhead && <Weights />}
    </>
  );
}

function Weights() {
  const { draft, profile, edit } = useDraft();
  const { weights, counts } = draft.options;
  const column = findColumn(profile, counts ?? weights);
  const canWeigh = accepts(modelOf(draft, profile), "weights");
  const choose = (name: string | undefined) => {
    const isCount = !canWeigh || countsColumn(draft, profile)?.name === name;
    edit(setWeight(name, isCount ? "counts" : "weights"));
  };
  return (
    <>
      <OptionalChoice
        label="Weight the rows by"
        hint="For rows that stand for different numbers of cases."
        none="Nothing: all count the same"
        value={column?.name}
        options={byName(weightColumns(draft, profile))}
        onChange={choose}
      />
      {canWeigh && column?.numbers?.isWhole && (
        <YesOrNo
          asks={asksIfCounts(column.name)}
          answers={["Yes, identical cases", "No, it is a survey weight, or each row is an average"]}
          isYes={counts !== undefined}
          onChange={(isCount) => edit(setWeight(column.name, isCount ? "counts" : "weights"))}
        />
      )}
    </>
  );
}
