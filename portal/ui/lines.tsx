import { Section } from './section.tsx';
import { useFirstFew } from './use-first-few.tsx';

/** A section of short entries, which is left out if there are none. */
export function Lines({ title, entries }: { title: string; entries: string[] }) {
  const { shown, more } = useFirstFew(entries);
  if (entries.length === 0) return null;
  return (
    <Section title={title}>
      <ul class="lines">
        {shown.map((entry) => (
          <li key={entry}>{entry}</li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
