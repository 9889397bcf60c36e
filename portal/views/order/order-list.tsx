import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { FindingItem } from '../../api/types.ts';
import { formatCount } from '../../text/format.ts';
import { Badge, RiskBadge } from '../../ui/badges.tsx';
import { Button } from '../../ui/button.tsx';
import { Icon } from '../../ui/icon.tsx';
import { moved } from './moves.ts';
import { useDrag } from './use-drag.ts';

const STEPS: Record<string, number> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

export function OrderList({ findings, onChange }: { findings: FindingItem[]; onChange(next: FindingItem[]): void }) {
  const [news, setNews] = useState('');
  const focused = useRef<Element | null>(null);

  function move(finding: FindingItem, wanted: number) {
    const place = Math.min(Math.max(wanted, 0), findings.length - 1);
    onChange(moved(findings, finding, place));
    setNews(`${finding.title} is now in place ${place + 1} of ${findings.length}.`);
  }

  function step(finding: FindingItem, by: number) {
    focused.current = document.activeElement;
    move(finding, findings.indexOf(finding) + by);
  }

  // An element loses the focus when it is moved.
  useLayoutEffect(() => {
    if (focused.current instanceof HTMLElement) {
      focused.current.focus();
      focused.current.scrollIntoView({ block: 'nearest' });
    }
    focused.current = null;
  });

  function press(event: KeyboardEvent, finding: FindingItem) {
    const by = STEPS[event.key];
    if (by === undefined) return;
    event.preventDefault();
    step(finding, by);
  }

  const { list, dragged, start } = useDrag(move);
  return (
    <div class="card flush">
      <ol ref={list} class="order-list" data-dragging={dragged !== undefined}>
        {findings.map((finding, place) => (
          <li key={finding.uuid} data-dragged={finding === dragged}>
            <button
              type="button"
              class="button quiet grip"
              aria-label={`Move ${finding.title} with the arrow keys`}
              onPointerDown={(event) => start(event, finding, place)}
              onKeyDown={(event) => press(event, finding)}
            >
              <Icon name="grip" />
            </button>
            <span class="place">{formatCount(place + 1)}</span>
            <span class="name" title={finding.title}>
              {finding.title}
            </span>
            <span class="badges">
              {finding.status === 'draft' && <Badge>Draft</Badge>}
              <RiskBadge risk={finding.risk} />
            </span>
            <Button kind="quiet" icon="up" label={`Move up: ${finding.title}`} onClick={() => step(finding, -1)} />
            <Button kind="quiet" icon="down" label={`Move down: ${finding.title}`} onClick={() => step(finding, 1)} />
          </li>
        ))}
      </ol>
      <p class="unseen" role="status">
        {news}
      </p>
    </div>
  );
}
