import { Link } from "@fluentui/react-components";
import { driverColumns, tickedDrivers, tickSuitable } from "../../../advice/choices/columns";
import { addDriver, inTurn, removeDriver } from "../../../advice/draft/draft";
import { type ColumnProfile, findColumn } from "../../../advice/profile";
import { wizardQuestion } from "../../../advice/questions";
import { Tick } from "../../ui/fields";
import { Notice } from "../../ui/notice";
import { SearchList } from "../../ui/search-list";
import { Section } from "../../ui/section";
import { useDraft } from "../../ui/use-session";
import { KIND_LABELS } from "../data/column-card";
import { CodesQuestion } from "./codes-question";

export function Drivers() {
  const { draft, profile, edit } = useDraft();
  const drivers = tickedDrivers(draft);
  const isTicked = ({ name }: ColumnProfile) => drivers.includes(name);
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
        items={driverColumns(draft, profile)}
        textOf={({ name }) => name}
        isPinned={isTicked}
        actions={(found) => (
          <div className="row wrap">
            <Link onClick={() => edit(tickSuitable(found, profile))}>Tick all that suit</Link>
            <Link onClick={() => edit(inTurn(...drivers.map(removeDriver)))}>Clear</Link>
            <span className="hint end">{drivers.length} ticked</span>
          </div>
        )}
      >
        {(column) => (
          <>
            <div className="row spread">
              <Tick
                label={column.name}
                checked={isTicked(column)}
                onChange={(isOn) => edit(isOn ? addDriver(column) : removeDriver(column.name))}
              />
              <span className="hint whole">{KIND_LABELS[column.kind]}</span>
            </div>
            {isTicked(column) && column.mayBeCodes && <CodesQuestion column={column} />}
          </>
        )}
      </SearchList>
    </Section>
  );
}
