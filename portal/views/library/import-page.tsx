import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Progress } from '../../api/types.ts';
import { links } from '../../links.ts';
import type { Watch } from '../../state/tasks.ts';
import { useAction } from '../../state/use-action.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { useTask } from '../../state/use-task.ts';
import { counted } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { DropZone } from '../../ui/drop-zone.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { FileHeading } from '../import/file-heading.tsx';
import { OutcomeView } from '../import/outcome-view.tsx';
import { LIBRARY } from './library-header.tsx';

export function ImportPage() {
  const [files, setFiles] = useState<File[]>([]);
  const [file, ...waiting] = files;
  return (
    <>
      <PageHeader title="Import templates" trail={[LIBRARY]} />
      {file ? (
        <Review key={files.length} file={file} next={waiting[0]} onNext={() => setFiles(waiting)} />
      ) : (
        <div class="import-start">
          <DropZone label="Drop a library here, or choose a file" hint={HINT} onFiles={setFiles} />
        </div>
      )}
    </>
  );
}

const HINT =
  "A CSV file, an Excel workbook, PwnDoc's YAML, or SysReptor's TOML or JSON, up to 10 MB. You see a dry run first.";

async function send(file: File, dry_run: boolean, watch: Watch) {
  const { data } = await call('importLibrary', { query: { dry_run }, file, ...watch });
  const { success_count: created, error_count: errorCount, errors, warnings, imported_templates } = data;
  return {
    created,
    errorCount,
    errors,
    warnings,
    added: imported_templates.map(({ title }) => ({ uuid: null, title })),
  };
}

function Review({ file, next, onNext }: { file: File; next?: File; onNext(): void }) {
  const { go } = useNavigation();
  const [progress, onProgress] = useState<Progress>({ stage: 'working' });
  const trial = useLoad((signal) => send(file, true, { signal, onProgress }), []);
  const outcome = trial.pending ? undefined : trial.value;
  const task = useTask();

  const importing = useAction(async () => {
    await task.run({
      label: `Importing ${file.name}`,
      link: links.templates,
      work: (watch) => send(file, false, watch),
      done: ({ created, errorCount }) =>
        `Imported ${counted(created, 'template')}${errorCount > 0 ? `, and left out ${counted(errorCount, 'row')}` : ''}.`,
    });
    if (next) onNext();
    else go(links.templates);
  });

  return (
    <div class="card sheet stack">
      <FileHeading file={file} />
      {outcome && !importing.busy && (
        <Notice tone="warning">This is a dry run. Nothing is stored until you import.</Notice>
      )}
      {outcome && <OutcomeView outcome={outcome} noun="templates" />}
      {trial.pending && <CallProgress progress={progress} working="Checking the file…" />}
      {task.progress && <CallProgress progress={task.progress} working="Importing…" />}
      <ErrorNotice error={trial.error ?? importing.error} />
      <div class="actions end">
        <Button disabled={importing.busy} onClick={onNext}>
          {next ? `Skip to ${next.name}` : 'Choose another file'}
        </Button>
        {trial.error && <Button onClick={trial.reload}>Try again</Button>}
        <Button kind="primary" icon="upload" busy={importing.busy} disabled={!outcome?.created} onClick={importing.run}>
          {outcome?.created ? `Import ${counted(outcome.created, 'template')}` : 'Import'}
        </Button>
      </div>
    </div>
  );
}
