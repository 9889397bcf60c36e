import type { Level } from '../../../shared/domain/levels.ts';
import { formatCount } from '../../text/format.ts';
import { keysOf, LEVEL_LABELS } from '../../text/labels.ts';

/** The open findings that are not drafts, by risk. */
export type Open = Record<Level, number>;

export const WORST_FIRST = keysOf(LEVEL_LABELS);

export const totalOf = (open: Open): number => WORST_FIRST.reduce((total, level) => total + open[level], 0);

/** `7 open, 1 critical`: how many, and how many of the worst risk among them if that is urgent. */
export function openInWords(open: Open): string {
  const total = totalOf(open);
  if (total === 0) return 'None open';
  const worst = (['critical', 'high'] as const).find((level) => open[level] > 0);
  return `${formatCount(total)} open${worst ? `, ${formatCount(open[worst])} ${worst}` : ''}`;
}

export function OpenBar({ open }: { open: Open }) {
  const levels = WORST_FIRST.filter((level) => open[level] > 0);
  const words = levels.map((level) => `${formatCount(open[level])} ${level}`).join(', ');
  return (
    <div class="stacked-bar" role="img" aria-label={words || 'None open'} title={words}>
      {levels.map((level) => (
        <span key={level} data-tone={LEVEL_LABELS[level]} style={{ flexGrow: open[level] }} />
      ))}
    </div>
  );
}
