import { useState } from 'preact/hooks';
import { saveBlob } from '../api/save-file.ts';
import type { Progress } from '../api/types.ts';
import type { Watch } from '../state/tasks.ts';
import { useLifetime } from '../state/use-lifetime.ts';
import { FormDialog } from './dialog.tsx';
import { DialogButton } from './dialog-button.tsx';
import { Select } from './fields.tsx';
import { CallProgress } from './progress.tsx';

const FORMAT_LABELS = {
  xlsx: 'Excel workbook (.xlsx)',
  csv: 'CSV, which holds text of any length',
  json: 'JSON, with every field',
  sarif: 'SARIF, for code-scanning tools',
};

interface Props<Format> {
  /** Such as "12 findings". */
  subject: string;
  /** The first is offered first. */
  formats: readonly [Format, ...Format[]];
  download(format: Format, watch: Watch): Promise<File>;
  kind?: 'quiet';
  disabled?: boolean;
}

export function ExportButton<Format extends keyof typeof FORMAT_LABELS>({ kind, disabled, ...props }: Props<Format>) {
  return (
    <DialogButton
      kind={kind}
      disabled={disabled}
      icon="download"
      dialog={(close) => <ExportDialog {...props} close={close} />}
    >
      Export
    </DialogButton>
  );
}

function ExportDialog<Format extends keyof typeof FORMAT_LABELS>(props: Props<Format> & { close(): void }) {
  const { subject, formats, download, close } = props;
  const signal = useLifetime();
  const [format, setFormat] = useState(formats[0]);
  const [progress, onProgress] = useState<Progress>();

  async function save() {
    const file = await download(format, { signal, onProgress }).finally(() => onProgress(undefined));
    saveBlob(file, file.name);
  }

  const options = Object.fromEntries(formats.map((one) => [one, FORMAT_LABELS[one]]));
  const choose = (chosen: string) => setFormat(formats.find((one) => one === chosen) ?? format);
  return (
    <FormDialog title={`Export ${subject}`} submit="Download" action={save} onClose={close}>
      <Select<string> label="Format" value={format} options={options} onChange={choose} />
      {progress && <CallProgress progress={progress} working="Exporting…" />}
    </FormDialog>
  );
}
