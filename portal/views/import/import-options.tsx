import { LEVEL_LABELS } from '../../text/labels.ts';
import { Checkbox, Select } from '../../ui/fields.tsx';
import type { FileKind, ImportSettings } from './run-import.ts';

const KINDS: Record<FileKind, string> = { csv: 'A list of findings', scan: "A scanner's file" };

interface Props {
  settings: ImportSettings;
  onChange(changes: Partial<ImportSettings>): void;
}

export function ImportOptions({ settings: { kind, minSeverity, refresh, plainText }, onChange }: Props) {
  return (
    <>
      <div class="row">
        <Select<FileKind | ''>
          label="Read as"
          value={kind ?? ''}
          options={{ '': 'Whatever it is', ...KINDS }}
          onChange={(chosen) => onChange({ kind: chosen || undefined })}
        />
        {kind === 'scan' && (
          <Select
            label="Lowest severity"
            value={minSeverity}
            options={LEVEL_LABELS}
            onChange={(level) => onChange({ kind, minSeverity: level })}
          />
        )}
      </div>
      {kind === 'scan' && (
        <Checkbox
          label="Refresh earlier findings: raise those that are worse now, and reopen those that are back"
          value={refresh}
          onChange={(on) => onChange({ kind, refresh: on })}
        />
      )}
      {kind === 'csv' && (
        <Checkbox
          label="The text is plain, not Markdown: show it exactly as typed"
          value={plainText}
          onChange={(on) => onChange({ kind, plainText: on })}
        />
      )}
    </>
  );
}
