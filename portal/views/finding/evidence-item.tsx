import type { ComponentChildren } from 'preact';
import { saveLink } from '../../api/save-file.ts';
import type { Item } from '../../api/types.ts';
import { useCaption } from '../../markdown/figure.tsx';
import { formatSize } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { ConfirmButton } from '../../ui/confirm-button.tsx';
import { FormDialog } from '../../ui/dialog.tsx';
import { DialogButton } from '../../ui/dialog-button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Picture } from '../../ui/picture.tsx';
import { useFields } from '../../ui/use-fields.ts';

const LARGEST_SHOWN_BYTES = 20_000_000;

/** By type or by name, since scripts often upload without a type. No SVG: evidence may well be hostile. */
const isPicture = ({ content_type, filename }: Item<'listEvidence'>) =>
  [content_type, filename].some((name) => /(^image\/|\.)(png|jpe?g|gif|webp)$/i.test(name));

interface Props {
  item: Item<'listEvidence'>;
  /** Among its owner's figures, or 0 for a file that is none. */
  position: number;
  /** It shows in the text, and so not here. */
  isPlaced: boolean;
  link(): Promise<string>;
  /** Absent for those who may not change it. */
  changes?: { save: CaptionProps['save']; remove(): Promise<unknown> };
  children?: ComponentChildren;
}

/** A file of a finding or of a project. */
export function EvidenceItem({ item, position, isPlaced, link, changes, children }: Props) {
  const caption = useCaption(item, isPlaced ? undefined : position);

  return (
    <li>
      {!isPlaced && (item.is_image || isPicture(item)) && item.size <= LARGEST_SHOWN_BYTES && (
        <Picture link={link} name={item.caption ?? item.filename} />
      )}
      <div class="row">
        <div class="grows">
          <strong>{caption}</strong>
          <small>
            {item.caption && `${item.filename} · `}
            {formatSize(item.size)}
            {isPlaced && ' · Shown in the text'}
          </small>
          {children}
        </div>
        <ActionButton
          kind="quiet"
          icon="download"
          label={`Download ${item.filename}`}
          action={() => link().then(saveLink)}
        />
        {changes && (
          <DialogButton
            kind="quiet"
            icon="edit"
            label={`Change the caption of ${item.filename}`}
            dialog={(close) => <CaptionDialog item={item} isPlaced={isPlaced} save={changes.save} onClose={close} />}
          />
        )}
        {changes && (
          <ConfirmButton
            kind="quiet"
            icon="trash"
            label={`Delete ${item.filename}`}
            question={`Delete ${item.filename}?`}
            consequence={`It cannot be restored afterwards.${isPlaced ? ' The text will show it as missing.' : ''}`}
            submit="Delete"
            action={changes.remove}
          />
        )}
      </div>
    </li>
  );
}

interface CaptionProps extends Pick<Props, 'item' | 'isPlaced'> {
  save(body: { caption: string }): Promise<unknown>;
  onClose(): void;
}

function CaptionDialog({ item, isPlaced, save, onClose }: CaptionProps) {
  const { values, bind } = useFields({ caption: item.caption ?? '' });
  const hint = isPlaced ? 'In the text, the words between its square brackets take the place of this.' : undefined;
  return (
    <FormDialog
      title={`Caption of ${item.filename}`}
      submit="Save caption"
      action={() => save(values)}
      onClose={onClose}
    >
      <TextField label="Caption" hint={hint} {...bind('caption')} />
    </FormDialog>
  );
}
