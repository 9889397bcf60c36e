import type { FindingItem } from '../../api/types.ts';
import { links } from '../../links.ts';
import { formatDay } from '../../text/format.ts';
import { Badge, OverdueBadge, RiskBadge, StageMark } from '../../ui/badges.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { keepPlace, useKeptPlace } from './list-place.ts';
import type { Selection } from './use-selection.ts';

interface Props {
  findings: FindingItem[];
  acrossProjects: boolean;
  pending: boolean;
  /** Absent for those who may not triage. */
  selection: Selection | undefined;
}

export function FindingsTable({ findings, acrossProjects, pending, selection }: Props) {
  useKeptPlace();
  return (
    <table class="findings" aria-busy={pending}>
      <thead>
        <tr>
          {selection && (
            <th class="pick">
              <Checkbox
                bare
                label="Select this page"
                value={findings.every(selection.has)}
                onChange={(selected) => selection.set(findings, selected)}
              />
            </th>
          )}
          <th class="number">No.</th>
          <th class="title">Finding</th>
          <th>Risk</th>
          <th class="score">CVSS</th>
          <th>Remediation</th>
          <th class="due">Due</th>
        </tr>
      </thead>
      <tbody>
        {findings.map((finding) => (
          <Row key={finding.uuid} finding={finding} acrossProjects={acrossProjects} selection={selection} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ finding, acrossProjects, selection }: { finding: FindingItem } & Omit<Props, 'findings' | 'pending'>) {
  const { uuid, number, title, project } = finding;
  return (
    <tr>
      {selection && (
        <td class="pick">
          <Checkbox
            bare
            label={`Select finding ${number}${acrossProjects ? ` of ${project.name}` : ''}`}
            value={selection.has(finding)}
            onChange={(selected) => selection.set([finding], selected)}
          />
        </td>
      )}
      <td class="number">{number}</td>
      <td class="title">
        <a href={links.finding(uuid)} onClick={(event) => keepPlace(uuid, event.currentTarget)}>
          {title}
        </a>{' '}
        {finding.status === 'draft' && <Badge>Draft</Badge>} <OverdueBadge finding={finding} />
        {acrossProjects && <small>{project.name}</small>}
      </td>
      <td>
        <RiskBadge risk={finding.risk} />
      </td>
      <td class="score">{finding.cvss_score?.toFixed(1)}</td>
      <td>
        <StageMark stage={finding.remediation_stage} />
      </td>
      <td class="due">{finding.due_date && formatDay(finding.due_date)}</td>
    </tr>
  );
}
