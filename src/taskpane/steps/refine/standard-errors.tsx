import { Field, Radio, RadioGroup } from "@fluentui/react-components";
import type { ErrorOptions } from "../../../advice/defaults";
import { outcomeName, setOptions } from "../../../advice/draft/draft";
import { errorAdvice, errorOptionsOf, followsErrorAdvice, modelOf, setErrors } from "../../../advice/draft/request";
import { type ColumnProfile, holdsLabels } from "../../../advice/profile";
import { accepts, errorKindsOf, resolve } from "../../../core/settings/resolve";
import { Choice, labelled, byName, NumberField, OptionalChoice, wholeFrom } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

const RELATIONS = {
  robust: "Each row stands alone (robust)",
  cluster: "Rows come in groups (clustered)",
  HAC: "Rows follow in time (Newey-West)",
  classical: "As Excel's ToolPak assumes (classical)",
};
type Relation = keyof typeof RELATIONS;

const LEVELS = [0.8, 0.9, 0.95, 0.99];

const canGroup = (column: ColumnProfile): boolean =>
  column.distinct > 1 && column.distinct < column.present && (column.numbers?.isWhole ?? true);

export function StandardErrors() {
  const { draft, profile, edit } = useDraft();
  const model = modelOf(draft, profile);
  const { taken, estimator } = resolve({ ...errorOptionsOf(draft, profile), model });
  const { se, cluster = [], lags, time, panel } = taken;
  const set = (changes: ErrorOptions) => edit(setErrors(changes, profile));
  const others = profile.columns.filter(({ name }) => name !== outcomeName(draft));
  const groups = others.filter(canGroup).sort((a, b) => Number(holdsLabels(b)) - Number(holdsLabels(a)));
  const kinds = estimator.errors ? ["robust" as const, ...errorKindsOf(estimator)] : [];
  const relations = labelled(RELATIONS).filter(([kind]) =>
    kind === "cluster" ? accepts(model, kind) && groups.length > 0 : kinds.includes(kind),
  );
  const relation: Relation = cluster.length > 0 ? "cluster" : se === "HAC" || se === "classical" ? se : "robust";
  const relate = (next: Relation) =>
    set(
      next === "cluster"
        ? { se: undefined, cluster: [panel ?? groups[0].name], lags: undefined }
        : { se: next, cluster: undefined, lags: undefined },
    );
  return (
    <>
      {relations.length < 2 ? (
        <p className="hint">This kind of model leaves no choice of standard errors.</p>
      ) : (
        <Field
          label="How are the rows related?"
          hint={followsErrorAdvice(draft) ? errorAdvice(draft, profile).why : undefined}
        >
          <RadioGroup className="radios column" value={relation} onChange={(_, { value }) => relate(value as Relation)}>
            {relations.map(([value, label]) => (
              <Radio key={value} value={value} label={label} />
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
      {relation === "robust" && kinds.includes("HC3") && (
        <Choice
          label="Small-sample correction"
          value={se}
          options={kinds
            .filter((kind) => kind === "robust" || kind.startsWith("HC"))
            .map((kind) => [kind, kind === "robust" ? "The usual one" : kind])}
          placeholder="The model's own"
          onChange={(kind) => set({ se: kind })}
        />
      )}
      <OptionalChoice
        label="Time order comes from"
        none="The order of the rows"
        value={time}
        options={byName(others.filter(({ numbers, kind }) => kind === "date" || numbers?.isWhole))}
        onChange={(name) => set({ time: name })}
      />
      <OptionalChoice
        label="A separate series for each"
        none="Just one series"
        value={panel}
        options={byName(groups)}
        onChange={(name) => set({ panel: name })}
      />
      {accepts(model, "level") && (
        <Choice
          label="How sure should the intervals be?"
          value={draft.options.level ?? 0.95}
          options={LEVELS.map((level) => [level, `${100 * level}% (confidence level)`])}
          onChange={(level) => edit(setOptions({ level }))}
        />
      )}
    </>
  );
}
