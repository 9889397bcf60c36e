import { call } from '../../api/call.ts';
import { figuresIn } from '../../markdown/placements.ts';
import type { Pictures, Writing } from '../../markdown/writing.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { EvidenceItem } from '../finding/evidence-item.tsx';

interface Props extends Required<Pick<Writing, 'texts'>> {
  projectUuid: string;
  pictures: Pictures;
}

/** The project's own evidence. A report shows only what the narrative places. */
export function NarrativePictures({ projectUuid, pictures, texts }: Props) {
  const { load, files } = pictures;
  const placed = figuresIn(Object.values(texts), files);
  const pathOf = (evidence_id: number) => ({ project_uuid: projectUuid, evidence_id });
  return (
    <section class="card stack tight" aria-label="Pictures">
      <h2>Pictures</h2>
      <Loaded load={load}>
        {() => (
          <ul class="evidence narrow">
            {files.map((item) => (
              <EvidenceItem
                key={item.id}
                item={item}
                position={0}
                isPlaced={placed.includes(item.id)}
                link={() => pictures.link(item.id)}
                changes={{
                  save: (body) => call('updateProjectEvidence', { path: pathOf(item.id), body }).then(load.reload),
                  remove: () => call('deleteProjectEvidence', { path: pathOf(item.id) }).then(load.reload),
                }}
              >
                {item.is_image && !placed.includes(item.id) && (
                  <small>
                    In no report, until a text has <code>![](evidence:{item.id})</code>
                  </small>
                )}
              </EvidenceItem>
            ))}
          </ul>
        )}
      </Loaded>
      <small>Paste or drop a picture into a text to add it.</small>
    </section>
  );
}
