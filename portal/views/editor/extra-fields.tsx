import { Button } from '../../ui/button.tsx';
import { type Control, TextArea, TextField } from '../../ui/fields.tsx';
import { type ExtraRow, isKnownExtra, isTextList, KNOWN_EXTRAS, type KnownExtra } from './extra-values.ts';
import { useRows } from './use-rows.ts';

const BLANK_ROW: ExtraRow = { name: '', text: '' };

/** A row that is only being given a known name stays among the others, or it would vanish under the cursor. */
const hasOwnField = (row: ExtraRow) => isKnownExtra(row.name) && !row.isNamedHere;

function hintFor({ stored }: ExtraRow): string | undefined {
  if (stored === undefined || typeof stored === 'string') return undefined;
  return isTextList(stored) ? 'A list: one item to a line.' : 'Stored as JSON.';
}

/** CVE, CWE and references, and then any other of `extra_fields`. */
export function ExtraFields({ label, value: all, error, onChange }: Control<ExtraRow[]>) {
  const others = all.filter((row) => !hasOwnField(row));
  const rows = useRows(others, BLANK_ROW, (next) => onChange([...all.filter(hasOwnField), ...next]));
  const change = (row: ExtraRow, changes: Partial<ExtraRow>) =>
    onChange(all.with(all.indexOf(row), { ...row, ...changes }));

  function known(name: KnownExtra) {
    const row = all.find((one) => one.name === name && hasOwnField(one));
    return {
      label: KNOWN_EXTRAS[name],
      value: row?.text ?? '',
      onChange: (text: string) => (row ? change(row, { text }) : onChange([...all, { name, text }])),
    };
  }

  return (
    <>
      <div class="field-grid">
        <TextField {...known('cve')} placeholder="CVE-2021-44228, …" />
        <TextField {...known('cwe')} placeholder="CWE-79, …" />
      </div>
      <TextArea {...known('references')} hint="One to a line." />
      <fieldset class="stack tight" name="extra_fields" {...rows.container}>
        <legend>{label}</legend>
        {others.map((row, index) => (
          <div key={index} class="extra-row" data-row>
            <TextField
              bare
              label={`Extra field ${index + 1}: name`}
              placeholder="Name"
              value={row.name}
              onChange={(name) => change(row, { name, isNamedHere: true })}
            />
            <TextArea
              bare
              label={`Extra field ${index + 1}: value`}
              hint={hintFor(row)}
              value={row.text}
              onChange={(text) => change(row, { text })}
            />
            <Button
              kind="quiet"
              icon="close"
              label={`Remove extra field ${index + 1}`}
              onClick={() => rows.remove(index)}
            />
          </div>
        ))}
        <div class="actions">
          <Button icon="plus" onClick={rows.add}>
            Add a field
          </Button>
          <small class={error ? 'error' : undefined}>{error ?? 'The client sees these too.'}</small>
        </div>
      </fieldset>
    </>
  );
}
