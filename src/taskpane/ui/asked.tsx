import type { Field } from "../../advice/questions/question";
import { isoDate, serialOf } from "../../core/data/dates";
import { Choice, NumberField, Ticks, Typed } from "./fields";
import { Notice } from "./notice";
import { useSession } from "./use-session";

const serialOfIso = (iso: string): number => serialOf(...(iso.split("-").map(Number) as [number, number, number]));

/** Draws a field that the advice declares. */
export function Asked({ field }: { field: Field }) {
  const { session } = useSession();
  if (field.kind === "note") {
    return (
      <Notice>
        <p>{field.text}</p>
      </Notice>
    );
  }
  const words = { label: field.label, hint: field.fault ?? field.hint };
  switch (field.kind) {
    case "choice":
      return (
        <Choice
          {...words}
          value={field.value}
          placeholder={field.value}
          options={field.options.map((option) => [option, option])}
          onChange={(value) => session.edit(field.set(value))}
        />
      );
    case "ticks":
      return (
        <Ticks
          {...words}
          names={field.options}
          ticked={field.value ?? []}
          onChange={(names) => session.edit(field.set(names))}
        />
      );
    case "number":
      return <NumberField {...words} value={field.value} onChange={(value) => session.edit(field.set(value))} />;
    case "date":
      return (
        <Typed
          {...words}
          type="date"
          value={field.value === undefined ? "" : isoDate(field.value)}
          onCommit={(iso) => session.edit(field.set(iso ? serialOfIso(iso) : undefined))}
        />
      );
  }
}
