import { Field, Radio, RadioGroup } from "@fluentui/react-components";
import type { ColumnKind } from "../../../advice/kinds";
import type { ColumnProfile } from "../../../advice/profile";
import { setKind } from "../../../advice/draft/draft";
import { useDraft } from "../../ui/use-session";

/** Store 140 is not forty more than store 100. The likelier answer is already chosen. */
export function CodesQuestion({ column }: { column: ColumnProfile }) {
  const { edit } = useDraft();
  const { name, kind, numbers } = column;
  if (!numbers) return null;
  return (
    <Field
      className="aside"
      size="small"
      label={`${name} runs from ${numbers.min} to ${numbers.max}. Number or category?`}
    >
      <RadioGroup
        className="radios"
        value={kind}
        onChange={(_, { value }) => edit(setKind(column, value as ColumnKind))}
      >
        <Radio value="number" label="Number" />
        <Radio value="category" label="Category" />
      </RadioGroup>
    </Field>
  );
}
