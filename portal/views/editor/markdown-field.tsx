import { useContext, useRef, useState } from 'preact/hooks';
import { WritingContext } from '../../markdown/writing.ts';
import { Button } from '../../ui/button.tsx';
import { type Control, TextArea } from '../../ui/fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import { onDemand } from '../../ui/on-demand.tsx';
import { CallProgress } from '../../ui/progress.tsx';
import { AlteredHint } from './altered-hint.tsx';
import { PICTURE_TYPES, usePasting } from './use-pasting.ts';

const Markdown = onDemand(async () => (await import('../../markdown/markdown.tsx')).Markdown);

/** Within a `WritingContext` whose pictures can be uploaded, it takes pasted, dropped and chosen pictures. */
export function MarkdownField(props: Control<string>) {
  const { label, name, value, onChange } = props;
  const { pictures } = useContext(WritingContext);
  const upload = pictures === 'captions' ? undefined : pictures?.upload;
  const pasting = usePasting({ upload, onChange });
  const [previewing, setPreviewing] = useState(false);
  const toggle = previewing ? 'Write' : 'Preview Markdown';

  return (
    <div class="markdown-field" {...(!previewing && pasting.container)}>
      {previewing ? (
        <div class="field">
          <span class="label">{label}</span>
          <div class="preview">
            <Markdown text={value} name={name} />
          </div>
        </div>
      ) : (
        <TextArea {...props} />
      )}
      <div class="field-tools">
        {upload && !previewing && <PictureChooser label={label} onFiles={pasting.add} />}
        <Button
          kind="quiet"
          label={`${toggle}: ${label}`}
          disabled={pasting.isWaiting}
          onClick={() => setPreviewing(!previewing)}
        >
          {toggle}
        </Button>
      </div>
      <AlteredHint {...props} />
      {pasting.progress && (
        <div class="spread" role="status">
          <div class="grows">
            <CallProgress progress={pasting.progress} working="Storing…" />
          </div>
          <Button onClick={pasting.cancel}>Stop</Button>
        </div>
      )}
      {pasting.failure && (
        <Notice tone="bad">
          <div class="spread wraps">
            {pasting.failure}
            <div class="actions">
              <Button onClick={pasting.retry}>Try again</Button>
              <Button onClick={pasting.cancel}>Leave it out</Button>
            </div>
          </div>
        </Notice>
      )}
    </div>
  );
}

/** For a phone or a keyboard, where there is nothing to drop. */
function PictureChooser({ label, onFiles }: { label: string; onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);

  function choose(chooser: HTMLInputElement) {
    onFiles([...(chooser.files ?? [])]);
    chooser.value = '';
  }

  return (
    <>
      <Button kind="quiet" label={`Add a picture: ${label}`} onClick={() => input.current?.click()}>
        Add a picture
      </Button>
      <input
        ref={input}
        hidden
        multiple
        type="file"
        accept={PICTURE_TYPES.join()}
        onChange={(event) => choose(event.currentTarget)}
      />
    </>
  );
}
