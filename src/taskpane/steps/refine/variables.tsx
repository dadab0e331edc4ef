import { findColumn, holdsLabels, type ColumnProfile } from "../../../advice/profile";
import { call, column as plain } from "../../../core/formula/expression";
import { canUseOwnPast, shapedColumns } from "../../../advice/choices/columns";
import { isWorthUnlisting, unlistedOf } from "../../../advice/choices/unlisted";
import { change, outcomeName, reshapeOutcome } from "../../../advice/draft/draft";
import { setDateParts, setShape } from "../../../advice/draft/reshape";
import {
  constantsOf,
  datePartsOf,
  firstCuts,
  isSameForm,
  readCuts,
  shapeOf,
  SHAPES,
  type ShapeName,
} from "../../../advice/draft/shapes";
import { formsOf, isPlain } from "../../../advice/draft/terms";
import { baseField } from "../../../advice/questions/roles";
import { Asked } from "../../ui/asked";
import { Choice, NumberField, Tick, Ticks, Typed, wholeFrom } from "../../ui/fields";
import { SearchList } from "../../ui/search-list";
import { useDraft } from "../../ui/use-session";

const BY_FORMULA = "As the formula has it";

export function Variables() {
  const { draft, profile } = useDraft();
  const outcome = findColumn(profile, outcomeName(draft));
  return (
    <>
      {outcome?.kind === "number" && <OutcomeShape column={outcome} />}
      <SearchList noun="variables" className="stack" items={shapedColumns(draft, profile)} textOf={({ name }) => name}>
        {(column) => (
          <div className="stack tight">
            {column.kind === "date" ? (
              <DateParts column={column} />
            ) : holdsLabels(column) ? (
              <Category column={column} />
            ) : (
              <NumberShape column={column} />
            )}
          </div>
        )}
      </SearchList>
    </>
  );
}

function OutcomeShape({ column: { name } }: { column: ColumnProfile }) {
  const { draft, profile, edit } = useDraft();
  const [own, logged] = [plain(name), call("ln", plain(name))];
  const outcome = draft.outcome ?? own;
  const hasPast = formsOf(draft.terms, name).length > 0;

  return (
    <div className="stack tight">
      <Choice
        label={`${name} (the outcome)`}
        value={[own, logged].find((form) => isSameForm(form, outcome))}
        placeholder={BY_FORMULA}
        options={[
          [own, "In its own units"],
          [logged, SHAPES.log.label],
        ]}
        onChange={(next) => edit(reshapeOutcome(name, next))}
      />
      {(hasPast || canUseOwnPast(draft, profile)) && (
        <Tick
          label="Use its last value as a driver (lag)"
          checked={hasPast}
          onChange={(isOn) => edit(reshapeOutcome(name, outcome, isOn))}
        />
      )}
    </div>
  );
}

function NumberShape({ column }: { column: ColumnProfile }) {
  const { draft, edit } = useDraft();
  const { name } = column;
  const forms = formsOf(draft.terms, name);
  const [shape, constants] = [shapeOf(name, forms), constantsOf(forms)];
  const reshape = (next: ShapeName, values: number[]) => edit(setShape(name, next, values));
  const setCuts = (text: string) => {
    const cuts = readCuts(text, column);
    return cuts ? reshape("bins", cuts) : "Type numbers with semicolons between: 10; 20.5; 1000";
  };
  return (
    <>
      <Choice
        label={name}
        value={shape}
        placeholder={BY_FORMULA}
        options={(Object.keys(SHAPES) as ShapeName[]).map((option) => [option, SHAPES[option].label])}
        onChange={(next) => reshape(next, next === "bins" ? firstCuts(column) : [])}
      />
      {shape === "bins" && (
        <Typed label={`New bands of ${name} start at`} value={constants.join("; ")} onCommit={setCuts} />
      )}
      {(shape === "lag" || shape === "nowAndLag") && (
        <NumberField
          label={`Periods back for ${name}`}
          value={constants[0] ?? 1}
          check={wholeFrom(1)}
          onChange={(periods) => reshape(shape, [periods ?? 1])}
        />
      )}
    </>
  );
}

function Category({ column }: { column: ColumnProfile }) {
  const { draft, profile, edit } = useDraft();
  const { name } = column;
  const isUnlisted = unlistedOf(draft, profile) === name;
  const hasBase = formsOf(draft.terms, name).some((form) => isPlain(form, name));
  return (
    <>
      {hasBase && !isUnlisted ? (
        <Asked field={baseField(draft, column, `${name}: compare with (base level)`)} />
      ) : (
        <p>{name}</p>
      )}
      {!hasBase && <p className="hint">{BY_FORMULA}</p>}
      {(isUnlisted || isWorthUnlisting(draft, profile, column)) && (
        <Tick
          label={`Hold ${name} equal without listing each (fixed effects)`}
          checked={isUnlisted}
          onChange={(isOn) => edit(change({ unlisted: isOn ? name : null }))}
        />
      )}
    </>
  );
}

function DateParts({ column: { name } }: { column: ColumnProfile }) {
  const { draft, edit } = useDraft();
  const parts = datePartsOf(name, formsOf(draft.terms, name));
  const choose = (labels: string[]) =>
    edit(
      setDateParts(
        name,
        parts.flatMap(({ label, form }) => (labels.includes(label) ? [form] : [])),
      ),
    );
  return (
    <Ticks
      label={`${name}: trend and seasons`}
      names={parts.map(({ label }) => label)}
      ticked={parts.filter(({ isOn }) => isOn).map(({ label }) => label)}
      onChange={choose}
    />
  );
}
