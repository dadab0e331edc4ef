import { Link, Switch } from "@fluentui/react-components";
import { useState } from "react";
import { forgetAnswers, hasAnswers } from "../../../advice/draft/answers";
import { setOptions } from "../../../advice/draft/draft";
import { lacksHeaders } from "../../../advice/profile";
import { counted } from "../../../core/text";
import { SAMPLES } from "../../../samples";
import { trySample } from "../../session/examples";
import type { Data } from "../../session/state";
import { Notice } from "../../ui/notice";
import { ProblemCard } from "../../ui/problem-card";
import { SearchList } from "../../ui/search-list";
import { Section, Tile } from "../../ui/section";
import { SourceList } from "../../ui/source-list";
import { useDraft, useSession } from "../../ui/use-session";
import { ColumnCard } from "./column-card";

export function DataStep() {
  const { data } = useSession();
  return (
    <>
      <p className="hint">
        Find out what drives a number, forecast it, or test a change. You get a report in plain words.
      </p>
      {data ? <FoundData key={data.source.address} data={data} /> : <NoData />}
    </>
  );
}

function NoData() {
  const { session } = useSession();
  return (
    <>
      <Section title="Start with a table">
        <p>Click any cell in your data. It needs a row of headers, and a row for each case.</p>
        <Tile title="Use the selected cell" detail="Finds the table around it" onClick={() => session.useSelection()} />
      </Section>
      <Samples />
    </>
  );
}

function Samples() {
  const { session } = useSession();
  return (
    <Section title="Try sample data">
      {SAMPLES.map((sample) => (
        <Tile
          key={sample.name}
          title={sample.name}
          detail={sample.description}
          onClick={() => trySample(session, sample)}
        />
      ))}
    </Section>
  );
}

function FoundData({ data }: { data: Data }) {
  const { session, profile: read } = useSession();
  const { profile } = useDraft();
  const [isChoosing, setChoosing] = useState(false);
  const firstDoubt = profile.columns.find(({ problem }) => problem);
  return (
    <>
      <Section title="Your data">
        <div>
          <p className="strong">{data.source.address}</p>
          {read?.value && (
            <p className="hint">
              {counted(profile.rows, "row")}, {counted(profile.columns.length, "column")}
            </p>
          )}
        </div>
        <div className="row wrap">
          <Link onClick={() => session.useSelection()}>Use the selection</Link>
          <Link aria-expanded={isChoosing} onClick={() => setChoosing(!isChoosing)}>
            Other data
          </Link>
          <Link onClick={() => session.readAgain()}>Refresh</Link>
        </div>
        {isChoosing && <SourceList except={data.source} onChoose={(source) => session.useSource(async () => source)} />}
        {read?.problem && <ProblemCard problem={read.problem} />}
        {lacksHeaders(profile) && (
          <Notice intent="warning">
            The first row looks like data, but it is being read as the headers and so is not in the model. Insert a row
            above it, name each column there, and press “Use the selection”.
          </Notice>
        )}
        {data.source.leftOutFrom && (
          <Notice>
            The cells from {data.source.leftOutFrom} down look like something else, and are left out. To use them,
            select all the data.
          </Notice>
        )}
        <LeftOut data={data} />
      </Section>
      {isChoosing && <Samples />}
      {read?.value && (
        <Section title="Columns">
          <SearchList noun="columns" className="cards" items={profile.columns} textOf={({ name }) => name}>
            {(column) => <ColumnCard column={column} selectsCell={column === firstDoubt} />}
          </SearchList>
        </Section>
      )}
    </>
  );
}

/** The rows that are not used, and the answers that decided how the rest are read. */
function LeftOut({ data: { includesHidden } }: { data: Data }) {
  const { session, profile: read } = useSession();
  const { draft, profile, edit } = useDraft();
  const hiddenRows = read?.value?.hiddenRows ?? 0;
  return (
    <>
      {hiddenRows > 0 && (
        <Notice>
          <p>
            {counted(hiddenRows, "filtered or hidden row is", "filtered or hidden rows are")}{" "}
            {includesHidden ? "included" : "left out"}.
          </p>
          <Switch
            className="tick"
            label="Include them"
            checked={includesHidden}
            onChange={(_, { checked }) => session.includeHidden(checked)}
          />
        </Notice>
      )}
      {profile.totalRows > 0 && (
        <Notice>
          <p>{counted(profile.totalRows, "row of totals is", "rows of totals are")} left out.</p>
          <Link onClick={() => edit(setOptions({ totals: "keep" }))}>Treat as data</Link>
        </Notice>
      )}
      {hasAnswers(draft) && (
        <Link onClick={() => edit(forgetAnswers(read?.value))}>Forget my answers about this data</Link>
      )}
    </>
  );
}
