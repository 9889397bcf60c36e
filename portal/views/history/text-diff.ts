import { diffComm } from 'node-diff3';

export interface Part {
  /** `folded` is unchanged too, but far from any change. */
  kind: 'same' | 'folded' | 'removed' | 'added';
  text: string;
}

const CONTEXT_LINES = 2;

/** Comparing words takes time that grows with the square of their number. */
const MOST_WORDS = 4000;

/** Below this share of text in common, single words that happen to match would only chop up the two versions. */
const LEAST_ALIKE = 0.4;

const linesOf = (text: string) => (text === '' ? [] : `${text.replaceAll('\r\n', '\n')}\n`.split(/(?<=\n)/));
const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+|\s+|./gsu) ?? [];

const replaced = (from: string, to: string): Part[] => [
  { kind: 'removed', text: from },
  { kind: 'added', text: to },
];

/** Compares lines, and then the words of the lines that differ. */
export function diffOf(from: string, to: string): Part[] {
  const runs = diffComm(linesOf(from), linesOf(to));
  return runs
    .flatMap((run, index) =>
      run.common
        ? withContext(run.common, { above: index > 0, below: index < runs.length - 1 })
        : wordDiff(run.buffer1.join(''), run.buffer2.join('')),
    )
    .filter(({ text }) => text !== '');
}

/** Keeps the lines beside the changes above and below, and folds the others. */
function withContext(lines: string[], changes: { above: boolean; below: boolean }): Part[] {
  const start = changes.above ? CONTEXT_LINES : 0;
  const end = lines.length - (changes.below ? CONTEXT_LINES : 0);
  if (end - start <= CONTEXT_LINES) return [{ kind: 'same', text: lines.join('') }];
  return [
    { kind: 'same', text: lines.slice(0, start).join('') },
    { kind: 'folded', text: lines.slice(start, end).join('') },
    { kind: 'same', text: lines.slice(end).join('') },
  ];
}

function wordDiff(from: string, to: string): Part[] {
  const [before, after] = [wordsOf(from), wordsOf(to)];
  if (before.length + after.length > MOST_WORDS) return replaced(from, to);

  const parts: Part[] = [];
  let pending = { from: '', to: '' };
  let alike = 0;
  for (const run of diffComm(before, after)) {
    const common = run.common?.join('');
    // A lone space between two changed words belongs to the change.
    if (common === undefined || (common === ' ' && pending.from && pending.to)) {
      pending.from += common ?? run.buffer1?.join('');
      pending.to += common ?? run.buffer2?.join('');
      continue;
    }
    parts.push(...replaced(pending.from, pending.to), { kind: 'same', text: common });
    pending = { from: '', to: '' };
    alike += common.length;
  }
  const isRewritten = alike < LEAST_ALIKE * Math.min(from.length, to.length);
  return isRewritten ? replaced(from, to) : [...parts, ...replaced(pending.from, pending.to)];
}
