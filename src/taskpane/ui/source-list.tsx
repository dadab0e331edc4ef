import { Spinner } from "@fluentui/react-components";
import type { Source } from "../../workbook/workbook";
import { ProblemCard } from "./problem-card";
import { Tile } from "./section";
import { useLoaded } from "./use-loaded";
import { useSession } from "./use-session";

/** The workbook's tables, to choose one from. The sheets that this add-in wrote reports on are not among them. */
export function SourceList({ except, onChoose }: { except?: Source; onChoose: (source: Source) => void }) {
  const { session } = useSession();
  const sources = useLoaded(() => session.otherSources(except), []);
  if (!sources) return <Spinner size="tiny" label="Looking for tables…" />;
  if (sources.problem) return <ProblemCard problem={sources.problem} />;
  return (
    <>
      {sources.value.map((source) => (
        <Tile key={source.address} title={source.sheetName} detail={source.address} onClick={() => onChoose(source)} />
      ))}
      <Tile
        title="The selected cells"
        detail={
          sources.value.length === 0 ? "No other table was found. Select one first." : "For a table that is not listed"
        }
        onClick={() => session.withSelection(onChoose)}
      />
    </>
  );
}
