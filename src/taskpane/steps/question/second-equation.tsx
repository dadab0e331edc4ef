import {
  furtherEquations,
  secondOutcomes,
  selectsRows,
  setSecondDrivers,
  setSecondOutcome,
  takesSeveral,
} from "../../../advice/choices/equations";
import { outcomeName } from "../../../advice/draft/draft";
import { columnsOf, isCall, labelOf, sourceOf } from "../../../core/formula/expression";
import { Choice, Ticks } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

export function SecondEquation() {
  const { draft, profile, edit } = useDraft();
  if (!takesSeveral(draft, profile)) return null;
  const [second] = furtherEquations(draft, profile);
  const outcomes = secondOutcomes(draft, profile);
  const isSelection = selectsRows(draft, profile);
  const own = second ? columnsOf(second.outcome) : [];
  return (
    <>
      <Choice
        label={isSelection ? `Who has any ${outcomeName(draft)} is shown by` : "The other outcome is"}
        value={second && sourceOf(second.outcome)}
        placeholder={second && labelOf(second.outcome)}
        options={outcomes.map((one) => [sourceOf(one), isCall(one, "blank") ? "Its not being blank" : labelOf(one)])}
        onChange={(source) => edit(setSecondOutcome(outcomes.find((one) => sourceOf(one) === source)!))}
      />
      {second && (
        <Ticks
          label={isSelection ? "What decides who has one?" : "What might drive that?"}
          hint={isSelection ? "Include something that has no bearing on its size, such as distance." : undefined}
          names={profile.columns.flatMap(({ name, kind }) => (kind === "identifier" || own.includes(name) ? [] : name))}
          ticked={second.terms.flat().flatMap(columnsOf)}
          onChange={(names) => edit(setSecondDrivers(names, profile))}
        />
      )}
    </>
  );
}
