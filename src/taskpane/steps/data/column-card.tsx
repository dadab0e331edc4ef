import { possibleKinds, type ColumnKind } from "../../../advice/kinds";
import type { ColumnProfile } from "../../../advice/profile";
import { commonestFirst } from "../../../advice/summary";
import { counted, wholeNumber } from "../../../core/text";
import { setKind } from "../../../advice/draft/draft";
import { rangeText } from "../../../words/range";
import { Picker } from "../../ui/fields";
import { ProblemCard } from "../../ui/problem-card";
import { useDraft } from "../../ui/use-session";

export const KIND_LABELS: Record<ColumnKind, string> = {
  number: "Number",
  category: "Category",
  date: "Date",
  yesNo: "Yes/no",
  identifier: "Identifier",
};

const TOP_LEVELS = 3;

export function ColumnCard({ column, selectsCell }: { column: ColumnProfile; selectsCell: boolean }) {
  const { edit } = useDraft();
  const { name, kind, numbers, missing, errors, problem } = column;
  const hasShape = numbers && (kind === "number" || kind === "date");
  return (
    <div className="stack tight">
      <div className="row spread">
        <span className="strong">{name}</span>
        {!problem && (
          <Picker
            aria-label={`Kind of ${name}`}
            value={kind}
            options={possibleKinds(column).map((option) => [option, KIND_LABELS[option]])}
            onChange={(chosen) => edit(setKind(column, chosen))}
          />
        )}
      </div>
      {problem ? (
        <ProblemCard problem={problem} selectsCell={selectsCell} />
      ) : (
        <div className="row hint">
          {hasShape && <Histogram counts={numbers.histogram} />}
          <span className="grow">{hasShape ? rangeText(column, numbers) : levelsOf(column)}</span>
          {missing > 0 && <span className="badge">{wholeNumber(missing)} missing</span>}
          {errors > 0 && <span className="badge">{counted(errors, "error")}</span>}
        </div>
      )}
    </div>
  );
}

function levelsOf({ kind, levels, distinct, present }: ColumnProfile): string {
  if (present === 0) return "Empty";
  if (kind === "identifier") return "Names the rows";
  if (levels.length === 0) return Number.isFinite(distinct) ? counted(distinct, "value") : "Very many values";
  const top = commonestFirst(levels).slice(0, TOP_LEVELS);
  const shares = top.map(({ name, count }) => `${name} (${Math.max(1, Math.round((100 * count) / present))}%)`);
  return [...shares, ...(distinct > top.length ? [`${wholeNumber(distinct - top.length)} more`] : [])].join(", ");
}

function Histogram({ counts }: { counts: number[] }) {
  const tallest = Math.max(...counts);
  return (
    <svg className="histogram" viewBox={`0 0 ${counts.length} 1`} preserveAspectRatio="none" aria-hidden>
      {counts.map((count, at) => {
        // A lone outlier is worth seeing.
        const height = count && Math.max(0.06, count / tallest);
        return <rect key={at} x={at} y={1 - height} width={0.8} height={height} />;
      })}
    </svg>
  );
}
