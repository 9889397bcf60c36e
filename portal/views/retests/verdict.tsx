import type { Item } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { formatMoment } from '../../text/format.ts';
import { type Verdict as Given, VERDICT_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badges.tsx';

const TONES: Record<Given, string> = { fixed: 'good', partial: 'warning', not_fixed: 'bad' };

export function Verdict({ retest }: { retest: Item<'listRetests'> }) {
  const { verdict, verdict_note, answered_by, answered_at } = retest;
  if (!verdict) return <Badge tone="accent">Waiting for the testers</Badge>;
  return (
    <>
      <div class="detail">
        <Badge tone={TONES[verdict]}>{VERDICT_LABELS[verdict]}</Badge>
        <small>{[answered_by?.name, answered_at && formatMoment(answered_at)].filter(Boolean).join(' · ')}</small>
      </div>
      {verdict_note && <Markdown text={verdict_note} />}
    </>
  );
}
