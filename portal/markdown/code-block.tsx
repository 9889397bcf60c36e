import { useMemo } from 'preact/hooks';
import { useLoad } from '../state/use-load.ts';

/** The grammars are a large script. Until it has come, or if it does not, the code is plain. */
export function CodeBlock({ code, language }: { code: string; language: string }) {
  const script = useLoad(() => import('../../shared/markdown/highlight.ts'), []).value;
  const pieces = useMemo(() => script?.highlight(code, language), [script, code, language]);
  return (
    <pre>
      {pieces?.map(({ text, tone }, index) =>
        tone ? (
          <span key={index} data-code={tone}>
            {text}
          </span>
        ) : (
          text
        ),
      ) ?? code}
    </pre>
  );
}
