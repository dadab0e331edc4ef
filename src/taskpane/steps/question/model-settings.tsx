import { exposureColumns, instrumentColumns } from "../../../advice/choices/columns";
import { resolutionOf, setExposure, setSettings, wordedRating } from "../../../advice/choices/model";
import { driverNames } from "../../../advice/draft/draft";
import type { Options } from "../../../core/options/options";
import { accepts } from "../../../core/settings/resolve";
import { byName, Choice, labelled, NumberField, OptionalChoice, Ticks } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

const EFFECTS_ON: Record<NonNullable<Options["effect"]>, string> = {
  censored: "The outcome as recorded (censored)",
  conditional: "Cases off the limit (conditional)",
  latent: "The outcome with no limit (latent)",
};

const PERCENTILES = [10, 25, 50, 75, 90];

/** The settings that the model takes and no others, as the fit will use them. */
export function ModelSettings() {
  const { draft, profile, edit } = useDraft();
  const { name: model, settings } = resolutionOf(draft, profile);
  const set = (changes: Options) => edit(setSettings(changes, profile));
  const percentile = settings.quantile && Math.round(1000 * settings.quantile) / 10;
  const rating = wordedRating(draft, profile);
  return (
    <>
      {rating && (
        <Ticks
          label="Tick its levels from the lowest to the highest"
          hint={settings.order?.join(", then ")}
          names={rating.levels.map(({ name }) => name)}
          ticked={settings.order ?? []}
          onChange={(order) => set({ order })}
        />
      )}
      {accepts(model, "lower") && (
        <div className="row fill top">
          <NumberField label="Lower limit" value={settings.lower} onChange={(lower) => set({ lower })} />
          <NumberField label="Upper limit" value={settings.upper} onChange={(upper) => set({ upper })} />
        </div>
      )}
      {settings.lower !== undefined && !settings.given.includes("lower") && (
        <p className="hint">The lower limit is {settings.lower} until you give a limit of your own.</p>
      )}
      {accepts(model, "effect") && (
        <Choice
          label="Report the effects on"
          value={settings.effect}
          options={labelled(EFFECTS_ON)}
          onChange={(effect) => set({ effect })}
        />
      )}
      {accepts(model, "exposure") && (
        <OptionalChoice
          label="Count it per (exposure)"
          hint="For rows of different size, such as claims per policy."
          none="Row"
          value={settings.exposure}
          options={byName(exposureColumns(draft, profile))}
          onChange={(exposure) => edit(setExposure(exposure, profile))}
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
          value={settings.lambda}
          check={(lambda) => (lambda < 0 ? "Type 0 or more." : undefined)}
          onChange={(lambda) => set({ lambda })}
        />
      )}
      {accepts(model, "instruments") && (
        <>
          <Ticks
            label="Which driver is tangled up with the outcome (endogenous)?"
            names={driverNames(draft)}
            ticked={settings.endogenous ?? []}
            onChange={(endogenous) => set({ endogenous })}
          />
          <Ticks
            label="What moves that driver, and nothing else (instruments)?"
            hint="A supplier's cost moves the price, but not the shoppers."
            names={instrumentColumns(draft, profile).map(({ name }) => name)}
            ticked={settings.instruments ?? []}
            onChange={(instruments) => set({ instruments })}
          />
        </>
      )}
    </>
  );
}
