import type { Finding } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { formatDay, formatMoment } from '../../text/format.ts';
import { LEVEL_LABELS, STATUS_LABELS } from '../../text/labels.ts';
import { Facts } from '../../ui/section.tsx';

export function FindingFacts({ finding }: { finding: Finding }) {
  const { isStaff } = useRights();
  const { previous_finding, released_at, fixed_at } = finding;
  return (
    <section class="card stack" aria-label="Details">
      {(finding.cvss_score !== null || finding.cvss) && (
        <div class="cvss">
          <p>
            <strong>{finding.cvss_score?.toFixed(1)}</strong> <span class="muted">CVSS</span>
          </p>
          {finding.cvss_adjusted_score !== null && (
            <p class="adjusted">
              <b>{finding.cvss_adjusted_score.toFixed(1)}</b>{' '}
              <span class="muted">with its temporal, threat and environmental metrics</span>
            </p>
          )}
          {finding.cvss && <code>{finding.cvss}</code>}
        </div>
      )}
      <Facts
        facts={[
          ['Impact', LEVEL_LABELS[finding.impact]],
          ['Probability', LEVEL_LABELS[finding.probability]],
          ['Status', isStaff && STATUS_LABELS[finding.status]],
          ['Due', finding.due_date && formatDay(finding.due_date)],
          ['Categories', finding.categories.map(({ name }) => name).join(', ')],
          ['Template', finding.vulnerability?.title],
          ['Found by', finding.user.name],
          ['Earlier', previous_finding && <a href={links.finding(previous_finding.uuid)}>In the last test</a>],
          ['Released', released_at && formatMoment(released_at)],
          ['Fixed', finding.remediation_stage === 'completed' && fixed_at && formatMoment(fixed_at)],
          ['Updated', formatMoment(finding.updated_at)],
        ]}
      />
    </section>
  );
}
