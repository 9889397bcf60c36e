import { useEffect } from 'preact/hooks';

/** Takes the files that are dropped anywhere on the page, unless a drop zone or a dialog has a better claim. */
export function usePageDrop(onFiles: (files: File[]) => void, enabled: boolean): void {
  useEffect(() => {
    function accept(event: DragEvent) {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const files = [...event.dataTransfer.files];
      if (event.type === 'drop' && files.length > 0 && !document.querySelector('dialog[open]')) onFiles(files);
    }
    const listening = new AbortController();
    if (enabled) {
      addEventListener('dragover', accept, { signal: listening.signal });
      addEventListener('drop', accept, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFiles, enabled]);
}
