import { useState } from 'preact/hooks';
import { Markdown } from '../../markdown/markdown.tsx';
import { Button } from '../../ui/button.tsx';
import { TextArea } from '../../ui/fields.tsx';

interface Props {
  label: string;
  value: string;
  name?: string;
  error?: string;
  onChange(value: string): void;
}

export function MarkdownField(props: Props) {
  const [previewing, setPreviewing] = useState(false);
  const toggle = previewing ? 'Write' : 'Preview Markdown';
  return (
    <div class="markdown-field">
      {previewing ? (
        <div class="field">
          <span class="label">{props.label}</span>
          <div class="preview">
            <Markdown text={props.value} />
          </div>
        </div>
      ) : (
        <TextArea {...props} />
      )}
      <Button kind="quiet" label={`${toggle}: ${props.label}`} onClick={() => setPreviewing(!previewing)}>
        {toggle}
      </Button>
    </div>
  );
}
