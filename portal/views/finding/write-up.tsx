import { FINDING_FIELDS, SHARED_TEXT_FIELDS, type TextField } from '../../../shared/domain/finding-fields.ts';
import type { Finding } from '../../api/types.ts';
import { Markdown } from '../../markdown/markdown.tsx';
import { serviceOf } from '../../text/host.ts';
import { Facts, Section } from '../../ui/section.tsx';
import { useFirstFew } from '../../ui/use-first-few.tsx';
import { extraText, isKnownExtra, isTextList, KNOWN_EXTRAS } from '../editor/extra-values.ts';

/** A template has no hosts, and not every text. */
type Written = Pick<Finding, 'extra_fields'> & Partial<Pick<Finding, TextField | 'affected_hosts'>>;

export function WriteUp({ finding }: { finding: Written }) {
  const extras = Object.entries(finding.extra_fields);
  return (
    <>
      <Section title="Description">
        {finding.description ? (
          <Markdown text={finding.description} name="description" />
        ) : (
          <p class="muted">Not written yet.</p>
        )}
      </Section>
      <Hosts hosts={finding.affected_hosts ?? []} />
      {SHARED_TEXT_FIELDS.filter((name) => name !== 'description').map((name) => (
        <Text key={name} name={name} text={finding[name] ?? null} />
      ))}
      {extras.length > 0 && (
        <Section title="More details">
          <Facts
            facts={extras.map(([name, value]) => [isKnownExtra(name) ? KNOWN_EXTRAS[name] : name, extra(name, value)])}
          />
        </Section>
      )}
    </>
  );
}

/** Whatever JSON was stored. It must not reach the renderer as an object. */
function extra(name: string, value: unknown) {
  if (name !== 'references' || !isTextList(value) || value.length === 0) return extraText(name, value);
  return value.map((reference, index) => (
    <p key={index}>
      {/^https?:\/\/\S+$/i.test(reference) ? (
        <a href={reference} target="_blank" rel="noopener noreferrer">
          {reference}
        </a>
      ) : (
        reference
      )}
    </p>
  ));
}

function Text({ name, text }: { name: TextField; text: string | null }) {
  const field = FINDING_FIELDS[name];
  if (!text) return null;
  return (
    <Section title={field.label}>
      {field.text.shownAs === 'markdown' ? <Markdown text={text} name={name} /> : <pre>{text}</pre>}
    </Section>
  );
}

/** Hosts are never links: they are the very systems that are known to be unsafe. */
function Hosts({ hosts }: { hosts: Finding['affected_hosts'] }) {
  const { shown, more } = useFirstFew(hosts);
  if (hosts.length === 0) return null;
  return (
    <Section title="Affected hosts">
      <ul class="lines">
        {shown.map((host) => (
          <li key={host.id}>
            <div class="spread">
              <code>{host.endpoint}</code>
              <code class="muted service">{serviceOf(host)}</code>
            </div>
            {host.description && <p class="muted verbatim">{host.description}</p>}
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
