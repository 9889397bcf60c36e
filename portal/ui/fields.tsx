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

/** A Map keeps its order, which an object does not promise for keys that are numbers. */
type Options<Value extends string> = Record<Value, string> | Map<Value, string>;

type SelectProps<Value extends string> = Control<NoInfer<Value>> & { options: Options<Value> };

/** Options by id, in the order given. `blank` is what choosing none is called. */
export function optionsOf(entries: { id: number; name: string }[], blank?: string): Map<string, string> {
  const named = entries.map(({ id, name }) => [String(id), name] as const);
  return new Map(blank === undefined ? named : [['', blank], ...named]);
}

export function Select<Value extends string>(props: SelectProps<Value>) {
  const { value, onChange, options, ...labelled } = props;
  const texts = options instanceof Map ? options : new Map(keysOf(options).map((key) => [key, options[key]]));
  const values = [...texts.keys()].sort((a, b) => Number(b === '') - Number(a === ''));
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
              {texts.get(option)}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, bare, hint, value, onChange }: Control<boolean>) {
  const hintId = useId();
  const box = (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={value}
        aria-describedby={hint && hintId}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span class={bare ? 'unseen' : undefined}>{label}</span>
    </label>
  );
  if (!hint) return box;
  return (
    <div class="hinted">
      {box}
      <small id={hintId}>{hint}</small>
    </div>
  );
}

/** Any number of a list's entries, by id. */
export function Checkboxes({
  label,
  hint,
  entries,
  value: ids,
  onChange,
}: Control<number[]> & { entries: { id: number; name: string }[] }) {
  return (
    <fieldset>
      <legend>{label}</legend>
      {entries.map(({ id, name }) => (
        <Checkbox
          key={id}
          label={name}
          value={ids.includes(id)}
          onChange={(chosen) => onChange(chosen ? [...ids, id] : ids.filter((other) => other !== id))}
        />
      ))}
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}
