import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { keysOf } from '../text/labels.ts';
import { useComplaint } from './form.tsx';

interface Labelled {
  label: string;
  /** The API's name for it. Whatever the API then says against it is shown under it. */
  name?: string;
  /** The label is then only read out. */
  bare?: boolean;
  hint?: string;
  error?: string;
  /** For a field too narrow to hold its error, which is shown elsewhere. */
  invalid?: boolean;
}

export interface Control<Value> extends Labelled {
  value: Value;
  onChange(value: Value): void;
}

type Wiring = { id: string; name?: string; 'aria-describedby'?: string; 'aria-invalid'?: true };

function Field({
  label,
  name,
  bare,
  hint,
  error: given,
  invalid,
  children,
}: Labelled & { children(wiring: Wiring): ComponentChildren }) {
  const id = useId();
  const complaint = useComplaint(name, label);
  const error = given ?? complaint;
  const note = error ?? hint;
  const noteId = note ? `${id}-note` : undefined;
  return (
    <div class="field">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children({ id, name, 'aria-describedby': noteId, 'aria-invalid': error || invalid ? true : undefined })}
      {note && (
        <small id={noteId} class={error ? 'error' : undefined}>
          {note}
        </small>
      )}
    </div>
  );
}

interface TextProps extends Control<string> {
  type?: 'text' | 'email' | 'password' | 'date';
  required?: boolean;
  placeholder?: string;
}

export function TextField({ value, onChange, type = 'text', required, placeholder, ...labelled }: TextProps) {
  // Preact types each kind of input apart, and so takes no union of kinds. These four have the same attributes.
  const kind = { type } as { type: 'text' };
  return (
    <Field {...labelled}>
      {(wiring) => (
        <input
          {...wiring}
          {...kind}
          value={value}
          required={required}
          placeholder={placeholder}
          autocomplete={type === 'email' ? 'email' : 'off'}
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

/** Spell checking is off, since some browsers send the text to their maker for it. */
export function TextArea({ value, onChange, code, ...labelled }: Control<string> & { code?: boolean }) {
  return (
    <Field {...labelled}>
      {(wiring) => (
        <textarea
          {...wiring}
          class={code ? 'code' : undefined}
          rows={5}
          value={value}
          spellcheck={false}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

type SelectProps<Value extends string> = Control<NoInfer<Value>> & { options: Record<Value, string> };

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { value, onChange, options, ...labelled } = props;
  // The blank choice comes first, which an object's order does not promise beside keys that are numbers.
  const values = keysOf(options).sort((a, b) => Number(b === '') - Number(a === ''));
  return (
    <Field {...labelled}>
      {(wiring) => (
        <select
          {...wiring}
          value={value}
          onChange={(event) => onChange(values[event.currentTarget.selectedIndex] ?? value)}
        >
          {values.map((option) => (
            <option key={option} value={option}>
              {options[option]}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, bare, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span class={bare ? 'unseen' : undefined}>{label}</span>
    </label>
  );
}
