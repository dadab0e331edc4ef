import { Field, Radio, RadioGroup } from "@fluentui/react-components";

interface YesOrNoProps {
  asks: string;
  /** What each answer means, where the question leaves any doubt. */
  answers?: [yes: string, no: string];
  isYes: boolean;
  onChange: (isYes: boolean) => void;
  className?: string;
}

/** A business question, with the likelier answer already chosen. */
export function YesOrNo({ asks, answers: [yes, no] = ["Yes", "No"], isYes, onChange, className }: YesOrNoProps) {
  return (
    <Field className={className} size="small" label={asks}>
      <RadioGroup className="radios" value={isYes ? yes : no} onChange={(_, { value }) => onChange(value === yes)}>
        <Radio value={yes} label={yes} />
        <Radio value={no} label={no} />
      </RadioGroup>
    </Field>
  );
}
