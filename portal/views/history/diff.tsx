import { useMemo, useState } from 'preact/hooks';
import { counted } from '../../text/format.ts';
import { diffOf, type Part } from './text-diff.ts';

/** One text with what was taken out struck through, and what was put in underlined. */
export function Diff({ from, to, code }: { from: string; to: string; code?: boolean }) {
  const parts = useMemo(() => diffOf(from, to), [from, to]);
  return (
    <div class={code ? 'diff code' : 'diff'}>
      {parts.map((part, index) => (
        <Piece key={index} {...part} />
      ))}
    </div>
  );
}

/** For a value that is read as a whole, such as a rating. */
export function Swap({ from, to }: { from: string; to: string }) {
  return (
    <p class="swap">
      {from && <del>{from}</del>}
      {from && <span aria-hidden="true"> → </span>}
      {to ? <ins>{to}</ins> : <span class="muted">none</span>}
    </p>
  );
}

function Piece({ kind, text }: Part) {
  const [unfolded, setUnfolded] = useState(false);
  if (kind === 'removed') return <del>{text}</del>;
  if (kind === 'added') return <ins>{text}</ins>;
  if (kind === 'same' || unfolded) return <span>{text}</span>;
  return (
    <button type="button" onClick={() => setUnfolded(true)}>
      Show {counted(text.split('\n').length - 1, 'unchanged line')}
    </button>
  );
}
