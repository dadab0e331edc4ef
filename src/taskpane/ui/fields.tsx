import { Button, Checkbox, Field, Input, Select, Textarea } from "@fluentui/react-components";
import { Dismiss16Regular } from "@fluentui/react-icons/svg/dismiss";
import { useState, type KeyboardEvent, type ReactNode } from "react";

export type Option<T> = readonly [value: T, label: string];

export const byName = (items: readonly { name: string }[]): Option<string>[] => items.map(({ name }) => [name, name]);

export const labelled = <T extends string>(labels: Record<T, string>): Option<T>[] =>
  Object.entries(labels) as [T, string][];

interface PickerProps<T> {
  value: T | undefined;
  options: Option<T>[];
  onChange: (value: T) => void;
  /** Shown while `value` is none of the options. */
  placeholder?: string;
  /** For a picker that has no label of its own. */
  "aria-label"?: string;
}

/** The system's own drop-down, which is the best there is for long lists and screen readers. */
export function Picker<T>({ value, options, onChange, placeholder = "Choose…", ...aria }: PickerProps<T>) {
  const chosen = options.findIndex(([option]) => option === value);
  return (
    <Select
      {...aria}
      className="picker"
      value={chosen}
      onChange={(_, data) => onChange(options[Number(data.value)][0])}
    >
      {chosen < 0 && (
        <option value={-1} disabled>
          {placeholder}
        </option>
      )}
      {options.map(([, label], at) => (
        <option key={at} value={at}>
          {label}
        </option>
      ))}
    </Select>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

export function Choice<T>({ label, hint, ...picker }: Labelled & PickerProps<T>) {
  return (
    <Field label={label} hint={hint}>
      <Picker {...picker} />
    </Field>
  );
}

/** A choice of a name that may be left empty. */
export function OptionalChoice({
  none,
  options,
  ...rest
}: Labelled & PickerProps<string | undefined> & { none: string }) {
  return <Choice {...rest} options={[[undefined, none], ...options]} />;
}

export function Tick({
  label,
  checked,
  onChange,
  disabled,
}: {
  label: string;
  checked: boolean;
  onChange: (isOn: boolean) => void;
  disabled?: boolean;
}) {
  return (
    <Checkbox
      className="tick"
      label={label}
      checked={checked}
      disabled={disabled}
      onChange={(_, data) => onChange(data.checked === true)}
    />
  );
}

/** A tick for each name, of which any number may be on. */
export function Ticks({
  label,
  hint,
  names,
  ticked,
  onChange,
}: Labelled & { names: string[]; ticked: string[]; onChange: (ticked: string[]) => void }) {
  return (
    <fieldset>
      <legend>{label}</legend>
      {hint && <p className="hint">{hint}</p>}
      <div className="ticks">
        {names.map((name, at) => (
          <Tick
            key={at}
            label={name}
            checked={ticked.includes(name)}
            onChange={(isOn) => onChange(isOn ? [...ticked, name] : ticked.filter((other) => other !== name))}
          />
        ))}
      </div>
    </fieldset>
  );
}

interface TypedProps extends Labelled {
  value: string;
  type?: "text" | "long" | "number" | "date";
  /** Returns what is wrong with the text, if anything. */
  onCommit: (text: string) => string | void;
}

/** Text that counts once it is finished, with Enter or by leaving the box. */
export function Typed({ label, hint, value, type = "text", onCommit }: TypedProps) {
  const [typed, setTyped] = useState<{ text: string; fault?: string }>();
  const commit = (text = typed?.text) => {
    const fault = text === undefined || text === value ? undefined : onCommit(text);
    setTyped(fault && text !== undefined ? { text, fault } : undefined);
  };
  const box = {
    value: typed?.text ?? value,
    // A date is picked from a calendar, after which nobody thinks of pressing Enter.
    onChange: (_: unknown, { value: text }: { value: string }) =>
      type === "date" && text >= "1900" ? commit(text) : setTyped({ text }),
    onBlur: () => commit(),
    onKeyDown: (event: KeyboardEvent) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      commit();
    },
  };
  return (
    <Field label={label} hint={hint} validationMessage={typed?.fault}>
      {type === "long" ? (
        <Textarea {...box} className="code" rows={4} resize="vertical" spellCheck={false} />
      ) : (
        <Input {...box} type={type} step="any" />
      )}
    </Field>
  );
}

interface NumberProps extends Labelled {
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  check?: (value: number) => string | undefined;
}

export function NumberField({ value, onChange, check, ...labels }: NumberProps) {
  const commit = (text: string) =>
    text === "" ? onChange(undefined) : (check?.(Number(text)) ?? onChange(Number(text)));
  return <Typed {...labels} type="number" value={String(value ?? "")} onCommit={commit} />;
}

export const wholeFrom = (least: number) => (value: number) =>
  Number.isInteger(value) && value >= least ? undefined : `Type a whole number, ${least} or more.`;

/** Things that the analyst has added, each with a way to take it out. */
export function Added({ items }: { items: { text: string; remove: () => void }[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="added">
      {items.map(({ text, remove }, at) => (
        <li key={at} className="row spread">
          <span>{text}</span>
          <Button
            size="small"
            appearance="subtle"
            icon={<Dismiss16Regular />}
            aria-label={`Remove: ${text}`}
            onClick={remove}
          />
        </li>
      ))}
    </ul>
  );
}
