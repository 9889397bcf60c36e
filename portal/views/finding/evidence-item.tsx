import { call } from '../../api/call.ts';
import { saveLink } from '../../api/save-file.ts';
import type { Item } from '../../api/types.ts';
import { useRights } from '../../session/me.ts';
import { formatSize } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { Picture } from './picture.tsx';

const LARGEST_SHOWN_BYTES = 20_000_000;

/** By type or by name, since scripts often upload without a type. No SVG: evidence may well be hostile. */
const isPicture = ({ content_type, filename }: Item<'listEvidence'>) =>
  [content_type, filename].some((name) => /(^image\/|\.)(png|jpe?g|gif|webp)$/i.test(name));

interface Props {
  findingUuid: string;
  item: Item<'listEvidence'>;
  onDeleted(): void;
}

export function EvidenceItem({ findingUuid, item, onDeleted }: Props) {
  const { edits } = useRights();
  const path = { finding_uuid: findingUuid, evidence_id: item.id };
  const freshLink = async () => (await call('downloadEvidence', { path, query: { redirect: false } })).data.url;

  return (
    <li>
      {isPicture(item) && item.size <= LARGEST_SHOWN_BYTES && (
        <Picture link={freshLink} name={item.caption ?? item.filename} />
      )}
      <div class="row">
        <div class="grows">
          <strong>{item.caption ?? item.filename}</strong>
          <small>
            {item.caption && `${item.filename} · `}
            {formatSize(item.size)}
          </small>
        </div>
        <ActionButton
          kind="quiet"
          icon="download"
          label={`Download ${item.filename}`}
          action={() => freshLink().then(saveLink)}
        />
        {edits && (
          <ConfirmButton
            kind="quiet"
            icon="trash"
            label={`Delete ${item.filename}`}
            question={`Delete ${item.filename}?`}
            consequence="It cannot be restored afterwards."
            submit="Delete"
            action={() => call('deleteEvidence', { path }).then(onDeleted)}
          />
        )}
      </div>
    </li>
  );
}
