import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { asError } from '../../api/api-error.ts';
import type { Progress } from '../../api/types.ts';
import type { Pictures } from '../../markdown/writing.ts';
import { formatList } from '../../text/format.ts';
import { toast } from '../../ui/toast.tsx';
import { movedPlace, placement } from './insertion.ts';

/** What a report can set as a figure. */
export const PICTURE_TYPES = ['image/png', 'image/jpeg'];

interface Waiting {
  file: File;
  /** Where it goes in the text, which may be edited meanwhile. */
  at: number;
}

interface Field {
  upload: Pictures['upload'];
  onChange(value: string): void;
}

/** Uploads pictures one after another, and places each where the cursor was. The text is untouched until one is stored. */
export function usePasting(field: Field) {
  const container = useRef<HTMLDivElement>(null);
  const latest = useRef(field);
  latest.current = field;
  const queue = useRef<Waiting[]>([]).current;
  const known = useRef('');
  const stop = useRef<AbortController | undefined>(undefined);
  const [state, setState] = useState<{ progress?: Progress; failure?: string }>({});
  const textarea = () => container.current?.querySelector('textarea');

  function follow() {
    const text = textarea()?.value ?? known.current;
    for (const waiting of queue) waiting.at = movedPlace(waiting.at, known.current, text);
    known.current = text;
  }

  useLayoutEffect(() => {
    follow();
    textarea()?.setCustomValidity(queue.length > 0 ? 'A picture for this text is not stored yet.' : '');
  });

  useLayoutEffect(
    () => () => {
      if (queue.length > 0) toast('A picture was not placed, since you left before it was stored.', { failed: true });
      stop.current?.abort();
    },
    [],
  );

  function place(id: number) {
    const [area, placed] = [textarea(), queue.shift()];
    if (!area || !placed) return;
    const { at, file } = placed;
    const markdown = placement(area.value, at, id, file.name);
    area.setRangeText(markdown, at, at, area.selectionEnd === at ? 'end' : 'preserve');
    for (const waiting of queue) if (waiting.at >= at) waiting.at += markdown.length;
    known.current = area.value;
    latest.current.onChange(area.value);
  }

  async function send() {
    if (stop.current) return;
    stop.current = new AbortController();
    const { signal } = stop.current;
    const onProgress = (progress: Progress) => setState({ progress });
    try {
      for (let next = queue[0]; next && latest.current.upload; next = queue[0]) {
        onProgress({ stage: 'sending' });
        const id = await latest.current.upload(next.file, { signal, onProgress });
        if (signal.aborted) break;
        place(id);
      }
      setState({});
    } catch (error) {
      setState(signal.aborted ? {} : { failure: `${queue[0]?.file.name} is not stored. ${asError(error).message}` });
    }
    stop.current = undefined;
  }

  function add(files: File[]) {
    const pictures = files.filter(({ type }) => PICTURE_TYPES.includes(type));
    const others = files.filter((file) => !pictures.includes(file)).map(({ name }) => name);
    if (!field.upload) return toast('This text cannot hold pictures.', { failed: true });
    if (others.length > 0) {
      toast(`Only PNG and JPEG pictures can stand in a text. Left out: ${formatList(others)}.`, { failed: true });
    }
    follow();
    queue.push(...pictures.map((file) => ({ file, at: textarea()?.selectionEnd ?? known.current.length })));
    void send();
  }

  function take(event: Event, transfer: DataTransfer | null) {
    if (!transfer?.files.length) return;
    event.preventDefault();
    add([...transfer.files]);
  }

  function onPaste(event: ClipboardEvent) {
    // Word and Excel put a picture of the copied text beside the text itself.
    const isText = ['text/plain', 'text/html'].every((type) => event.clipboardData?.types.includes(type));
    if (!isText) take(event, event.clipboardData);
  }

  function cancel() {
    queue.length = 0;
    stop.current?.abort();
    setState({});
  }

  return {
    ...state,
    isWaiting: queue.length > 0,
    container: {
      ref: container,
      onPaste,
      onDrop: (event: DragEvent) => take(event, event.dataTransfer),
      onDragOver: (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
    },
    add,
    retry: send,
    cancel,
  };
}
