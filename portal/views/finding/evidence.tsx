import { useMemo, useState } from 'preact/hooks';
import { call } from '../../api/call.ts';
import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { figuresIn } from '../../markdown/placements.ts';
import type { Pictures } from '../../markdown/writing.ts';
import { usePageDrop } from '../../state/use-page-drop.ts';
import { DropZone } from '../../ui/drop-zone.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Section } from '../../ui/section.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { UploadDialog } from '../pending/upload-dialog.tsx';
import { EvidenceItem } from './evidence-item.tsx';
import { illustratedTexts } from './finding-writing.ts';

/** Each picture costs a call for its link, so a very long list opens in steps. */
const SHOWN_AT_FIRST = 50;

interface Props {
  finding: Finding;
  pictures: Pictures;
  changeable: boolean;
  onChanged(): void;
}

export function Evidence({ finding, pictures, changeable, onChanged }: Props) {
  const { load, files: all } = pictures;
  const placed = useMemo(() => figuresIn(Object.values(illustratedTexts(finding)), all), [finding, load.value]);
  // As in a report, the pictures that the text does not place are numbered on from those that it does.
  const figures = [
    ...placed,
    ...all.filter(({ id, is_image }) => is_image && !placed.includes(id)).map(({ id }) => id),
  ];
  const { shown, more, showAll } = useFirstFew(all, SHOWN_AT_FIRST);
  const [files, setFiles] = useState<File[]>();

  function choose(chosen: File[]) {
    showAll();
    setFiles(chosen);
  }

  function reload() {
    load.reload();
    onChanged();
  }

  function changesOf(evidence_id: number) {
    const path = { finding_uuid: finding.uuid, evidence_id };
    return {
      save: (body: { caption: string }) => call('updateEvidence', { path, body }).then(reload),
      remove: () => call('deleteEvidence', { path }).then(reload),
    };
  }

  usePageDrop(choose, changeable);

  return (
    <Section title="Evidence">
      <Loaded load={load}>
        {() =>
          all.length === 0 ? (
            !changeable && <p class="muted">No files are attached.</p>
          ) : (
            <ul class="evidence">
              {shown.map((item) => (
                <EvidenceItem
                  key={item.id}
                  item={item}
                  position={figures.indexOf(item.id) + 1}
                  isPlaced={placed.includes(item.id)}
                  link={() => pictures.link(item.id)}
                  changes={changeable ? changesOf(item.id) : undefined}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
      {more}
      {changeable && (
        <DropZone label="Attach evidence" hint="Drop or choose any files, up to 500 MB each" onFiles={choose} />
      )}
      {files && <AttachDialog findingUuid={finding.uuid} files={files} onClose={() => setFiles(undefined)} />}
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
