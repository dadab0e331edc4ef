import { Link } from "@fluentui/react-components";
import { tickableColumns, tickedDrivers } from "../../../advice/choices/columns";
import { clearDrivers, leaveUnanswered, openDoubts, tickDriver, tickSuitable } from "../../../advice/choices/suitable";
import { removeDriver } from "../../../advice/draft/draft";
import { type ColumnProfile, findColumn } from "../../../advice/profile";
import { wizardQuestion } from "../../../advice/questions";
import { LIMITS } from "../../../core/limits";
import { wholeNumber } from "../../../core/text";
import { Tick } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { SearchList } from "../../ui/search-list";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { KIND_LABELS } from "../data/column-card";
import { AreCodes } from "./codes-question";
import { Doubts, Skipped } from "./skipped";

export function Drivers() {
  const { draft, profile, edit } = useDraft();
  const drivers = tickedDrivers(draft);
  const [columns, doubts] = [tickableColumns(draft, profile), openDoubts(draft)];
  const isTicked = ({ name }: ColumnProfile) => drivers.includes(name) || doubts.includes(name);
  // Without a search, the columns that the list does not offer are accounted for too.
  const tickAll = (found: ColumnProfile[]) =>
    edit(tickSuitable(profile, found.length < columns.length ? found : undefined));
  const clear = (name: string) => (doubts.includes(name) ? leaveUnanswered(name) : removeDriver(name));
  return (
    <Section title={wizardQuestion(draft).headings.drivers}>
      {drivers
        .filter((name) => !findColumn(profile, name))
        .map((name) => (
          <Notice key={name} intent="warning">
            <p>The table no longer has a column “{name}”.</p>
            <Link onClick={() => edit(removeDriver(name))}>Take it out of the model</Link>
          </Notice>
        ))}
      <SearchList
        noun="drivers"
        items={columns}
        textOf={({ name }) => name}
        isPinned={isTicked}
        actions={(found) => (
          <>
            <div className="row wrap">
              <Link disabled={found.length >= LIMITS.coefficients} onClick={() => tickAll(found)}>
                Tick all that suit
              </Link>
              <Link onClick={() => edit(clearDrivers(drivers))}>Clear</Link>
              <span className="hint end">{drivers.length + doubts.length} ticked</span>
            </div>
            {found.length >= LIMITS.coefficients && (
              <p className="hint">
                {wholeNumber(found.length)} columns are too many to tick at once: a model takes fewer than{" "}
                {wholeNumber(LIMITS.coefficients)}. Search for some of them, or choose a narrower range.
              </p>
            )}
            <Doubts />
          </>
        )}
      >
        {(column) => (
          <>
            <div className="row spread">
              <Tick
                label={column.name}
                checked={isTicked(column)}
                onChange={(isOn) => edit(isOn ? tickDriver(column, profile) : clear(column.name))}
              />
              <span className="hint whole">{column.problem ? "Has a question" : KIND_LABELS[column.kind]}</span>
            </div>
            {isTicked(column) && column.mayBeCodes && <AreCodes column={column} />}
          </>
        )}
      </SearchList>
      <Skipped />
    </Section>
  );
}
