import { attempt } from "../../../core/refusal";
import { change } from "../../../advice/draft/draft";
import { formulaOf, setFormula } from "../../../advice/choices/formula";
import { plainProblem } from "../../../words/plainly";
import { Tick, Typed } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

export function FormulaBox() {
  const { draft, profile, edit } = useDraft();
  const commit = (text: string) => {
    const { problem } = attempt(() => setFormula(text, profile)(draft));
    return problem ? plainProblem(problem) : edit(setFormula(text, profile));
  };
  return (
    <>
      <Typed
        label="Formula"
        type="long"
        hint="The outcome, a ~, then the drivers. Put a name with spaces in [brackets]. Press Enter to apply it."
        value={formulaOf(draft, profile)}
        onCommit={commit}
      />
      <Tick
        label="Include a starting level (intercept)"
        checked={draft.intercept}
        onChange={(intercept) => edit(change({ intercept }))}
      />
    </>
  );
}
