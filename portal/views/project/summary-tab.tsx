import type { Project } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { formatPeriod } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Lines } from '../../ui/lines.tsx';
import { Facts } from '../../ui/section.tsx';
import { ClientNarrative, StaffNarrative } from '../narrative/narrative-view.tsx';
import { FollowUpButton } from './follow-up-button.tsx';
import { StatusButton } from './status-button.tsx';
import { Testers } from './testers.tsx';

export function SummaryTab({ project, onChanged }: { project: Project; onChanged(): void }) {
  const { isStaff, edits, publishes } = useRights();
  const { client, scope } = project;
  const Narrative = isStaff ? StaffNarrative : ClientNarrative;
  return (
    <div class="columns">
      <div class="card sheet">
        <Narrative project={project}>
          <Lines title="In scope" entries={scope.in_scope} />
          <Lines title="Out of scope" entries={scope.out_of_scope} />
        </Narrative>
      </div>
      <div class="stack">
        <div class="card stack">
          <Facts
            facts={[
              ['Client', client && (isStaff ? <a href={links.client(client.id)}>{client.name}</a> : client.name)],
              ['Type', project.project_type?.name],
              ['Dates', formatPeriod(project.start_date, project.end_date)],
              ['Team', project.team?.name],
              ['Peer review', isStaff && (project.review_required ? 'Required' : 'Optional')],
              ['Testers', !publishes && project.members.map(({ name }) => name).join(', ')],
            ]}
          />
          {edits && (
            <LinkButton icon="edit" href={links.narrative(project.uuid)}>
              Edit narrative
            </LinkButton>
          )}
          {edits && <StatusButton project={project} onChanged={onChanged} />}
          {publishes && <FollowUpButton project={project} />}
        </div>
        {publishes && <Testers project={project} onChanged={onChanged} />}
      </div>
    </div>
  );
}
