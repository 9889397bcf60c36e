import { fillNames } from '../../../shared/markdown/names.ts';
import { call } from '../../api/call.ts';
import type { FindingItem, Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { formatDay, formatMoment, numberOf } from '../../text/format.ts';
import { useNames } from '../../text/use-names.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Badge, OriginBadge, OverdueBadge, RemedyMark, ReviewBadge, RiskBadge } from '../../ui/badges.tsx';
import { Checkbox } from '../../ui/fields.tsx';
import { toast } from '../../ui/toast.tsx';
import { keepPlace } from './list-place.ts';
import { announceChange } from './use-bulk.ts';
import type { Selection } from './use-selection.ts';

interface Props {
  finding: FindingItem;
  project: Project | undefined;
  selection: Selection | undefined;
}

export function FindingRow({ finding, project, selection }: Props) {
  const { uuid, assignee, deleted_at } = finding;
  const title = fillNames(finding.title, useNames(project ?? finding.project));
  const label = numberOf(finding);
  const name = `finding ${label}${project ? '' : ` of ${finding.project.name}`}`;
  const notes = [
    !project && finding.project.name,
    assignee && `Assigned to ${assignee.name}`,
    deleted_at && `Deleted ${formatMoment(deleted_at)}`,
  ].filter(Boolean);

  async function restore() {
    await call('restoreFinding', { path: { finding_uuid: uuid } });
    selection?.set([finding], false);
    announceChange();
    toast(`Finding ${label} restored.`);
  }

  return (
    <tr>
      {selection && (
        <td class="pick">
          <Checkbox
            bare
            label={`Select ${name}`}
            value={selection.has(finding)}
            onChange={(selected) => selection.set([finding], selected)}
          />
        </td>
      )}
      <td class="number">{label}</td>
      <td class="title">
        {deleted_at ? (
          <strong>{title}</strong>
        ) : (
          <a href={links.finding(uuid)} onClick={(event) => keepPlace(uuid, event.currentTarget)}>
            {title}
          </a>
        )}{' '}
        {finding.status === 'draft' && <Badge>Draft</Badge>}{' '}
        {finding.review_state !== 'approved' && <ReviewBadge finding={finding} />}{' '}
        <OriginBadge finding={finding} project={project} /> <OverdueBadge finding={finding} />
        {notes.length > 0 && <small>{notes.join(' · ')}</small>}
      </td>
      <td>
        <RiskBadge risk={finding.risk} />
      </td>
      <td class="score">{finding.cvss_score?.toFixed(1)}</td>
      <td>
        <RemedyMark finding={finding} />
      </td>
      <td class="due">{finding.due_date && formatDay(finding.due_date)}</td>
      {deleted_at && selection ? (
        <td>
          <ActionButton label={`Restore ${name}`} action={restore}>
            Restore
          </ActionButton>
        </td>
      ) : (
        <td class="updated">{formatDay(finding.updated_at)}</td>
      )}
    </tr>
  );
}
