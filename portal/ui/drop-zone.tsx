import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

interface Props {
  label: string;
  hint: string;
  accept?: string;
  /** Given one file at least. */
  onFiles(files: File[]): void;
}

/** A file input in disguise, so that it works by keyboard and on a phone too. */
export function DropZone({ label, hint, accept, onFiles }: Props) {
  const [hovered, setHovered] = useState(false);

  function take(files: FileList | null | undefined) {
    if (files?.length) onFiles([...files]);
  }

  function hover(event: DragEvent) {
    event.preventDefault();
    setHovered(true);
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    setHovered(false);
    take(event.dataTransfer?.files);
  }

  function choose(input: HTMLInputElement) {
    take(input.files);
    // Or choosing the same file again, once it is corrected, would go unnoticed.
    input.value = '';
  }

  return (
    <label
      class="drop-zone"
      data-hovered={hovered}
      onDragOver={hover}
      onDragLeave={() => setHovered(false)}
      onDrop={drop}
    >
      <input class="unseen" type="file" multiple accept={accept} onChange={(event) => choose(event.currentTarget)} />
      <Icon name="upload" />
      <strong>{label}</strong>
      <small>{hint}</small>
    </label>
  );
}
