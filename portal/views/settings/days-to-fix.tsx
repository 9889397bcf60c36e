import { recordOf } from '../../../shared/domain/collections.ts';
import type { Level } from '../../../shared/domain/levels.ts';
import type { Answer } from '../../api/types.ts';
import { counted } from '../../text/format.ts';
import { keysOf, LEVEL_LABELS } from '../../text/labels.ts';
import { type Control, TextField } from '../../ui/fields.tsx';
import { Facts } from '../../ui/section.tsx';

// The days that a finding of each risk may stay open: the firm's, or those that a client has in their place.

type Days = Answer<'getSettings'>['data']['sla_days'];

const LEVELS = keysOf(LEVEL_LABELS);

export const typedDays = (days: Days) => recordOf(LEVELS, (level) => String(days?.[level] ?? ''));

export function DaysFacts({ days }: { days: Days }) {
  const inWords = (count: number | undefined) => (count === undefined ? 'No due date' : counted(count, 'day'));
  if (LEVELS.every((level) => days?.[level] === undefined)) return <p>Findings get no due date by themselves.</p>;
  return <Facts facts={LEVELS.map((level) => [LEVEL_LABELS[level], inWords(days?.[level])])} />;
}

export function DaysFields({ value, onChange }: Omit<Control<Record<Level, string>>, 'label'>) {
  return (
    <>
      <p class="muted">
        The days to fix a finding of each risk, counted from when it leaves draft. Leave one empty for no due date.
        Findings that have left draft already are not changed.
      </p>
      <div class="field-pairs">
        {LEVELS.map((level) => (
          <TextField
            key={level}
            label={LEVEL_LABELS[level]}
            name={`sla_days.${level}`}
            value={value[level]}
            onChange={(text) => onChange({ ...value, [level]: text })}
          />
        ))}
      </div>
    </>
  );
}
