import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Watch } from '../../state/tasks.ts';
import { useTask } from '../../state/use-task.ts';
import { counted, formatSize } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DropZone } from '../../ui/drop-zone.tsx';
import { CallProgress } from '../../ui/progress.tsx';

interface Props {
  title: string;
  submit: string;
  /** The page that shows the stored files. */
  link: string;
  /** Those chosen before the dialog opened. */
  files: File[];
  /** For choosing them inside it. */
  zone?: { label: string; hint: string; accept?: string };
  /** Further inputs for one file. */
  fieldsOf?(file: File, isAlone: boolean): ComponentChildren;
  send(file: File, watch: Watch): Promise<unknown>;
  onClose(): void;
}

const named = (files: File[]) => (files.length === 1 && files[0] ? files[0].name : counted(files.length, 'file'));
const listed = (files: File[]) => files.map(({ name }) => name).join(', ');

/** Sends its files in order. Each leaves the list once it is stored, so that a second try sends only the rest. */
export function UploadDialog({ title, submit, link, files, zone, fieldsOf, send, onClose }: Props) {
  const [waiting, setWaiting] = useState(files);
  const task = useTask();
  const leaveOut = (file: File) => setWaiting((before) => before.filter((one) => one !== file));

  async function sendAll() {
    if (waiting.length === 0) throw new Error('Choose a file first.');
    const stored: File[] = [];
    const account = () =>
      stored.length === 0
        ? 'Nothing was stored.'
        : `Stored: ${listed(stored)}. Not stored: ${listed(waiting.slice(stored.length))}.`;

    async function work(watch: Watch) {
      for (const file of waiting) {
        await send(file, watch).catch((error) => {
          throw stored.length === 0 ? error : new Error(`${error.message} ${account()}`);
        });
        stored.push(file);
        leaveOut(file);
      }
    }

    await task.run({
      label: `Uploading ${named(waiting)}`,
      link,
      work,
      done: () => `Stored ${named(stored)}.`,
      stopped: () => `The upload was stopped. ${account()}`,
    });
  }

  function close() {
    task.cancel();
    onClose();
  }

  return (
    <FormDialog title={title} submit={submit} action={sendAll} onClose={close}>
      <fieldset class="stack" disabled={task.progress !== undefined}>
        {zone && <DropZone {...zone} onFiles={(more) => task.progress || setWaiting([...waiting, ...more])} />}
        {waiting.map((file, index) => (
          <div key={index} class="stack tight">
            <div class="spread">
              <p class="muted">
                {file.name} · {formatSize(file.size)}
              </p>
              {(zone || waiting.length > 1) && (
                <Button kind="quiet" icon="close" label={`Leave out ${file.name}`} onClick={() => leaveOut(file)} />
              )}
            </div>
            {fieldsOf?.(file, waiting.length === 1)}
          </div>
        ))}
      </fieldset>
      {task.progress && <CallProgress progress={task.progress} working="Storing…" />}
    </FormDialog>
  );
}
