import { Button } from "@fluentui/react-components";
import { useState } from "react";
import { listed } from "../../../core/text";
import { driverNames } from "../../../advice/draft/draft";
import { addInteraction, removeInteraction } from "../../../advice/draft/reshape";
import { crossedColumns } from "../../../advice/draft/terms";
import { Added, Choice, type Option } from "../../ui/fields";
import { useDraft } from "../../ui/use-session";

export function Interactions() {
  const { draft, edit } = useDraft();
  const [[first, second], setPair] = useState<(string | undefined)[]>([]);
  const drivers = driverNames(draft).map((name): Option<string> => [name, name]);
  if (drivers.length < 2) return <p className="hint">This needs at least two drivers.</p>;
  const isPair = first !== undefined && second !== undefined && first !== second;
  const add = () => {
    if (isPair) edit(addInteraction(first, second));
    setPair([]);
  };
  return (
    <>
      <Added
        items={crossedColumns(draft.terms).map((names) => ({
          text: `The effect of ${names[0]} may differ by ${listed(names.slice(1)) || "its own level"}`,
          remove: () => edit(removeInteraction(names)),
        }))}
      />
      <Choice label="Does the effect of" value={first} options={drivers} onChange={(name) => setPair([name, second])} />
      <Choice
        label="differ by"
        value={second}
        options={drivers.filter(([name]) => name !== first)}
        onChange={(name) => setPair([first, name])}
      />
      <Button disabledFocusable={!isPair} onClick={add}>
        Add to the model
      </Button>
    </>
  );
}
