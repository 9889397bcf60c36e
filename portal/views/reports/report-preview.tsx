import { useEffect, useRef, useState } from 'preact/hooks';
import type { getDocumentProxy } from 'unpdf';
import type { Body } from '../../../shared/api-client/types.ts';
import { call } from '../../api/call.ts';
import { useLoad } from '../../state/use-load.ts';
import { counted } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

interface Props {
  projectUuid: string;
  request: Body<'previewReport'> & { finding_uuids: string[] | null };
  onClose(): void;
}

/** The pages are drawn here, since a phone shows no PDF inside a page. */
async function openPreview(project_uuid: string, request: Props['request'], signal: AbortSignal) {
  const [{ data }, library] = await Promise.all([
    call('previewReport', { path: { project_uuid }, body: { ...request, format: 'pdf' }, signal }),
    import('unpdf'),
  ]);
  const response = await fetch(data.url, { signal });
  if (!response.ok) throw new Error('The preview could not be fetched.');
  const pdf = await library.getDocumentProxy(await response.arrayBuffer());
  return { pdf, size: (await pdf.getPage(1)).getViewport({ scale: 1 }) };
}

export function ReportPreview({ projectUuid, request, onClose }: Props) {
  const load = useLoad((signal) => openPreview(projectUuid, request, signal), []);
  const pdf = load.value?.pdf;
  useEffect(() => () => void pdf?.destroy(), [pdf]);

  return (
    <Dialog title="Preview" onClose={onClose}>
      <div class="stack report-preview">
        <div class="spread wraps">
          <p class="muted">
            {pdf ? `${counted(pdf.numPages, 'page')}. Nothing has been made yet.` : !load.error && 'Setting the pages…'}
            {pdf && request.format === 'docx' && ' Word breaks lines and pages in its own way.'}
          </p>
          <Button onClick={onClose}>Back to the options</Button>
        </div>
        <Loaded load={load}>
          {({ pdf, size }) => (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
            <section class="report-pages" aria-label="Pages" tabIndex={0}>
              {Array.from({ length: pdf.numPages }, (_, index) => (
                <Page key={index} pdf={pdf} number={index + 1} shape={size.width / size.height} />
              ))}
            </section>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}

/** It has a canvas only while it is in view, since a report may have thousands of pages. */
function Page({ pdf, number, shape }: { pdf: Pdf; number: number; shape: number }) {
  const paper = useRef<HTMLDivElement>(null);
  const [isInView, setInView] = useState(false);

  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false));
    if (paper.current) observer.observe(paper.current);
    return () => observer.disconnect();
  }, []);

  return (
    <div ref={paper} role="img" aria-label={`Page ${number}`} style={{ aspectRatio: String(shape) }}>
      {isInView && <Drawing pdf={pdf} number={number} />}
    </div>
  );
}

function Drawing({ pdf, number }: { pdf: Pdf; number: number }) {
  const element = useRef<HTMLCanvasElement>(null);
  const { error } = useLoad(async () => {
    const page = await pdf.getPage(number);
    const canvas = element.current;
    if (!canvas) return;
    const scale = (canvas.clientWidth * devicePixelRatio) / page.getViewport({ scale: 1 }).width;
    const viewport = page.getViewport({ scale });
    [canvas.width, canvas.height] = [viewport.width, viewport.height];
    await page.render({ canvas, viewport }).promise;
    page.cleanup();
  }, []);
  return error ? <p>This page could not be drawn.</p> : <canvas ref={element} />;
}
