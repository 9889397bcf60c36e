import { useContext, useMemo } from 'preact/hooks';
import { CodeBlock } from './code-block.tsx';
import { AbsentFigure, Figure } from './figure.tsx';
import { figuresIn } from './placements.ts';
import { type Placement, toElements } from './to-elements.ts';
import { type Writing, WritingContext } from './writing.ts';

/** `name` is the text's among the `texts` of its context. */
export function Markdown({ text, name }: { text: string; name?: string }) {
  const writing = useContext(WritingContext);
  const elements = useMemo(
    () =>
      toElements(text, {
        names: writing.names,
        figures: figureMaker(writing, name),
        code: (code, language) => <CodeBlock code={code} language={language} />,
      }),
    [text, name, writing],
  );
  return <div class="prose">{elements}</div>;
}

function figureMaker({ pictures, texts = {} }: Writing, name: string | undefined) {
  if (!pictures) return undefined;
  if (pictures === 'captions') {
    return (all: Placement[]) => all.map(({ caption }) => <AbsentFigure pictures={pictures} caption={caption} />);
  }
  return (all: Placement[]) => {
    const earlier = Object.values(texts).slice(0, Math.max(Object.keys(texts).indexOf(name ?? ''), 0));
    let position = figuresIn(earlier, pictures.files).length;
    return all.map(({ id, caption }) => {
      const file = pictures.files.find((one) => one.id === id && one.is_image);
      if (!file) return <AbsentFigure pictures={pictures} caption={caption} />;
      position += 1;
      return <Figure pictures={pictures} file={file} position={position} caption={caption} />;
    });
  };
}
