import { formatSize } from '../../text/format.ts';
import { Icon } from '../../ui/icon.tsx';

export function FileHeading({ file, format }: { file: File; format?: string }) {
  return (
    <div class="row">
      <Icon name="file" />
      <div class="grows">
        <h2>{file.name}</h2>
        <small>{[formatSize(file.size), format].filter(Boolean).join(' · ')}</small>
      </div>
    </div>
  );
}
