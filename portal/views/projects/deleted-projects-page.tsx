import { call } from '../../api/call.ts';
import type { Item } from '../../api/types.ts';
import { links } from '../../links.ts';
import { useRights } from '../../session/me.ts';
import { useLoad } from '../../state/use-load.ts';
import { useNavigation } from '../../state/use-navigation.ts';
import { formatMoment } from '../../text/format.ts';
import { ActionButton } from '../../ui/action-button.tsx';
import { Empty } from '../../ui/empty.tsx';
import { Listing } from '../../ui/listing.tsx';
import { PageHeader } from '../../ui/page-header.tsx';
import { toast } from '../../ui/toast.tsx';

/** The API lists deleted projects only among the others. */
async function loadDeleted(signal: AbortSignal) {
  const { data } = await call('listProjects', { query: { with_trashed: true }, signal });
  return { data: data.flatMap(({ deleted_at, ...project }) => (deleted_at ? { ...project, deleted_at } : [])) };
}

export function DeletedProjectsPage() {
  const { publishes } = useRights();
  const load = useLoad(loadDeleted, []);
  const { go } = useNavigation();

  async function restore({ uuid, name }: Item<'listProjects'>) {
    await call('restoreProject', { path: { project_uuid: uuid } });
    toast(`“${name}” is restored.`);
    go(links.project(uuid));
  }

  return (
    <>
      <PageHeader
        title="Deleted projects"
        trail={[{ href: links.projects, text: 'Projects' }]}
        detail="A project comes back with its findings, evidence and reports."
      />
      <Listing
        label="Deleted projects"
        load={load}
        keyOf={({ id }) => id}
        empty={<Empty icon="trash" title="No deleted projects" />}
        columns={[
          { header: 'Project', kind: 'title', cell: ({ name }) => <strong>{name}</strong> },
          { header: 'Client', cell: ({ client }) => client?.name },
          { header: 'Deleted', kind: 'minor', cell: ({ deleted_at }) => formatMoment(deleted_at) },
          publishes && {
            header: 'Actions',
            kind: 'actions',
            cell: (project) => (
              <ActionButton label={`Restore ${project.name}`} action={() => restore(project)}>
                Restore
              </ActionButton>
            ),
          },
        ]}
      />
    </>
  );
}
