import { useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { useEndings } from '../../state/use-task.ts';
import { DropZone } from '../../ui/drop-zone.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { UploadDialog } from '../pending/upload-dialog.tsx';
import { EvidenceItem } from './evidence-item.tsx';

/** Each picture costs a call for its link, so a very long list opens in steps. */
const SHOWN_AT_FIRST = 50;

export function Evidence({ findingUuid }: { findingUuid: string }) {
  const { edits } = useRights();
  const uploads = useEndings(links.finding(findingUuid));
  const load = useLoad((signal) => call('listEvidence', { path: { finding_uuid: findingUuid }, signal }), [uploads]);
  const { shown, more, showAll } = useFirstFew(load.value?.data ?? [], SHOWN_AT_FIRST);
  const [files, setFiles] = useState<File[]>();

  function choose(chosen: File[]) {
    showAll();
    setFiles(chosen);
  }

  usePageDrop(choose, edits);

  return (
    <Section title="Evidence">
      <Loaded load={load}>
        {({ total }) =>
          total === 0 ? (
            !edits && <p class="muted">No files are attached.</p>
          ) : (
            <ul class="evidence">
              {shown.map((item) => (
                <EvidenceItem key={item.id} findingUuid={findingUuid} item={item} onDeleted={load.reload} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {more}
      {edits && <DropZone label="Attach evidence" hint="Drop or choose any files, up to 10 MB each" onFiles={choose} />}
      {files && <AttachDialog findingUuid={findingUuid} files={files} onClose={() => setFiles(undefined)} />}
    </Section>
  );
}

function AttachDialog({ findingUuid, files, onClose }: { findingUuid: string; files: File[]; onClose(): void }) {
  const [captions, setCaptions] = useState(new Map<File, string>());
  const path = { finding_uuid: findingUuid };
  return (
    <UploadDialog
      title="Attach evidence"
      submit="Attach"
      link={links.finding(findingUuid)}
      files={files}
      fieldsOf={(file, isAlone) => (
        <TextField
          label={isAlone ? 'Caption' : `Caption of ${file.name}`}
          bare={!isAlone}
          placeholder={isAlone ? undefined : 'Caption (optional)'}
          hint={isAlone ? 'Optional. Reports print it under an image.' : undefined}
          value={captions.get(file) ?? ''}
          onChange={(caption) => setCaptions(new Map(captions).set(file, caption))}
        />
      )}
      send={(file, watch) => call('addEvidence', { path, body: { caption: captions.get(file) }, file, ...watch })}
      onClose={onClose}
    />
  );
}
