import { Link } from "@fluentui/react-components";
import { useState } from "react";
import { curveColumns, setCurve, withoutCurve } from "../../../advice/choices/curve";
import { followModelAdvice, modelAdvice, modelOf, setModel } from "../../../advice/choices/model";
import { CURVE_NAMES, type CurveName, pickedCurve, READY_CURVES } from "../../../advice/curves";
import { inTurn, outcomeName } from "../../../advice/draft/draft";
import { USUAL_MODEL } from "../../../advice/model";
import { findColumn } from "../../../advice/profile";
import { MODEL_NAMES, type ModelName } from "../../../core/options/names";
import { GUIDES } from "../../../guides";
import { byName, Choice, Picker } from "../../ui/fields";
import { Section } from "../../ui/section";
import { useDraft, useSession } from "../../ui/use-session";
import { ModelSettings } from "./model-settings";
import { SecondEquation } from "./second-equation";

export function ModelChoice() {
  const { draft, profile, edit } = useDraft();
  const { draft: own } = useSession();
  const [showsAll, setShowsAll] = useState(false);
  const advice = modelAdvice(draft, profile);
  const model = modelOf(draft, profile);
  const curve = pickedCurve(draft.terms);
  const along = curveColumns(draft, profile);
  const canCurve = along.length > 0 && findColumn(profile, outcomeName(draft))?.kind === "number";
  // A curve is picked by its situation. One that was typed has only the model's own label.
  const optionsOf = (name: ModelName): [ModelName | CurveName, string][] =>
    name !== "curve" || (model === name && !curve)
      ? [[name, GUIDES[name].label]]
      : CURVE_NAMES.filter(() => canCurve).map((ready) => [ready, `${READY_CURVES[ready].label} (a curve)`]);
  const everyday = MODEL_NAMES.filter((name) => GUIDES[name].isEveryday);
  const offered = [...new Set([USUAL_MODEL, "curve" as const, ...everyday, ...(showsAll ? MODEL_NAMES : [model])])];
  const choose = (chosen: ModelName | CurveName) =>
    edit(chosen in READY_CURVES ? setCurve(chosen as CurveName, profile) : setModel(chosen as ModelName, profile));
  return (
    <Section title="Which kind of model?">
      <Picker
        aria-label="Kind of model"
        value={curve?.name ?? model}
        options={offered.flatMap(optionsOf)}
        onChange={choose}
      />
      <p className="hint">
        {model === advice?.model ? advice.why : (curve ? READY_CURVES[curve.name] : GUIDES[model]).use}
      </p>
      {!showsAll && <Link onClick={() => setShowsAll(true)}>More kinds of model</Link>}
      {curve && (
        <Choice
          label="Along which column?"
          value={curve.column}
          options={byName(along)}
          onChange={(column) => edit(setCurve(curve.name, profile, column))}
        />
      )}
      {advice && (own.options.model || model === "curve") && model !== advice.model && (
        <Link onClick={() => edit(inTurn(withoutCurve(profile), followModelAdvice))}>
          Go back to the suggested model
        </Link>
      )}
      <SecondEquation />
      <ModelSettings />
    </Section>
  );
}
