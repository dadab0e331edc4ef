import { Link } from "@fluentui/react-components";
import { driverNames, inTurn, outcomeName, removeDriver, setOptions } from "../../../advice/draft/draft";
import { modelAdvice, modelOf, setSettings, settingsOf } from "../../../advice/draft/request";
import type { ModelName } from "../../../core/options/names";
import type { Options } from "../../../core/options/options";
import { accepts } from "../../../core/settings/resolve";
import { Choice, labelled, byName, NumberField, OptionalChoice, Picker, Ticks } from "../../ui/fields";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { MODELS } from "./models";

export function ModelChoice() {
  const { draft, profile, edit } = useDraft();
  const advice = modelAdvice(draft, profile);
  const model = modelOf(draft, profile);
  const choose = (chosen: ModelName) => edit(setOptions({ ...advice?.limits, model: chosen }));
  return (
    <Section title="Which kind of model?">
      <Picker
        aria-label="Kind of model"
        value={model}
        options={(Object.keys(MODELS) as ModelName[]).map((name) => [name, MODELS[name].label])}
        onChange={choose}
      />
      <p className="hint">{model === advice?.model ? advice.why : MODELS[model].use}</p>
      {advice && model !== advice.model && (
        <Link onClick={() => choose(advice.model)}>Go back to the suggested model</Link>
      )}
      <Settings model={model} />
    </Section>
  );
}

const TOBIT_EFFECTS: Record<NonNullable<Options["effect"]>, string> = {
  censored: "The outcome as recorded (censored)",
  conditional: "Cases off the limit (conditional)",
  latent: "The outcome with no limit (latent)",
};

const PERCENTILES = [10, 25, 50, 75, 90];

/** The settings that the model takes, and no others. */
function Settings({ model }: { model: ModelName }) {
  const { draft, profile, edit } = useDraft();
  const options = settingsOf(draft, profile);
  const set = (changes: Options) => edit(setSettings(changes, profile));
  const drivers = driverNames(draft);
  const others = profile.columns.filter(({ name, kind }) => kind !== "identifier" && name !== outcomeName(draft));
  const spare = others.filter(({ name }) => !drivers.includes(name));
  const percentile = Math.round(1000 * (options.quantile ?? 0.5)) / 10;
  return (
    <>
      {accepts(model, "lower") && (
        <div className="row fill top">
          <NumberField label="Lower limit" value={options.lower} onChange={(lower) => set({ lower })} />
          <NumberField label="Upper limit" value={options.upper} onChange={(upper) => set({ upper })} />
        </div>
      )}
      {accepts(model, "lower") && options.lower === undefined && options.upper === undefined && (
        <p className="hint">With neither, the lower limit is 0.</p>
      )}
      {accepts(model, "effect") && (
        <Choice
          label="Report the effects on"
          value={options.effect ?? "censored"}
          options={labelled(TOBIT_EFFECTS)}
          onChange={(effect) => set({ effect })}
        />
      )}
      {accepts(model, "exposure") && (
        <OptionalChoice
          label="Count it per (exposure)"
          hint="For rows of different size, such as claims per policy."
          none="Row"
          value={options.exposure}
          options={byName(others.filter(({ kind }) => kind === "number"))}
          onChange={(exposure) => edit(inTurn(removeDriver(exposure), setSettings({ exposure }, profile)))}
        />
      )}
      {accepts(model, "quantile") && (
        <Choice
          label="Which part of the outcome?"
          value={percentile}
          placeholder={`Percentile ${percentile}`}
          options={PERCENTILES.map((share) => [
            share,
            share === 50 ? "The middle (median)" : `The ${share}th percentile`,
          ])}
          onChange={(share) => set({ quantile: share / 100 })}
        />
      )}
      {accepts(model, "lambda") && (
        <NumberField
          label="How much to steady it (lambda)"
          hint="Leave it empty to have it chosen for you."
          value={options.lambda}
          check={(lambda) => (lambda < 0 ? "Type 0 or more." : undefined)}
          onChange={(lambda) => set({ lambda })}
        />
      )}
      {accepts(model, "instruments") && (
        <>
          <Ticks
            label="Which driver is tangled up with the outcome (endogenous)?"
            names={drivers}
            ticked={options.endogenous ?? []}
            onChange={(endogenous) => set({ endogenous })}
          />
          <Ticks
            label="What moves that driver, and nothing else (instruments)?"
            hint="A supplier's cost moves the price, but not the shoppers."
            names={spare.map(({ name }) => name)}
            ticked={options.instruments ?? []}
            onChange={(instruments) => set({ instruments })}
          />
        </>
      )}
    </>
  );
}
