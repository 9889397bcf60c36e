import type { ComponentChildren } from 'preact';
import { links } from '../../links.ts';
import { formatCount } from '../../text/format.ts';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import type { Listed, Outcome } from './run-import.ts';

interface Props {
  outcome: Omit<Outcome, 'kind'>;
  refresh?: boolean;
  noun?: 'findings' | 'templates';
}

/** The bad news comes first. */
export function OutcomeView({ outcome, refresh, noun = 'findings' }: Props) {
  const { created, known, errorCount, errors, warnings, added } = outcome;
  const unlessRefreshed = 'unless you import with “Refresh earlier findings”.';
  return (
    <>
      <dl class="figures">
        <Figure name="New" count={created} />
        {known && <Figure name="Updated" count={known.updatedCount} />}
        {known && <Figure name="Unchanged" count={known.unchangedCount} />}
        {known && known.dismissedCount > 0 && <Figure name="Dismissed in the tool" count={known.dismissedCount} />}
        <Figure name="Errors" count={errorCount} />
      </dl>
      <Lines
        title="Left out for errors"
        tone="bad"
        lines={errors.map(({ row, error }) => (row === null ? error : `Row ${row}: ${error}`))}
      />
      <Lines
        title="Marked as fixed, but found again"
        note={refresh ? 'The import reopens them.' : `They stay marked as fixed, ${unlessRefreshed}`}
        lines={linked(known?.foundAgain)}
      />
      <Lines
        title="Rated higher than before"
        note={
          refresh
            ? 'The import raises their rating and adds the new evidence.'
            : `They keep their rating, ${unlessRefreshed}`
        }
        lines={linked(known?.escalated)}
      />
      <Lines
        title="Deleted earlier, but found again"
        note="They stay deleted."
        lines={known?.deleted.map(({ title }) => title) ?? []}
      />
      <Lines title="Warnings" lines={warnings} />
      <Lines title={`New ${noun}`} lines={linked(added)} />
      <Lines title="Updated findings" lines={linked(known?.updated)} />
      <Lines
        title="Found earlier, and not in this scan"
        note="They may be fixed. An import closes nothing."
        lines={linked(known?.absent)}
      />
    </>
  );
}

/** A dry run's new findings have no page yet. */
const linked = (findings: Listed[] = []) =>
  findings.map(({ uuid, title }) =>
    uuid ? (
      <a key={uuid} href={links.finding(uuid)}>
        {title}
      </a>
    ) : (
      title
    ),
  );

function Figure({ name, count }: { name: string; count: number }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{formatCount(count)}</dd>
    </div>
  );
}

interface LinesProps {
  title: string;
  note?: string;
  lines: ComponentChildren[];
  tone?: 'bad';
}

function Lines({ title, note, lines, tone }: LinesProps) {
  const { shown, more } = useFirstFew(lines);
  if (lines.length === 0) return null;
  return (
    <section class="stack tight">
      <h3>{title}</h3>
      {note && <small>{note}</small>}
      <ul class="lines" data-tone={tone}>
        {shown.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ul>
      {more}
    </section>
  );
}
