import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** Within this distance of the window's edge, a drag scrolls the page. */
const EDGE_PX = 110;
const SCROLL_SPEED = 0.25;

/**
 * Drags one of a list's children by mouse, pen or finger, telling `onMove` each place that it passes.
 * The browser's own drag and drop does not work by touch everywhere. Escape puts the child back.
 */
export function useDrag<Item>(onMove: (item: Item, place: number) => void) {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ item: Item; from: number; startY: number }>();
  const latestOnMove = useRef(onMove);
  latestOnMove.current = onMove;

  useLayoutEffect(() => {
    if (!drag) return undefined;
    let y = drag.startY;
    let place = drag.from;
    let frame = 0;

    function follow() {
      if (!drag || !list.current) return;
      const past = Math.min(y - EDGE_PX, 0) + Math.max(y - innerHeight + EDGE_PX, 0);
      if (y !== drag.startY) scrollBy(0, past * SCROLL_SPEED);
      // Every row has the same height.
      const { top, height } = list.current.getBoundingClientRect();
      const rows = list.current.children.length;
      const under = Math.min(Math.max(Math.floor(((y - top) / height) * rows), 0), rows - 1);
      if (under !== place) latestOnMove.current(drag.item, under);
      place = under;
      frame = requestAnimationFrame(follow);
    }

    function end(to: 'drop' | 'put back') {
      if (to === 'drop') {
        cancelAnimationFrame(frame);
        follow();
      } else if (drag) latestOnMove.current(drag.item, drag.from);
      cancelAnimationFrame(frame);
      setDrag(undefined);
    }

    const listening = new AbortController();
    const { signal } = listening;
    const track = (event: PointerEvent) => {
      y = event.clientY;
    };
    addEventListener('pointermove', track, { signal });
    addEventListener('pointerup', () => end('drop'), { signal });
    addEventListener('pointercancel', () => end('put back'), { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && end('put back'), { signal });
    follow();
    return () => {
      listening.abort();
      cancelAnimationFrame(frame);
    };
  }, [drag]);

  function start(event: PointerEvent, item: Item, from: number) {
    if (event.button === 0) setDrag({ item, from, startY: event.clientY });
  }

  return { list, dragged: drag?.item, start };
}
