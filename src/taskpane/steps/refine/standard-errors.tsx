import { Field, Radio, RadioGroup } from "@fluentui/react-components";
import type { ErrorOptions } from "../../../advice/defaults";
import { clusterColumns, timeColumns } from "../../../advice/choices/columns";
import {
  correctionsFor,
  errorAdvice,
  followsErrorAdvice,
  type Relation,
  relationOf,
  relationsFor,
  setErrors,
  setRelation,
} from "../../../advice/choices/errors";
import { resolutionOf } from "../../../advice/choices/model";
import { setOptions } from "../../../advice/draft/draft";
import { accepts } from "../../../core/settings/resolve";
import { Choice, byName, NumberField, OptionalChoice, wholeFrom } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

const RELATION_LABELS: Record<Relation, string> = {
  robust: "Each row stands alone (robust)",
  cluster: "Rows come in groups (clustered)",
  HAC: "Rows follow in time (Newey-West)",
  classical: "As Excel's ToolPak assumes (classical)",
};

const LEVELS = [0.8, 0.9, 0.95, 0.99];

const levelLabel = (level: number): string => `${Number((100 * level).toPrecision(6))}% (confidence level)`;

export function StandardErrors() {
  const { draft, profile, edit } = useDraft();
  const resolution = resolutionOf(draft, profile);
  const { model, se, cluster = [], lags, time, panel, level } = resolution.settings;
  const set = (changes: ErrorOptions) => edit(setErrors(changes, profile));
  const groups = clusterColumns(draft, profile);
  const [relation, relations] = [relationOf(resolution), relationsFor(resolution, draft, profile)];
  const corrections = correctionsFor(resolution);
  const why = followsErrorAdvice(draft) ? errorAdvice(draft, profile).why : undefined;
  const isModelled = relation === "classical" && !se && resolution.estimator.allowsFor.includes("time");
  return (
    <>
      {relations.length < 2 ? (
        <p className="hint">This kind of model leaves no choice of standard errors.</p>
      ) : (
        <Field
          label="How are the rows related?"
          hint={isModelled ? "The model itself allows for rows that follow in time." : why}
        >
          <RadioGroup
            className="radios column"
            value={isModelled ? "" : relation}
            onChange={(_, { value }) => edit(setRelation(value as Relation, profile))}
          >
            {relations.map((value) => (
              <Radio key={value} value={value} label={RELATION_LABELS[value]} />
            ))}
          </RadioGroup>
        </Field>
      )}
      {relation === "cluster" && (
        <>
          <Choice
            label="Grouped by"
            value={cluster[0]}
            options={byName(groups)}
            onChange={(name) => set({ cluster: [name, ...cluster.slice(1).filter((other) => other !== name)] })}
          />
          <OptionalChoice
            label="And also by"
            none="Nothing else"
            value={cluster[1]}
            options={byName(groups.filter(({ name }) => name !== cluster[0]))}
            onChange={(name) => set({ cluster: name ? [cluster[0], name] : [cluster[0]] })}
          />
        </>
      )}
      {relation === "HAC" && (
        <NumberField
          label="Periods that carry over (lags)"
          hint="Leave it empty to have it chosen for you."
          value={lags}
          check={wholeFrom(0)}
          onChange={(periods) => set({ lags: periods })}
        />
      )}
      {relation === "robust" && corrections.length > 0 && (
        <Choice
          label="Small-sample correction"
          value={se}
          options={corrections.map((kind) => [kind, kind === "robust" ? "The usual one" : kind])}
          placeholder="The model's own"
          onChange={(kind) => set({ se: kind })}
        />
      )}
      <OptionalChoice
        label="Time order comes from"
        none="The order of the rows"
        value={time}
        options={byName(timeColumns(draft, profile))}
        onChange={(name) => edit(setOptions({ time: name }))}
      />
      <OptionalChoice
        label="A separate series for each"
        none="Just one series"
        value={panel}
        options={byName(groups)}
        onChange={(name) => edit(setOptions({ panel: name }))}
      />
      {accepts(model, "level") && (
        <Choice
          label="How sure should the intervals be?"
          value={level}
          placeholder={levelLabel(level)}
          options={LEVELS.map((share) => [share, levelLabel(share)])}
          onChange={(share) => edit(setOptions({ level: share }))}
        />
      )}
    </>
  );
}
