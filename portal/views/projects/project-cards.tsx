import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { counted, formatPeriod } from '../../text/format.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { OpenBar, openInWords, totalOf } from '../overview/open-counts.tsx';
import { ProjectBadges } from '../project/project-badges.tsx';

type Project = Item<'listProjects'>;

interface Props {
  projects: Project[];
  heading: 'h2' | 'h3';
  busy?: boolean;
}

export function ProjectCards({ projects, heading: Heading, busy }: Props) {
  if (projects.length === 0) return null;
  return (
    <ul class="project-cards" aria-busy={busy}>
      {projects.map((project) => (
        <li key={project.uuid} class="card project-card">
          <div class="spread">
            <span class="muted">{project.client?.name ?? 'No client'}</span>
            <ProjectBadges project={project} />
          </div>
          <Heading>
            <a href={links.project(project.uuid)}>{project.name}</a>
          </Heading>
          <p class="muted">
            {[project.project_type?.name, formatPeriod(project.start_date, project.end_date)]
              .filter(Boolean)
              .join(' · ')}
          </p>
          <div class="project-progress">
            <div class="spread">
              <strong>
                {project.findings_count === 0 ? 'No findings yet' : counted(project.findings_count, 'finding')}
              </strong>
              <OpenCount project={project} />
            </div>
            <OpenBar open={project.open} />
          </div>
        </li>
      ))}
    </ul>
  );
}

/** Drafts are not counted, so staff are not told "None open" of a test that is still being written up. */
export function OpenCount({ project: { open, findings_count, status } }: { project: Project }) {
  const { isStaff } = useRights();
  const isWrittenUp = findings_count > 0 && (!isStaff || status === 'completed');
  return totalOf(open) > 0 || isWrittenUp ? <span class="muted">{openInWords(open)}</span> : null;
}

export function NewProjectButton() {
  const { publishes } = useRights();
  if (!publishes) return null;
  return (
    <LinkButton kind="primary" icon="plus" href={links.newProject}>
      New project
    </LinkButton>
  );
}

export function NoProjects() {
  const { isStaff, isManagement, isAdmin } = useRights();
  return (
    <Empty icon="folder" title="No projects yet">
      {isManagement ? (
        !isAdmin && <p>The projects of your teams appear here.</p>
      ) : (
        <p>A project appears here once it is {isStaff ? 'assigned to you' : 'shared with you'}.</p>
      )}
    </Empty>
  );
}
