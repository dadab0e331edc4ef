import { Button, Spinner } from "@fluentui/react-components";
import { useState } from "react";
import { counted } from "../../core/text";
import { commonSource, type Entry, type Library, loadLibrary } from "../saved/library";
import { compare } from "../session/deliver";
import { Notice } from "../ui/notice";
import { ProblemCard } from "../ui/problem-card";
import { Screen } from "../ui/screen";
import { Section } from "../ui/section";
import { useLoaded } from "../ui/use-loaded";
import { useSession } from "../ui/use-session";
import { SourceModels } from "./source-models";

export function SavedPage() {
  const { session } = useSession();
  const [edition, setEdition] = useState(0);
  const [tickedIds, setTickedIds] = useState<string[]>([]);
  const library = useLoaded(() => loadLibrary(session.workbook), [edition]);
  const entries = library?.value?.entries ?? [];
  const ticked = tickedIds.flatMap((id) => entries.find(({ model }) => model.id === id) ?? []);
  const tick = ({ model: { id } }: Entry, isOn: boolean) =>
    setTickedIds(isOn ? [...tickedIds, id] : tickedIds.filter((other) => other !== id));
  const remove = async ({ model }: Entry) => {
    await session.tasks.run("Forgetting the model", () => session.workbook.deleteModel(model.id));
    setEdition(edition + 1);
  };
  const addresses = [...new Set(entries.map(({ source }) => source?.address))];
  return (
    <Screen name="Saved models" footer={entries.length > 1 && <Comparison ticked={ticked} />}>
      {!library && <Spinner size="small" label="Looking for saved models…" />}
      {library?.problem && <ProblemCard problem={library.problem} />}
      {library?.value && <Unreadable library={library.value} />}
      {library?.value && entries.length === 0 && (
        <Section title="No saved models yet">
          <p>
            Each report that you create saves its model in this workbook. You can then rerun it on new data, change it,
            or compare it with others.
          </p>
        </Section>
      )}
      {addresses.map((address) => (
        <SourceModels
          key={address ?? ""}
          entries={entries.filter(({ source }) => source?.address === address)}
          ticked={ticked}
          onTick={tick}
          onRemove={remove}
        />
      ))}
    </Screen>
  );
}

function Unreadable({ library: { unreadable } }: { library: Library }) {
  const [later, damaged] = ["later", "damaged"].map((kind) => unreadable.filter((reason) => reason === kind).length);
  return (
    <>
      {later > 0 && (
        <Notice>
          {counted(later, "model was", "models were")} saved by a later version of this add-in. Update the add-in to
          open {later > 1 ? "them" : "it"}. Nothing has been changed.
        </Notice>
      )}
      {damaged > 0 && (
        <Notice intent="warning">
          {counted(damaged, "saved model is", "saved models are")} damaged and cannot be opened. Nothing has been
          changed, and the reports are not affected.
        </Notice>
      )}
    </>
  );
}

function Comparison({ ticked }: { ticked: Entry[] }) {
  const { session } = useSession();
  const table = commonSource(ticked.map(({ source }) => source));
  const missing =
    ticked.length < 2
      ? "Tick two or more models to compare them."
      : table
        ? undefined
        : "Only models of the same rows of one table can be compared.";
  return (
    <>
      <p role="status" className="status">
        {missing ?? `${ticked.length} models, on the rows that all can use`}
      </p>
      <Button appearance="primary" disabled={missing !== undefined} onClick={() => compare(session, ticked, table)}>
        Compare side by side
      </Button>
    </>
  );
}
