import { useState } from 'preact/hooks';
import type { Progress } from '../../api/types.ts';
import { links } from '../../links.ts';
import { startTask } from '../../state/tasks.ts';
import { useLoad } from '../../state/use-load.ts';
import { useAttendance } from '../../state/use-task.ts';
import { counted, formatCount } from '../../text/format.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { FileHeading } from './file-heading.tsx';
import { ImportOptions } from './import-options.tsx';
import { changeImporting, chooseFiles, type Importing } from './importer.ts';
import { OutcomeView } from './outcome-view.tsx';
import { dryRun, type FileKind, type ImportRequest, type Outcome, runImport } from './run-import.ts';

export function ImportReview({ importing: { request, waiting, task } }: { importing: Importing }) {
  const { projectUuid, file } = request;
  const state = useAttendance(task);
  const ending = state?.ending;
  const result = ending?.result;
  const isImporting = state !== undefined && !ending;

  const [progress, onProgress] = useState<Progress>({ stage: 'working' });
  const needsTrial = !isImporting && !result;
  // Once more after a failure, which may have stored a part.
  const trial = useLoad(async (signal) => needsTrial && dryRun(request, { signal, onProgress }), [request, needsTrial]);
  const isChecking = needsTrial && trial.pending;
  const outcome = result ?? ((needsTrial && !trial.pending && trial.value) || undefined);
  const changes = outcome ? outcome.created + (outcome.known?.updatedCount ?? 0) : 0;
  const [next] = waiting;

  return (
    <div class="card sheet stack">
      <FileHeading file={file} format={outcome?.format} />
      {needsTrial && (
        <ImportOptions
          settings={{ ...request, kind: request.kind ?? outcome?.kind }}
          onChange={(settings) =>
            changeImporting(projectUuid, { request: { ...request, ...settings }, task: undefined })
          }
        />
      )}
      {ending && <Notice tone={ending.tone}>{ending.message}</Notice>}
      {outcome && !result && <Notice tone="warning">This is a dry run. Nothing is stored until you import.</Notice>}
      {outcome && <OutcomeView outcome={outcome} refresh={request.refresh} />}
      {isChecking && <CallProgress progress={progress} working="Checking the file…" />}
      {isImporting && <CallProgress progress={state.progress} working="Importing… You can go on working elsewhere." />}
      {trial.error?.message !== ending?.error?.message && <ErrorNotice error={trial.error} />}
      <div class="actions end">
        {isImporting && state.progress.stage === 'sending' && <Button onClick={() => task?.cancel()}>Stop</Button>}
        {!isImporting && (
          <Button onClick={() => chooseFiles(projectUuid, waiting)}>
            {next ? `Next file: ${next.name}` : 'Choose another file'}
          </Button>
        )}
        {trial.error && <Button onClick={trial.reload}>Try again</Button>}
        {result && (
          <LinkButton kind="primary" href={links.project(projectUuid)}>
            Go to the findings
          </LinkButton>
        )}
        {needsTrial && (
          <Button
            kind="primary"
            icon="upload"
            disabled={changes === 0}
            onClick={() => outcome && start(outcome.kind, request)}
          >
            {changes > 0 ? `Import ${counted(changes, 'finding')}` : 'Import'}
          </Button>
        )}
      </div>
    </div>
  );
}

function start(kind: FileKind, request: ImportRequest): void {
  const task = startTask({
    label: `Importing ${request.file.name}`,
    link: links.project(request.projectUuid, 'import'),
    work: (watch) => runImport(kind, request, watch),
    done: summaryOf,
  });
  changeImporting(request.projectUuid, { task });
}

function summaryOf({ created, known, errorCount }: Outcome): string {
  const parts = [
    `${counted(created, 'finding')} created`,
    known?.updatedCount && `${formatCount(known.updatedCount)} updated`,
    known?.escalated.length && `${formatCount(known.escalated.length)} worse than before`,
    known?.foundAgain.length && `${formatCount(known.foundAgain.length)} back after a fix`,
    errorCount && `${formatCount(errorCount)} left out for errors`,
  ];
  return `Import finished: ${parts.filter(Boolean).join(', ')}.`;
}
